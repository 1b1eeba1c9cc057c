"""Choosing who goes on an adventure, in the app and in plain mode alike."""

from collections.abc import Mapping

from gravelight.engine.game import Game
from gravelight.engine.member import Member
from gravelight.engine.party import on_offer, suggested_party
from gravelight.engine.registry import find_system
from gravelight.play.playthrough import Playthrough
from gravelight.storage.roster import Roster
from gravelight.story.adventure import Adventure


class PartyChoice:
    def __init__(self, adventure: Adventure) -> None:
        self.adventure, self.system = adventure, find_system(adventure.header.system)
        self.own: Mapping[str, Member] = {}  # those on the roster
        self.party = list(suggested_party(adventure))
        self.ironman = False

    def read(self, roster: Roster, newcomer: str = "") -> None:
        """Offer those on the roster. The party is who last came home, or is led by the newcomer."""
        contents, most = roster.read(), self.adventure.party_size[1]
        self.own = contents.available_for(self.adventure)
        self.party = (
            [newcomer, *self.party][:most] if newcomer else contents.party_for(self.adventure)
        )

    @property
    def candidates(self) -> dict[str, Member]:
        """The roster first, whose veterans stand in for the ready-made ones that they once were."""
        return {**self.own, **on_offer(self.adventure), **self.own}

    @property
    def how_many(self) -> str:
        fewest, most = self.adventure.party_size
        return f"Take {fewest} to {most}" if most > fewest else f"Take {fewest}"

    def begin(self, seed: int | None, real_dice: bool) -> Playthrough:
        party = [self.candidates[id] for id in self.party]
        game = Game.start(self.adventure, party, seed=seed, real_dice=real_dice)
        return Playthrough.begin(game, self.own.values(), ironman=self.ironman)
