"""The working copy of a fight, and what each fighter means to do in it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.unisystem.rules.beings import Being, Bonds, Foe, Hero, extra_actions
from gravelight.systems.unisystem.rules.fight.state import NO_ORDERS, Fight, Stance
from gravelight.systems.unisystem.rules.gear import Aim, Kind, Kit, Manoeuvre, Spell, Weapon
from gravelight.systems.unisystem.rules.rolls import Attempt
from gravelight.systems.unisystem.rules.scene import Figure, Scene

Side = Literal["party", "foes"]
Boost = Literal["", "roll", "damage", "defence"]  # what a Heroic Feat goes on
Act = Literal[
    "attack",
    "cast",
    "goal",
    "defend",
    "flee",
    "break free",
    "untie",
    "draw",
    "reload",
    "douse",
    "aid",
    "stand",
    "close",
    "wait",
]


@frozen
class Goal:
    """Something to do in a fight other than fight."""

    id: str
    text: str
    attempt: Callable[[Hero], Attempt] | None
    levels: int = 1
    twist: bool = False
    ends: bool = True
    damage: int = 0  # to every foe


@frozen
class Order:
    act: Act
    target: str = ""
    move: Manoeuvre | None = None
    weapon: Weapon | None = None
    aim: Aim | None = None
    both_hands: bool = False
    spell: Spell | None = None
    goal: Goal | None = None


@frozen
class Style:
    """How a fighter attacks and defends this Turn."""

    all_out: bool = False  # Full Offense
    wary: bool = False  # extra actions are kept for defence
    catching: bool = False
    feat: Boost = ""
    second: str = ""  # the foe who gets their attacks after the first


@frozen
class Setting:
    """What the story says about the fight."""

    cornered: bool = False
    provoked: bool = False
    first: Side | None = None  # who the Director says has the initiative
    goals: tuple[Goal, ...] = ()
    props: tuple[tuple[Weapon, int], ...] = ()  # each with its weight


class Fighter(Figure):
    def __init__(self, being: Being, kit: Kit, stance: Stance) -> None:
        super().__init__(being, kit)
        self.stance = stance
        self.order, self.style = Order("wait"), Style()
        self.standing_orders = NO_ORDERS
        self.defences = 0  # made this Turn
        self.unaware: Literal["", "partly", "wholly"] = ""
        self.jolted = False  # enough to spoil a spell
        self.retreat: tuple[str, ...] = ()  # for the story: why Auto has told them to run
        self.why: tuple[str, ...] = ()  # for the story: reasons to give with their next deed
        self.rising = False  # they will be on their feet when the Turn ends

    def shift(self, **changes: Any) -> None:
        self.stance = replace(self.stance, **changes)

    def take_why(self) -> tuple[str, ...]:
        """Return `why` and clear it, so that it is told once."""
        why, self.why = self.why, ()
        return why

    @property
    def active(self) -> bool:
        return self.being.standing and not self.stance.gone

    @property
    def actions(self) -> int:
        """The actions that they have for attacking, and for whatever must come first."""
        return 1 if self.style.wary else 1 + extra_actions(self.being.dexterity)

    @property
    def weapons(self) -> list[Weapon]:
        owned = (*self.kit.weapons, *self.stance.caught)
        return [each for each in owned if each.id not in self.stance.lost]

    @property
    def in_hand(self) -> Weapon | None:
        return next((each for each in self.weapons if each.id == self.stance.in_hand), None)

    @property
    def bonds(self) -> Bonds:
        return (isinstance(self.being, Hero) and self.being.bonds) or _UNBOUND

    @property
    def can_move(self) -> bool:
        return not (self.stance.hold or self.stance.snared or self.bonds.legs)

    def armour(self, kind: Kind) -> int:
        return super().armour(kind) + self.stance.ward

    def gap(self, other: "Fighter") -> int:
        return abs(self.stance.at - other.stance.at)


_UNBOUND = Bonds(False, False, 0)


class Battle(Scene):
    heroes: Sequence[Fighter]

    def __init__(
        self, referee: Referee, heroes: Sequence[Fighter], fight: Fight, setting: Setting, now: int
    ) -> None:
        super().__init__(referee, heroes, now)
        self.fight, self.setting, self.auto = fight, setting, fight.auto
        self.foes = [Fighter(foe, _kit(foe), fight.stances[foe.id]) for foe in fight.foes]
        self.fighters = [*heroes, *self.foes]
        self.known_as = {each.short_name: each.known_as for each in fight.foes if each.known_as}

    def __getitem__(self, id: str) -> Fighter:
        return next(each for each in self.fighters if each.id == id)

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return [each for each in (self.foes if fighter.is_hero else self.heroes) if each.active]

    def friends(self, fighter: Fighter) -> list[Fighter]:
        side = self.heroes if fighter.is_hero else self.foes
        return [each for each in side if each.active and each is not fighter]

    def captive(self, fighter: Fighter) -> Fighter | None:
        return next((each for each in self.fighters if each.stance.held_by == fighter.id), None)

    def let_go(self, fighter: Fighter) -> None:
        if captive := self.captive(fighter):
            captive.shift(held_by="", hold="", airless=None)

    def loosen_holds(self) -> None:
        """End each hold whose holder is down, or in which either is out of the fight."""
        for each in self.fighters:
            holder = self[each.stance.held_by] if each.stance.held_by else None
            if holder and (holder.stance.down or not (holder.active and each.active)):
                self.let_go(holder)

    def as_it_stands(self) -> Fight:
        foes = tuple([each.being for each in self.foes if isinstance(each.being, Foe)])
        stances = {each.id: each.stance for each in self.fighters}
        return replace(self.fight, foes=foes, stances=stances, auto=bool(self.auto))


def _kit(foe: Foe) -> Kit:
    return Kit(tuple([each.weapon for each in foe.attacks if each.weapon]), foe.armour)
