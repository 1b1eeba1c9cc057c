"""What a game, its saves, its forks and its retries all have in common."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gravelight.core.errors import GravelightError
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.storage.characters import Character
from gravelight.story.adventure import Adventure

if TYPE_CHECKING:
    from gravelight.engine.game import Game


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Case:
    id: str
    party: tuple[dict[str, Any], ...] = ()  # as it entered; none in a save from before rosters
    from_roster: tuple[str, ...] = ()
    ironman: bool = False

    @classmethod
    def open(
        cls, game: "Game", on_roster: Collection[Member] = (), ironman: bool = False
    ) -> "Case":
        system = game.adventure.header.system
        return cls(
            new_id(),
            tuple(Character(system, member).table for member in game.party),
            tuple(member.id for member in game.party if member in on_roster),
            ironman,
        )

    def refuse_if_ironman(self, what: str) -> None:
        if self.ironman:
            raise GravelightError(f"An ironman game has {what}.")

    def members(self, adventure: Adventure) -> list[Member]:
        system = adventure.header.system
        return [Character.of(table, system, "the save's party").member for table in self.party]


def by_name_if_possible(adventure: Adventure, party: Sequence[str | Member]) -> list[str | Member]:
    """Return the party, with a name in place of each unchanged ready-made character."""
    ready_made = find_system(adventure.header.system).ready_made(adventure)
    return [
        each.id if not isinstance(each, str) and ready_made.get(each.id) == each else each
        for each in party
    ]
