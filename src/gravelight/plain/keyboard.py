"""Reading lines from a terminal, with line editing and history."""

import re
import sys
from collections import deque
from contextlib import suppress
from functools import partial
from select import select

from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import Prompt

_KEY_CODES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")  # arrows, where nothing acts on them
_SLOWEST_REPEAT = 0.1  # seconds
_HELD = 3  # empty lines in a row, so close together that Enter must be held down
_read_ahead: deque[str | None] = deque()


def typed_line(prompt: str, asked: Prompt | None = None) -> str | None:
    """Return the next line, or None at the end of the input. A held Enter gives none."""
    while not _read_ahead:
        lines = [_line(prompt, asked)]
        while lines[-1] == "" and _more_is_coming():
            lines.append(_line(""))
        _read_ahead.extend(lines if lines.count("") < _HELD else (e for e in lines if e != ""))
    return _read_ahead.popleft()


def _line(prompt: str, asked: Prompt | None = None) -> str | None:
    with suppress(ImportError):  # Windows has none, and its console edits lines by itself
        _set_up_editing(asked if isinstance(asked, LinePrompt) else None)
    try:
        return _KEY_CODES.sub("", input(prompt))
    except EOFError:
        return None


def _set_up_editing(asked: LinePrompt | None) -> None:
    """Give `input` its keys; and for a free game's line, its draft and completion by Tab."""
    import readline

    found: list[str] = []

    def complete(word: str, index: int) -> str | None:
        if asked and not index:
            lines = asked.complete(readline.get_line_buffer()[: readline.get_endidx()])
            space = " " if len(lines) == 1 else ""
            found[:] = (line[readline.get_begidx() :] + space for line in lines)
        return found[index] if index < len(found) else None

    draft = asked.draft if asked else ""
    readline.set_startup_hook(partial(readline.insert_text, draft) if draft else None)
    readline.set_completer(complete if asked else None)
    if asked:
        readline.set_completer_delims(" ")
        is_libedit = "libedit" in (readline.__doc__ or "")  # as on macOS
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def _more_is_coming() -> bool:
    return sys.platform != "win32" and bool(select([sys.stdin], [], [], _SLOWEST_REPEAT)[0])
