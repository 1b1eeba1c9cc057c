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
        self.ironman = self.sealed = False

    def read(self, roster: Roster, newcomer: str = "") -> None:
        """Offer those on the roster. The party is who last came home, or is led by the newcomer."""
        contents, most = roster.read(), self.adventure.party_size[1]
        self.own = contents.available_for(self.adventure)
        self.party = (
            [newcomer, *self.party][:most] if newcomer else contents.party_for(self.adventure)
        )

    @property
    def _made_by_the_player(self) -> list[str]:
        ready_made = on_offer(self.adventure)
        return [id for id in self.own if id not in ready_made]

    def bring_own_character(self) -> None:
        """Put the player's newest character in the lead, unless one of theirs is going already."""
        if (made := self._made_by_the_player) and not set(made) & set(self.party):
            self.party = [made[-1], *self.party][: self.adventure.party_size[1]]

    def take_or_leave(self, id: str) -> None:
        """The first of the player's own characters to be taken leads; anyone else comes last."""
        made = self._made_by_the_player
        if id in self.party:
            self.party.remove(id)
        else:
            self.move(id, 0 if id in made and not set(made) & set(self.party) else len(self.party))

    def move(self, id: str, place: int) -> None:
        """Put someone at that place in the party, counting from 0."""
        others = [each for each in self.party if each != id]
        self.party = [*others[:place], id, *others[place:]]

    @property
    def candidates(self) -> dict[str, Member]:
        """The roster first, whose veterans stand in for the ready-made ones that they once were."""
        return {**self.own, **on_offer(self.adventure), **self.own}

    @property
    def how_many(self) -> str:
        fewest, most = self.adventure.party_size
        return f"Take {fewest} to {most}" if most > fewest else f"Take {fewest}"

    @property
    def members(self) -> list[Member]:
        return [self.candidates[id] for id in self.party]

    def begin(
        self, seed: int | None, real_dice: bool, written: Adventure | None = None
    ) -> Playthrough:
        """Begin the adventure, or else the one that has been `written` for this party."""
        adventure, party = written or self.adventure, self.members
        game = Game.start(adventure, party, seed=seed, real_dice=real_dice, sealed=self.sealed)
        return Playthrough.begin(game, self.own.values(), ironman=self.ironman)
