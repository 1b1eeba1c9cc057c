"""What is said, and kept, when a command stops."""

from contextlib import suppress

import click

from gravelight.cli.options import OPENED, open_saves
from gravelight.core.safe_text import printable


def say(text: str) -> None:
    with suppress(OSError):  # the terminal may have gone
        if text:
            click.echo(text, err=True)


def close(context: click.Context) -> None:
    if (saves := context.meta.get(OPENED)) and (news := saves.close()):
        say(f"Not autosaved: {news}")


def interrupted(context: click.Context) -> None:
    say("\nInterrupted.")
    close(context)
    if (saves := context.meta.get(OPENED)) and (latest := saves.autosaves.latest):
        say(f"Your game is saved. {saves.autosaves.how_to_go_on(latest)}")


def failed(context: click.Context, error: Exception) -> None:
    """Report an unexpected error. The system's refusal of a file is not an internal one."""
    if isinstance(error, OSError) and error.strerror:
        say(printable(f"cannot use {error.filename or 'the input or output'}: {error.strerror}"))
    else:
        from gravelight.play.error_reports import report

        say(report(error, context.meta.get(OPENED) or open_saves(None), leaving=True))
