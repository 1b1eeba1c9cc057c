"""Shows how slow work is going, on one line of a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from gravelight.core.safe_text import printable


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yield a function that replaces the line. It is wiped afterwards, and never piped."""
    shown = ""

    def show(text: str) -> None:
        nonlocal shown
        if sys.stderr.isatty() and (text or shown):
            click.echo(f"\r{' ' * len(shown)}\r{printable(text)}", nl=False, err=True)
            shown = text

    try:
        yield show
    finally:
        show("")
