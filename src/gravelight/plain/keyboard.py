"""Reading lines from a terminal, with line editing and history."""

import re
import sys
from collections import deque
from contextlib import suppress
from select import select

_KEY_CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")  # arrows, where nothing acts on them
_SLOWEST_REPEAT = 0.1  # seconds
_HELD = 3  # empty lines in a row, so close together that Enter must be held down
_read_ahead: deque[str | None] = deque()


def typed_line(prompt: str) -> str | None:
    """Return the next line, or None at the end of the input. A held Enter gives none."""
    while not _read_ahead:
        lines = [_line(prompt)]
        while lines[-1] == "" and _more_is_coming():
            lines.append(_line(""))
        _read_ahead.extend(lines if lines.count("") < _HELD else (e for e in lines if e != ""))
    return _read_ahead.popleft()


def _line(prompt: str) -> str | None:
    with suppress(ImportError):  # Windows has none, and its console edits lines by itself
        import readline  # noqa: F401 (importing it is what gives `input` its keys)
    try:
        return _KEY_CODES.sub("", input(prompt))
    except EOFError:
        return None


def _more_is_coming() -> bool:
    return sys.platform != "win32" and bool(select([sys.stdin], [], [], _SLOWEST_REPEAT)[0])
