"""Standard input and output: their encodings, and whether they are there at all."""

import codecs
import io
import sys

import click

from gravelight.core.errors import GravelightError

_NEAREST_ASCII = "gravelight.nearest-ascii"
_SIGNS = {"→": "->", "←": "<-", "·": "|", "×": "x"}  # where anyascii's could be misread


def _nearest_ascii(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_SIGNS.get(each) or anyascii(each) or "?" for each in missing), error.end


def set_encodings() -> None:
    """Make pipes and files UTF-8 everywhere, so that transcripts match across machines."""
    codecs.register_error(_NEAREST_ASCII, _nearest_ascii)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            errors = "replace" if stream is sys.stdin else _NEAREST_ASCII
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)


def require_open() -> None:
    """Raise if standard input or output is closed."""
    for name, stream in (("input", sys.stdin), ("output", sys.stdout)):
        if stream is None:
            raise GravelightError(f"standard {name} is closed, and Gravelight needs it to play")


def require_terminal() -> None:
    require_open()
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.UsageError("the app needs a terminal; add --plain in a pipe")
    if sys.stderr is None:
        click.echo("standard error is closed, and the app draws on it; try --plain")
        raise click.exceptions.Exit(1)
