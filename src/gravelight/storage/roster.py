"""The player's characters, the memorial and the endings banked: one file, changed under a lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import Field

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.matching import loose, suggestion
from gravelight.core.pronouns import Pronouns
from gravelight.core.safe_text import printable
from gravelight.engine.party import suggested_party, unused_id
from gravelight.engine.people.cast import companions_of
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.storage.case import Case
from gravelight.storage.case_files import BestiaryPage, CaseFile
from gravelight.storage.characters import Character
from gravelight.storage.comments import rewrite
from gravelight.storage.disk import WriteError, locked, spare_folder
from gravelight.story.adventure import Adventure
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import Table, read_table

FORMAT = 1


class ChangedMeanwhile(GravelightError):
    """Writing to the roster would undo a change made since this began, so nothing is written."""


@dataclass(frozen=True)
class Grave:
    epitaph: str
    character: Character
    case: str = ""  # of an ironman game, in which they were buried as they fell


@dataclass
class RosterContents:
    """What the roster holds."""

    living: dict[str, Character] = field(default_factory=dict)
    memorial: list[Grave] = field(default_factory=list)
    banked: list[str] = field(default_factory=list)  # the ids of cases
    last_party: list[str] = field(default_factory=list)
    cases: list[CaseFile] = field(default_factory=list)  # those written for it, earliest first
    bestiary: list[BestiaryPage] = field(default_factory=list)

    def available_for(self, adventure: Adventure) -> dict[str, Member]:
        """Return those who play by its rules, unless their id is a companion's or a stranger's."""
        system = adventure.header.system
        cast = find_system(system).ready_made(adventure)
        own = {id: each.member for id, each in self.living.items() if each.plays_by(system)}
        free = {id: each for id, each in own.items() if id not in companions_of(adventure)}
        return {id: each for id, each in free.items() if cast.get(id, each).name == each.name}

    def party_for(self, adventure: Adventure) -> list[str]:
        """Return those who last came home, if they are enough; or else its suggested party."""
        (fewest, most), own = adventure.party_size, self.available_for(adventure)
        last = [id for id in self.last_party if id in own]
        return last[:most] if len(last) >= fewest else list(suggested_party(adventure))

    def apart_from_others(self, character: Character) -> Character:
        """Return the character, under another id if theirs is taken."""
        if character.member.id not in self.living:
            return character
        id = unused_id(character.member.id, self.living)
        return Character.of({**character.table, "id": id}, character.system)

    def has_a_stranger_as(self, character: Character) -> bool:
        """Return whether someone has their id who is plainly another person."""
        other = self.living.get(character.member.id, character)
        return other.member.name != character.member.name or not other.plays_by(character.system)

    def find(self, name: str, *, or_dead: bool = False) -> Character:
        """Find a character by id or by name."""
        dead = [grave.character for grave in reversed(self.memorial)] if or_dead else []
        for each in (*self.living.values(), *dead):
            if name == each.member.id:
                return each
        for each in (*self.living.values(), *dead):
            if loose(name) in (loose(each.member.id), loose(each.member.name)):
                return each
        hint = suggestion(name, self.living)
        raise GravelightError(f"there is no '{printable(name)}' on the roster{hint}")

    def put(self, character: Character, epitaph: str) -> None:
        """Put a character among the living, or on the memorial if they are dead."""
        if character.member.alive:
            self.living[character.member.id] = character
        else:
            self.living.pop(character.member.id, None)
            self.memorial.append(Grave(epitaph, character))

    def graves_of(self, case: Case) -> dict[str, Grave]:
        return {each.character.member.id: each for each in self.memorial if each.case == case.id}

    def exhume(self, id: str) -> None:
        """Take them off the memorial, if they died in a game whose ending is being replaced."""
        graves = [each for each in self.memorial if each.character.member.id == id]
        if graves and id not in self.living:
            self.memorial.remove(graves[-1])


class _GraveTable(Table):
    noun = "an entry of the memorial"

    epitaph: str
    character: dict[str, Any]
    case: str = ""


class _RosterTable(Table):
    noun = "a roster"

    format: int
    banked: list[str] = Field(default_factory=list)
    last_party: list[str] = Field(default_factory=list)
    characters: list[dict[str, Any]] = Field(default_factory=list)
    memorial: list[_GraveTable] = Field(default_factory=list)
    cases: list[CaseFile] = Field(default_factory=list)
    bestiary: list[BestiaryPage] = Field(default_factory=list)


class Roster:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "roster.toml"
        self.exports = folder / "characters"

    def read(self) -> RosterContents:
        if not self.path.exists():
            return RosterContents()
        source = Source.read(self.path)
        source.require_format("roster", FORMAT)
        table = read_table(_RosterTable, source, None)
        contents = RosterContents(
            banked=table.banked,
            last_party=table.last_party,
            cases=table.cases,
            bestiary=table.bestiary,
        )
        for index in range(len(table.characters)):
            character = Character.within(source, "characters", index)
            if (id := character.member.id) in contents.living:
                message = f"the roster has '{id}' twice"
                raise FileRefused(
                    [source.fault(("characters", index, "id"), message, code="duplicate-id")]
                )
            contents.living[id] = character
        for index, grave in enumerate(table.memorial):
            character = Character.within(source, "memorial", index, "character")
            contents.memorial.append(Grave(grave.epitaph, character, grave.case))
        return contents

    @contextmanager
    def changing(self) -> Iterator[RosterContents]:
        """Read it under a lock, and write it back. One that cannot be read is never replaced."""
        with locked(self.path):
            contents = self.read()
            yield contents
            rewrite(self.path, _as_data(contents))

    def enlist(self, character: Character) -> Character:
        if not character.member.alive:
            raise GravelightError(f"{character.member.name} is dead")
        try:
            with self.changing() as contents:
                character = contents.apart_from_others(character)
                contents.living[character.member.id] = character
        except WriteError as error:  # they may have been an hour in the making
            with suppress(WriteError):
                kept = f"{character.member.name} is kept in {character.export(spare_folder())}"
                error.args = (f"{error}\n{kept}",)
            raise
        return character

    def retire(self, name: str) -> Path:
        """Take a character off the roster. Return the file that they can be brought back from."""
        with self.changing() as contents:
            character = contents.living.pop(contents.find(name).member.id)
            return character.export(self.exports)

    def set_pronouns(self, name: str, written: str) -> Character:
        try:
            pronouns = str(Pronouns.parse(written))
        except ValueError as error:
            raise GravelightError(str(error)) from None
        with self.changing() as contents:
            character = contents.find(name).with_pronouns(pronouns)
            contents.living[character.member.id] = character
        return character

    def update(self, before: Sequence[Character], after: Sequence[Member]) -> None:
        """Replace characters with what became of them between cases."""
        with self.changing() as contents:
            for was, member in zip(before, after, strict=True):
                if contents.living.get(member.id) != was:
                    raise ChangedMeanwhile(
                        f"{member.name} has changed meanwhile, so nothing is kept"
                    )
                contents.put(Character(was.system, member), "Died between cases.")


def _as_data(contents: RosterContents) -> dict[str, Any]:
    def entry(character: Character) -> dict[str, Any]:
        return {"system": character.system, **character.table}

    def grave(each: Grave) -> dict[str, Any]:
        case = {"case": each.case} if each.case else {}
        return {"epitaph": each.epitaph, **case, "character": entry(each.character)}

    files: dict[str, Sequence[Table]] = {"cases": contents.cases, "bestiary": contents.bestiary}
    return {
        "format": FORMAT,
        "banked": contents.banked,
        "last_party": contents.last_party,
        "characters": list(map(entry, contents.living.values())),
        "memorial": list(map(grave, contents.memorial)),
        **{k: [e.model_dump(exclude_defaults=True) for e in v] for k, v in files.items() if v},
    }
