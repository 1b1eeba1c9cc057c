"""Asks the loader what a key takes, by loading a tiny adventure that has a made-up name there.

So no list of keys is kept here, and a new step or rule system needs nothing added.
"""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from gravelight.core.errors import FileRefused
from gravelight.engine.registry import vocabulary_of
from gravelight.story.loader import FORMAT, load_with_faults
from gravelight.story.references import Mention
from gravelight.story.sources.paths import MAIN_FILE
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.providers import Memory
from gravelight.story.validation.schema import sections

_NAME = "probe"


class Shape(NamedTuple):
    """All that decides what can stand at a place in a file."""

    system: str
    path: KeyPath  # of the value; for a key, of its table
    is_key: bool
    steps: tuple[tuple[str, ...], ...]  # the steps' keywords in each table along the path
    variable: type | None  # the type of the variable that a key along the path names


class Takes(NamedTuple):
    sections: tuple[str, ...] = ()  # an id of one of these, the first that has it
    is_expression: bool = False
    is_prose: bool = False


@lru_cache(maxsize=4096)
def takes(shape: Shape) -> Takes:
    defined = sections(vocabulary_of(shape.system))
    found: list[str] = []
    # A key that takes several kinds stops at the first, so each that is found is then left out.
    while mentions := [e for e in _mentions(shape, _NAME, defined) if e.section not in found]:
        if mentions[0].part:
            return Takes(is_expression=True)
        found += dict.fromkeys(each.section for each in mentions)
        defined = [each for each in defined if each not in found]
    if found or shape.is_key:
        return Takes(tuple(found))
    return Takes(is_prose=bool(_mentions(shape, f"{{{_NAME}}}", defined)))


def _mentions(shape: Shape, text: str, defined: list[str]) -> list[Mention]:
    """Load the text at that place, with the made-up name defined in those sections."""
    value: Any = {text: 0} if shape.is_key else text
    for depth, key in reversed(list(enumerate(shape.path))):
        beside = dict.fromkeys(shape.steps[depth], "")
        value = [value] if isinstance(key, int) else beside | {key: value}
    if not isinstance(value, dict):
        return []
    data: dict[str, Any] = value | {"format": FORMAT, "system": shape.system}
    for section in defined:
        if isinstance(table := data.setdefault(section, {}), dict):
            table[_NAME] = 0 if section == "vars" else {}
    if shape.variable and isinstance(data.setdefault("vars", {}), dict):
        name = next(key for key in reversed(shape.path) if isinstance(key, str))
        data["vars"].setdefault(name, shape.variable())
    with suppress(FileRefused):
        files = Memory({MAIN_FILE: tomli_w.dumps(data).encode(errors="replace").decode()})
        references = load_with_faults(Path(MAIN_FILE), vocabulary_of, files).names.references
        return [e.mention for (_, id), found in references.items() if id == _NAME for e in found]
    return []
