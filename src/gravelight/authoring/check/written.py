"""Looking through tables as they were written, whether or not they are sound."""

import re

from gravelight.core.errors import Fault
from gravelight.story.draft import Draft
from gravelight.story.positions import KeyPath
from gravelight.story.strings import strings_in

_WORD = re.compile(r"\w+")
_QUOTED = re.compile(r"""\(\s*['"](.*?)['"]\s*\)""")


def fault_in(draft: Draft, path: KeyPath, code: str, message: str, near: str = "") -> Fault:
    """`path` starts with a section and an id. A fault of that whole table is shown at its id."""
    source = draft.declared[str(path[0])][str(path[1])]
    return source.fault(path, message, at_key=len(path) == 2, near=near, code=code)


def names_in(raw: object) -> set[str]:
    """All that could be an id or a variable, in a table whose meaning is not known."""
    names: set[str] = set()
    for path, text in strings_in(raw):
        names.add(text)
        names.update(_QUOTED.findall(text))
        is_prose = bool(path) and path[-1] in ("text", "title", "again", "say") and "{" not in text
        names.update(() if is_prose else _WORD.findall(text))
    return names
