"""Characters as tables and as files, for whichever rule system."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import tomli_w

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.narration import sheet_lines
from gravelight.core.pronouns import Pronouns
from gravelight.core.safe_text import slug
from gravelight.core.views import Sheet
from gravelight.engine.party import unused_id
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member, System
from gravelight.storage.disk import write_atomically
from gravelight.story.codes import Invalid, code_of
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import read_table
from gravelight.story.vocabulary import Context

FORMAT = 1
SUFFIX = ".character.toml"


@dataclass(frozen=True)
class Character:
    system: str  # as an adventure names it
    member: Member

    @classmethod
    def read(cls, path: Path) -> "Character":
        source = Source.read(path, authored=True)
        source.require_format("character", FORMAT)
        del source.data["format"]
        return cls.within(source)

    @classmethod
    def within(cls, source: Source, *at: str | int, system: str | None = None) -> "Character":
        """Read a character from a table of a file, which names its `system` unless given."""
        data: Any = source.data
        table = reduce(getitem, at, data)
        named, id = table.pop("system", system), table.pop("id", None)
        try:
            if not isinstance(named, str):
                message = "a character needs the name of its 'system', in quotes"
                raise Invalid("missing-key", message)
            rules = find_system(named)
            if system and rules is not find_system(system):
                raise Invalid("bad-value", f"this is a {rules.title} character, for other rules")
        except ValueError as error:
            raise FileRefused(
                [source.fault((*at, "system"), str(error), code=code_of(error))]
            ) from None
        if id is not None and not (isinstance(id, str) and slug(id)):
            message = "an 'id' is a word or two in quotes"
            raise FileRefused([source.fault((*at, "id"), message, code="bad-value")])
        context = Context(rules.vocabulary, rules.vocabulary.names)
        read = read_table(rules.careers.table, source, context, *at)
        return cls(named, rules.character(id or unused_id(read.name, ()), read))

    @classmethod
    def of(cls, table: dict[str, Any], system: str, kept_in: str = "") -> "Character":
        return cls.within(Source(kept_in, "", deepcopy(table)), system=system)

    @property
    def rules(self) -> System:
        return find_system(self.system)

    @property
    def table(self) -> dict[str, Any]:
        return {"id": self.member.id, **self.rules.careers.write(self.member)}

    @property
    def sheet(self) -> Sheet:
        sheet = self.rules.sheet(self.member)
        stated = Pronouns.parse(self.pronouns).label if self.pronouns else ""
        return replace(sheet, summary=" · ".join(filter(None, (sheet.summary, stated))))

    @property
    def pronouns(self) -> str:
        """Those that they have stated, if any. Not every rule system's members can."""
        return getattr(self.member, "pronouns", "")

    def with_pronouns(self, pronouns: str) -> "Character":
        """Return them with these, which `Pronouns.parse` must be able to read; or with none."""
        if pronouns == self.pronouns:
            return self
        member: Any = self.member
        if not hasattr(member, "pronouns"):
            raise GravelightError(f"{self.rules.title} characters have no pronouns")
        return Character(self.system, replace(member, pronouns=pronouns))

    @property
    def text(self) -> str:
        return "\n".join(sheet_lines(self.sheet)) + "\n"

    @property
    def objections(self) -> list[str]:
        found = self.rules.careers.objections(self.member)
        return [f"{self.member.name} is outside the rules: {each}" for each in found]

    def plays_by(self, system: str) -> bool:
        return self.rules is find_system(system)

    def write(self, path: Path) -> None:
        """Write a character file; or a sheet to read, if the name ends in .txt."""
        refuse_to_replace(path)
        table = {"format": FORMAT, "system": self.system, **self.table}
        write_atomically(
            path, (self.text if path.suffix == ".txt" else tomli_w.dumps(table)).encode()
        )

    def export(self, folder: Path) -> Path:
        """Write its file, with its sheet beside it, under a name that is free."""
        taken = [path.name.split(".")[0] for path in folder.glob("*")]
        stem = unused_id(self.member.id, taken)
        self.write(folder / f"{stem}.txt")
        self.write(path := folder / f"{stem}{SUFFIX}")
        return path


def refuse_to_replace(path: Path) -> None:
    if path.exists():
        raise GravelightError(f"{path} is there already; choose another name")


def is_a_file(name: str) -> bool:
    """Return whether an entry in a party names a character file."""
    return name.lower().endswith(".toml")


def read_for(system: str, path: Path) -> Character:
    character = Character.read(path)
    if not character.plays_by(system):
        raise GravelightError(
            f"{path}: this is a {character.rules.title} character, for other rules"
        )
    return character
