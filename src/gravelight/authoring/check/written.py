"""Looking through tables as they were written, whether or not they are sound."""

import re
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.story.draft import Draft
from gravelight.story.positions import KeyPath

_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""\(\s*['"](.*?)['"]\s*\)""")


def fault_in(draft: Draft, path: KeyPath, code: str, message: str, near: str = "") -> Fault:
    """`path` starts with a section and an id. A fault of that whole table is shown at its id."""
    source = draft.declared[str(path[0])][str(path[1])]
    return source.fault(path, message, at_key=len(path) == 2, near=near, code=code)


def strings_in(raw: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, str]]:
    waiting = [(path, raw)]
    while waiting:
        path, raw = waiting.pop()
        if isinstance(raw, str):
            yield path, raw
        elif isinstance(raw, dict | list):
            children = raw.items() if isinstance(raw, dict) else enumerate(raw)
            waiting += reversed([((*path, key), child) for key, child in children])


def names_in(raw: object) -> set[str]:
    """All that could be an id or a variable, in a table whose meaning is not known."""
    names: set[str] = set()
    for path, text in strings_in(raw):
        names.add(text)
        names.update(_QUOTED.findall(text))
        is_prose = bool(path) and path[-1] in ("text", "title", "again", "say") and "{" not in text
        names.update(() if is_prose else _WORD.findall(text))
    return names
