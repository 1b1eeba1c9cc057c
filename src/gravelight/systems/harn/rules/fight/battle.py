"""A fight while a turn of it is played: who is where, and what they have in their hands."""

from collections.abc import Iterator
from typing import Any

from gravelight.core.beats import Kind
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules import mastery
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight.hexes import FEET, Hex, distance
from gravelight.systems.harn.rules.fight.state import Fight, Fighter
from gravelight.systems.harn.rules.gear import HAND, Weapon
from gravelight.systems.harn.rules.injury import Attack
from gravelight.systems.harn.rules.mastery import Attempt, Grade

_IN_THE_DARK = -20  # house rule
_WRONG_HAND = -10  # house rule


@frozen
class Setting:
    """A fight's conditions. `sight` is in feet, or None by day; `modifier` is the party's."""

    sight: int | None = None
    wind: int = 0
    wind_from: str = "across"  # or "ahead" or "behind", as the party has it
    modifier: int = 0


class Battle:
    """The working copy of a fight. Fighters go by id, as each change makes a new `Fighter`."""

    def __init__(self, referee: Referee, fight: Fight, setting: Setting) -> None:
        self.referee, self.fight, self.setting = referee, fight, setting
        self._fighters = {each.id: each for each in fight.fighters}
        self.advantage = ""  # who has won a Tactical Advantage
        self.won_by = ""  # how they won it, as a key of data/words.toml, if that is yet to be told
        self.is_free_action = False  # they are now using it

    def __getitem__(self, id: str) -> Fighter:
        return self._fighters[id]

    def __iter__(self) -> Iterator[Fighter]:
        return iter(list(self._fighters.values()))

    def as_it_stands(self) -> Fight:
        return replace(self.fight, fighters=tuple(self))

    def change(self, id: str, **changes: Any) -> None:
        self._fighters[id] = replace(self[id], **changes)

    def put(self, being: Being) -> None:
        """Store a changed being. One who has just fallen goes prone, and shakes their friends."""
        fell = self[being.id].being.standing and not being.standing
        self.change(being.id, being=being)
        if fell:
            self.change(being.id, prone=True, mounted=False, busy=None, busy_for=0)
            self.let_go(being.id)
            for friend in self.friends(being.id):
                self.change(friend.id, shaken=True)

    def let_go(self, id: str) -> None:
        """End their hold, and every hold on them."""
        for each in self:
            if each.hold and id in (each.id, each.hold.on):
                self.change(each.id, hold=None)

    def grant_advantage(self, id: str, won_by: str) -> bool:
        """Grant a free action, and return whether it was granted. House rule: one in a turn."""
        first = not self.advantage
        if first:
            self.advantage, self.won_by = id, won_by
        return first and bool(id)

    def make(self, attempt: Attempt) -> Grade:
        """Make a test. It is for the caller to mark what it means to the story."""
        self.change(attempt.who, being=self[attempt.who].being.after(attempt))
        return mastery.working_test(self.referee, attempt)

    def mark(self, kind: Kind, id: str, how: str, *, whom: str = "", what: str = "") -> None:
        """Mark the last event as this fighter's doing, in any words that their kind has."""
        own = self[id]
        self.referee.mark(kind, own.name, how, whom=whom, what=what, ids=own.being.kinds)

    def attack_by(self, id: str, target: str, weapon: Weapon, manner: str) -> Attack:
        """Name an attack. `manner` is its aspect, or another id in data/words.toml."""
        own = self[id]
        ids = (*own.being.kinds, weapon.item, weapon.kind, manner)
        return Attack(own.name, self[target].name, weapon.name, ids, own.hostile, self.extra(id))

    def extra(self, id: str) -> tuple[str, ...]:
        """Give the reason for their attack, if it is one that a Tactical Advantage has allowed."""
        is_extra = self.is_free_action and id == self.advantage
        return (self.won_by,) if is_extra and self.won_by else ()

    def friends(self, id: str) -> list[Fighter]:
        side = self[id].hostile
        return [each for each in self if each.hostile == side and each.up and each.id != id]

    def enemies(self, id: str) -> list[Fighter]:
        """List the enemies who are still up, the nearest first."""
        own = self[id]
        found = (each for each in self if each.hostile != own.hostile and each.up)
        return sorted(found, key=lambda each: distance(own.at, each.at))

    def apart(self, one: str, other: str) -> int:
        return distance(self[one].at, self[other].at)

    def engaging(self, id: str) -> list[Fighter]:
        own = self[id]
        others = (each for each in self._fighters.values() if each.hostile != own.hostile)
        return [each for each in others if distance(own.at, each.at) <= 1 and each.up]

    def outnumbering(self, id: str) -> int:
        """Count the enemies beside them who face no one else, less one."""
        if len(around := self.engaging(id)) < 2:
            return 0
        return max(0, sum(len(self.engaging(each.id)) == 1 for each in around) - 1)

    def holders(self, id: str) -> list[Fighter]:
        return [each for each in self if each.hold and each.hold.on == id]

    def in_close(self, id: str) -> bool:
        return bool(self[id].hold or self.holders(id))

    def occupied(self) -> set[Hex]:
        return {each.at for each in self if each.being.alive and not each.gone}

    def arms(self, id: str) -> list[Weapon]:
        """List the weapons that they could use now. House rule: drawing one takes no time."""
        being, hold = self[id].being, self[id].hold
        useless = being.body.useless("arm")
        hands = 2 - len(useless) - (hold.hands if hold else 0)

        def usable(weapon: Weapon) -> bool:
            if weapon.natural:
                return True
            if weapon.broken or (weapon.is_shield and useless):
                return False
            return hands >= 1 + weapon.two_handed

        found = [each for each in being.weapons if usable(each)]
        return found if any(each.natural for each in found) else [*found, HAND]

    def weapon(self, id: str, weapon: str) -> Weapon:
        return next((each for each in self[id].being.weapons if each.id == weapon), HAND)

    def wielding(self, id: str, other: str, weapon: Weapon, skill: str, doing: str) -> Attempt:
        """Return an attempt with a weapon, with the penalties common to attack and defence."""
        own, sight = self[id], self.setting.sight
        unseen = sight is not None and self.apart(id, other) * FEET > sight
        wrong_hand = "right" in own.being.body.useless("arm") and not weapon.natural
        return own.being.using(skill, doing).plus(
            ("wrong hand", _WRONG_HAND if wrong_hand else 0),
            ("darkness", _IN_THE_DARK if unseen and "night eyes" not in own.being.traits else 0),
            ("situation", 0 if own.hostile else self.setting.modifier),
        )
