"""How each step is typed: the engine's free_commands.toml, and then a system's own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

import tomli

from gravelight.engine.system import System

FILE = "free_commands.toml"


@dataclass(frozen=True)
class Form:
    """One entry of the file. The engine's copy says what each key means."""

    word: str
    group: str
    examples: Sequence[str]
    about: str = ""
    details: Sequence[str] = ()
    usage: str = ""
    section: str = ""
    slots: Sequence[str] = ()
    hides: Sequence[str] = ()
    offers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    joins: Mapping[str, str] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)
    brings: Mapping[str, Any] = field(default_factory=dict)
    on_mention: str = ""
    counted: str = ""
    known_only: bool = False
    alone: Sequence[str] = ()
    says: str = ""
    heals: bool = False
    explains: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Shortcut:
    word: str
    group: str
    about: str
    entries: Sequence[str]
    if_none: str = "no one can do that just now"


@dataclass(frozen=True)
class Forms:
    steps: Mapping[str, Form]  # by word
    new: Mapping[str, Form]  # by section
    shortcuts: Sequence[Shortcut]
    left_out: Mapping[str, str]  # why, by the step's keyword
    advice: Mapping[str, str]  # a line to type, by what the player wants to do
    fillers: frozenset[str]
    glossary: Mapping[str, Mapping[str, Any]]  # by the name of a class, and then by key

    def made_on_mention(self, sections: Sequence[str]) -> Form | None:
        """Return the form of what a new name makes, for a key that takes those sections' names."""
        form = self.new.get(sections[0]) if sections else None
        return form if form and form.on_mention else None


@cache
def forms_of(system: System) -> Forms:
    common = tomli.loads((files("gravelight.engine") / "data" / FILE).read_text("utf-8"))
    own = system.data[FILE]
    left_out = common["left_out"] | own.get("left_out", {})
    glossary: dict[str, dict[str, Any]] = {"Step": dict(common["keys"])}
    for text in system.glossaries():
        for name, entries in tomli.loads(text).items():
            glossary.setdefault(name, {}).update(entries)
    steps = [*_forms(own["steps"])]
    steps += (e for e in _forms(common["steps"]) if all(e.word != each.word for each in steps))
    return Forms(
        steps={each.word: each for each in steps if each.word not in left_out},
        new={each.section: each for data in (common, own) for each in _forms(data.get("new", {}))},
        shortcuts=[
            Shortcut(word, group, **keys)
            for group, entries in own.get("shortcuts", {}).items()
            for word, keys in entries.items()
        ],
        left_out=left_out,
        advice=own["advice"],
        fillers=frozenset(common["fillers"]),
        glossary=glossary,
    )


def _forms(groups: Mapping[str, Mapping[str, Any]]) -> Iterator[Form]:
    for group, entries in groups.items():
        for word, keys in entries.items():
            yield Form(word, group, **keys)
