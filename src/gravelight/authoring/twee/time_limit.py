"""Giving up on markup that would take hours to read.

Each mark that is never closed has the reader look through all that follows, inside one regular
expression, which only a signal can interrupt. Windows has no such signal.
"""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from gravelight.authoring.twee.passages import refusal

LONGEST_READING = 3  # seconds of processor time, for a passage or a file; it takes a hundredth
_CHARACTERS_A_SECOND = 500_000  # beyond those, for a file that is full of pictures


@contextmanager
def time_limit(file: str, line: int, size: int) -> Iterator[None]:
    def give_up(*_: object) -> None:
        message = "this takes too long to read; it may have thousands of marks that never close"
        raise refusal(file, line, message, "too-large")

    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, LONGEST_READING + size / _CHARACTERS_A_SECOND)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
