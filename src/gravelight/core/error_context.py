"""Marking an unexpected error with what was being played, so that it can be reproduced."""

from collections.abc import Iterator
from contextlib import contextmanager

from gravelight.core.errors import GravelightError

_MARK = "_blamed_on"


@contextmanager
def blamed_on(stage: object) -> Iterator[None]:
    """Mark any unexpected error in the block with `stage`, unless it is marked already."""
    try:
        yield
    except Exception as error:
        if blamed(error) is None and not isinstance(error, GravelightError):
            vars(error)[_MARK] = stage
        raise


def blamed(error: BaseException) -> object:
    """Return what the error was marked with, or None."""
    return vars(error).get(_MARK)
