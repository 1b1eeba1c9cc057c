"""Lays out a flow as the text of its file."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gravelight.engine.system import Member
from gravelight.storage.case import by_name_if_possible
from gravelight.storage.characters import Character
from gravelight.storage.library import is_bundled
from gravelight.story.adventure import Adventure

FORMAT = 1
_WIDTH = 96


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key)


def _toml(value: object) -> str:
    """Return the value as inline TOML, which for simple values is JSON."""
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_toml(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class FlowText:
    adventure: Adventure
    comment: str
    answers: Sequence[str]
    expect: Mapping[str, object]
    party: Sequence[str | Member] = ()
    seed: int | None = None
    dice: Sequence[int] = ()
    real_dice: bool = False
    sealed: bool = False
    load: str = ""
    start: Mapping[str, object] | None = None

    def text(self, folder: Path, signature: str = "") -> str:
        """Return the flow as it would be in a file in `folder`."""
        keys: dict[str, object] = {
            "format": FORMAT,
            "adventure": self._adventure_from(folder),
            "load": self.load or None,
            "party": self._party() or None,
            "seed": self.seed,
            "dice": list(self.dice) or None,
            "real_dice": self.real_dice or None,
            "sealed": self.sealed or None,
        }
        lines = [f"# {' '.join(f'{self.comment} {signature}'.split())}", *_pairs(keys)]
        lines += _list("answers", self.answers)
        for header, table in (("[start]", self.start), ("[expect]", self.expect)):
            if pairs := _pairs(table or {}):
                lines += ["", header, *pairs]
        return "\n".join(lines) + "\n"

    def _party(self) -> list[object]:
        system, party = (
            self.adventure.header.system,
            by_name_if_possible(self.adventure, self.party),
        )
        return [each if isinstance(each, str) else Character(system, each).table for each in party]

    def _adventure_from(self, folder: Path) -> str:
        if is_bundled(self.adventure):
            return self.adventure.header.id
        path = self.adventure.path.resolve()
        with suppress(ValueError):  # Windows has no way from one drive to another
            path = Path(os.path.relpath(path, folder.resolve()))
        return path.as_posix()


def _pairs(keys: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in keys.items() if value is not None]


def _list(key: str, values: Sequence[str]) -> list[str]:
    if len(line := f"{key} = {_toml(list(values))}") <= _WIDTH:
        return [line]
    lines = [" "]
    for word in (f" {_toml(value)}," for value in values):
        if len(lines[-1] + word) > _WIDTH and lines[-1].strip():
            lines.append(" ")
        lines[-1] += word
    return [f"{key} = [", *lines, "]"]
