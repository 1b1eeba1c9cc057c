"""The player's characters, the memorial and the endings banked: one file, changed under a lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import Field

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.names import listed, loose, printable, suggestion
from gravelight.engine.party import suggested_party, unused_id
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.storage.case import Case
from gravelight.storage.characters import Character
from gravelight.storage.comments import rewrite
from gravelight.storage.disk import WriteError, locked, spare_folder
from gravelight.storage.playthrough import Playthrough
from gravelight.story.adventure import Adventure
from gravelight.story.source import Source
from gravelight.story.tables import Table, read_table

FORMAT = 1


class ChangedMeanwhile(GravelightError):
    """Writing to the roster would undo a change made since this began, so nothing is written."""


@dataclass(frozen=True)
class Grave:
    epitaph: str
    character: Character
    case: str = ""  # of an ironman game, in which they were buried as they fell


@dataclass
class Roll:
    """What the roster holds."""

    living: dict[str, Character] = field(default_factory=dict)
    memorial: list[Grave] = field(default_factory=list)
    banked: list[str] = field(default_factory=list)  # the ids of cases
    last_party: list[str] = field(default_factory=list)

    def available_for(self, adventure: Adventure) -> dict[str, Member]:
        """Those of its rules, unless it has someone else of its own under their id."""
        system = adventure.header.system
        cast = find_system(system).ready_made(adventure)
        own = {id: each.member for id, each in self.living.items() if each.plays_by(system)}
        return {id: each for id, each in own.items() if cast.get(id, each).name == each.name}

    def party_for(self, adventure: Adventure) -> list[str]:
        """Those who last came home, if they are enough; or else whom the adventure suggests."""
        (fewest, most), own = adventure.party_size, self.available_for(adventure)
        last = [id for id in self.last_party if id in own]
        return last[:most] if len(last) >= fewest else list(suggested_party(adventure))

    def apart_from_others(self, character: Character) -> Character:
        """Under another id, if theirs is taken."""
        if character.member.id not in self.living:
            return character
        id = unused_id(character.member.id, self.living)
        return Character.of({**character.table, "id": id}, character.system)

    def has_a_stranger_as(self, character: Character) -> bool:
        """Whether someone has their id who is plainly another person."""
        other = self.living.get(character.member.id, character)
        return other.member.name != character.member.name or not other.plays_by(character.system)

    def find(self, name: str, *, or_dead: bool = False) -> Character:
        """By id or by name."""
        dead = [grave.character for grave in reversed(self.memorial)] * or_dead
        for each in (*self.living.values(), *dead):
            if name == each.member.id:
                return each
        for each in (*self.living.values(), *dead):
            if loose(name) in (loose(each.member.id), loose(each.member.name)):
                return each
        hint = suggestion(name, self.living)
        raise GravelightError(f"there is no '{printable(name)}' on the roster{hint}")

    def put(self, character: Character, epitaph: str) -> None:
        """Among the living, or if they are not, on the memorial."""
        if character.member.alive:
            self.living[character.member.id] = character
        else:
            self.living.pop(character.member.id, None)
            self.memorial.append(Grave(epitaph, character))

    def graves_of(self, case: Case) -> dict[str, Grave]:
        return {each.character.member.id: each for each in self.memorial if each.case == case.id}

    def exhume(self, id: str) -> None:
        """If they have died meanwhile, in some other game whose ending is being replaced."""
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


class Roster:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "roster.toml"
        self.exports = folder / "characters"

    def read(self) -> Roll:
        if not self.path.exists():
            return Roll()
        source = Source.read(self.path)
        source.require_format("roster", FORMAT)
        table = read_table(_RosterTable, source, None)
        roll = Roll(banked=table.banked, last_party=table.last_party)
        for index in range(len(table.characters)):
            character = Character.within(source, "characters", index)
            if (id := character.member.id) in roll.living:
                message = f"the roster has '{id}' twice"
                raise FileRefused([source.fault(("characters", index, "id"), message)])
            roll.living[id] = character
        for index, grave in enumerate(table.memorial):
            character = Character.within(source, "memorial", index, "character")
            roll.memorial.append(Grave(grave.epitaph, character, grave.case))
        return roll

    @contextmanager
    def _changing(self) -> Iterator[Roll]:
        """A roster that cannot be read raises here, and so is never written over."""
        with locked(self.path):
            roll = self.read()
            yield roll
            rewrite(self.path, _as_data(roll))

    def enlist(self, character: Character) -> Character:
        if not character.member.alive:
            raise GravelightError(f"{character.member.name} is dead")
        try:
            with self._changing() as roll:
                character = roll.apart_from_others(character)
                roll.living[character.member.id] = character
        except WriteError as error:  # they may have been an hour in the making
            with suppress(WriteError):
                kept = f"{character.member.name} is kept in {character.export(spare_folder())}"
                error.args = (f"{error}\n{kept}",)
            raise
        return character

    def retire(self, name: str) -> Path:
        """Returns the file that they can be brought back from."""
        with self._changing() as roll:
            character = roll.living.pop(roll.find(name).member.id)
            return character.export(self.exports)

    def update(self, before: Sequence[Character], after: Sequence[Member]) -> None:
        """With what became of them between cases."""
        with self._changing() as roll:
            for was, member in zip(before, after, strict=True):
                if roll.living.get(member.id) != was:
                    raise ChangedMeanwhile(
                        f"{member.name} has changed meanwhile, so nothing is kept"
                    )
                roll.put(Character(was.system, member), "Died between cases.")

    def bury(self, playthrough: Playthrough) -> list[Member]:
        """An ironman game's dead, who do not wait for it to be banked. Returns the newly buried."""
        game, case = playthrough.game, playthrough.case
        with self._changing() as roll:
            graves = roll.graves_of(case)
            dead = [] if case.id in roll.banked else [e for e in game.dead if e.id not in graves]
            for member in dead:
                character = Character(game.adventure.header.system, member)
                if member.id in case.from_roster and not roll.has_a_stranger_as(character):
                    roll.living.pop(member.id, None)
                roll.memorial.append(Grave(_epitaph(playthrough), character, case.id))
        return dead

    def is_banked(self, playthrough: Playthrough) -> bool:
        return playthrough.case.id in self.read().banked

    def bank(self, playthrough: Playthrough, *, regardless: bool = False) -> list[Character]:
        """Keeps what an ending made of the party, and returns the survivors."""
        game, case = playthrough.game, playthrough.case
        header = game.adventure.header
        if game.ending is None:
            raise GravelightError("only an ending can be banked, and this game is not over")
        party = [Character(header.system, member) for member in game.homecoming()]
        with self._changing() as roll:
            if case.id in roll.banked:
                raise GravelightError("an ending of this game is banked already")
            graves = roll.graves_of(case)
            party = [each for each in party if each.member.alive or each.member.id not in graves]
            for index, each in enumerate(party):
                if each.member.id not in case.from_roster and roll.has_a_stranger_as(each):
                    party[index] = roll.apart_from_others(each)
            if not regardless and (changed := _changed(roll, party, playthrough)):
                raise ChangedMeanwhile(
                    f"On the roster, {listed(changed)} {'has' if len(changed) == 1 else 'have'} "
                    "changed since this game began. Banking this ending would replace that."
                )
            for character in party:
                if character.member.id in (*case.from_roster, *graves):
                    roll.exhume(character.member.id)
                roll.put(character, _epitaph(playthrough))
            roll.banked.append(case.id)
            roll.last_party = [each.member.id for each in party if each.member.alive]
        return [Character.of(each.table, each.system) for each in party if each.member.alive]


def _epitaph(playthrough: Playthrough) -> str:
    return f"Died in {playthrough.game.adventure.header.title}."


def _changed(roll: Roll, party: Sequence[Character], playthrough: Playthrough) -> list[str]:
    case = playthrough.case
    entered = {member.id: member for member in case.members(playthrough.game.adventure)}
    missed = set(case.from_roster) - roll.graves_of(case).keys()

    def has_changed(id: str) -> bool:
        now = roll.living.get(id)
        return now.member != entered.get(id) if now else id in missed

    return [each.member.name for each in party if has_changed(each.member.id)]


def _as_data(roll: Roll) -> dict[str, Any]:
    def entry(character: Character) -> dict[str, Any]:
        return {"system": character.system, **character.table}

    def grave(each: Grave) -> dict[str, Any]:
        case = {"case": each.case} if each.case else {}
        return {"epitaph": each.epitaph, **case, "character": entry(each.character)}

    return {
        "format": FORMAT,
        "banked": roll.banked,
        "last_party": roll.last_party,
        "characters": list(map(entry, roll.living.values())),
        "memorial": list(map(grave, roll.memorial)),
    }


def news_of(banked: Playthrough) -> str:
    party = banked.game.homecoming()
    places = {
        "On the roster": [each.name for each in party if each.alive],
        "On the memorial": [each.name for each in party if not each.alive],
    }
    return " ".join(f"{place}: {listed(names)}." for place, names in places.items() if names)
