"""A fight while a round of it is played: who is where, and who is fighting whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.cryptcrawl.rules.beings import Being, Monster, Warrior
from gravelight.systems.cryptcrawl.rules.cards import Card, Segment
from gravelight.systems.cryptcrawl.rules.fight.state import (
    FEET,
    Fight,
    Goal,
    Ruling,
    Setting,
    Stance,
)
from gravelight.systems.cryptcrawl.rules.gear import Gear
from gravelight.systems.cryptcrawl.rules.lore import Lore

AIMING_RANGE = 10 // FEET  # from a melee, to choose whom to shoot in it

Act = Literal[
    "strike",
    "shoot",
    "close",
    "approach",
    "withdraw",
    "flee",
    "draw",
    "reload",
    "potion",
    "hide",
    "search",
    "trick",
    "recover",
    "armour",
    "parry",
    "dodge",
    "play",
    "heal",
    "appeal",
    "goal",
]


@dataclass(eq=False, slots=True)
class Fighter:
    being: Being
    stance: Stance

    def shift(self, **changes: Any) -> None:
        self.stance = replace(self.stance, **changes)

    @property
    def id(self) -> str:
        return self.being.id

    @property
    def name(self) -> str:
        return self.being.short_name

    @property
    def hostile(self) -> bool:
        return isinstance(self.being, Monster)

    @property
    def active(self) -> bool:
        return self.being.standing and not self.stance.fled

    @property
    def dazed(self) -> bool:
        return self.stance.stunned or self.stance.surprised

    def squares_to(self, other: "Fighter") -> int:
        return abs(self.stance.at - other.stance.at)

    def beside(self, other: "Fighter") -> bool:
        return self.squares_to(other) <= 1

    def gap_to(self, other: "Fighter") -> str:
        feet = self.squares_to(other) * FEET
        return f"next to {other.name}" if self.beside(other) else f"{feet} feet from {other.name}"


@frozen
class Order:
    """One thing that a fighter can spend Actions on."""

    kind: Act
    by: Fighter
    actions: int = 1
    target: Fighter | None = None
    card: Card | None = None
    gear: Gear | None = None
    armour: int = 0  # how much would then be active
    ruling: Ruling | None = None
    goal: Goal | None = None

    @property
    def whom(self) -> Fighter:
        return self.target or self.by


@frozen
class Moment:
    """A fighter's chance to act; in Warm Up, a whole side's."""

    segment: Segment
    orders: Sequence[Order]
    threat: Order | None = None  # the attack that is being answered
    in_passing: bool = False  # it is a further attacker's, as they dodge


class Decider(Protocol):
    def __call__(self, battle: "Battle", moment: Moment) -> Order | None:
        """Return one of the moment's orders, or None to pass."""


class Battle:
    def __init__(
        self, referee: Referee, party: Sequence[Warrior], fight: Fight, setting: Setting, lore: Lore
    ) -> None:
        self.referee, self.fight, self.setting, self.lore = referee, fight, setting, lore
        stances = fight.stances
        self.party = [Fighter(each, stances[each.id]) for each in party if each.id in stances]
        self.foes = [Fighter(each, stances[each.id]) for each in fight.foes]
        self.attacks: Counter[str] = Counter()  # begun this round, by id
        self.is_autos_retreat = False  # the order in hand is to run, and Auto gave it

    def __iter__(self) -> Iterator[Fighter]:
        return iter((*self.party, *self.foes))

    def settled(self) -> Fight:
        foes = tuple(each.being for each in self.foes if isinstance(each.being, Monster))
        return replace(self.fight, foes=foes, stances={each.id: each.stance for each in self})

    @property
    def contested(self) -> bool:
        """Whether both sides are still in it."""
        sides = (self.party, self.foes)
        return not self.fight.achieved and all(any(e.active for e in side) for side in sides)

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        others = self.party if fighter.hostile else self.foes
        return [] if self.fight.achieved else [each for each in others if each.active]

    def targets(self, fighter: Fighter) -> list[Fighter]:
        """List the enemies that are not hidden, the nearest first."""
        seen = (each for each in self.enemies(fighter) if not each.stance.hidden)
        return sorted(seen, key=fighter.squares_to)

    def friends(self, fighter: Fighter) -> list[Fighter]:
        """List their side, with themselves and the fallen, but not the dead or the fled."""
        side = self.foes if fighter.hostile else self.party
        return [each for each in side if each.being.alive and not each.stance.fled]

    def attackers(self, fighter: Fighter) -> list[Fighter]:
        """List the enemies who have attacked them and are still beside them (section 15)."""
        return [each for each in self.enemies(fighter) if fighter.id in each.stance.engaging]

    def melee_around(self, fighter: Fighter) -> list[Fighter]:
        """List everyone in the same melee, in the party's order and then the foes'."""
        found = [fighter]
        for one in found:
            found += [
                other
                for other in self.enemies(one)
                if other not in found
                and (one.id in other.stance.engaging or other.id in one.stance.engaging)
            ]
        return [each for each in self if each in found]

    def in_the_line_of_fire(self, shooter: Fighter, target: Fighter) -> list[Fighter]:
        """List those whom a shot at the target is equally likely to hit."""
        melee = self.melee_around(target)
        return [target] if min(map(shooter.squares_to, melee)) <= AIMING_RANGE else melee

    def move(self, fighter: Fighter, square: int) -> None:
        fighter.shift(at=square)
        near = {each.id for each in self if each.beside(fighter)}
        fighter.shift(engaging=tuple(id for id in fighter.stance.engaging if id in near))
        self.disengage(fighter, [each for each in self if each.id not in near])

    def disengage(self, fighter: Fighter, others: Sequence[Fighter]) -> None:
        for other in others:
            if fighter.id in other.stance.engaging:
                other.shift(engaging=tuple(id for id in other.stance.engaging if id != fighter.id))

    def toward(self, fighter: Fighter, other: Fighter, stop: int = 1) -> int:
        """Return the square that one Action would reach, stopping `stop` short of the other."""
        steps = max(0, min(fighter.being.total.move, fighter.squares_to(other) - stop))
        return fighter.stance.at + (steps if other.stance.at > fighter.stance.at else -steps)

    def away(self, fighter: Fighter, other: Fighter) -> int:
        """Return the reachable square farthest from the other. Near a wall, it may be past them."""
        at, move = fighter.stance.at, fighter.being.total.move
        squares = (max(0, at - move), min(self.fight.length, at + move))
        return max(squares, key=lambda square: abs(square - other.stance.at))
