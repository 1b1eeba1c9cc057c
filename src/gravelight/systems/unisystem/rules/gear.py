"""Weapons, armour, manoeuvres and spells, as their tables give them."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen

Kind = Literal["bash", "slash", "bullet", "fire"]
Score = Literal["muscle", "combat", "brains"]
KINDS: tuple[Kind, ...] = ("bash", "slash", "bullet", "fire")
SCORES: tuple[Score, ...] = ("muscle", "combat", "brains")
RANGE_BANDS = (("short range", 0), ("medium range", -1), ("long range", -3))


@frozen
class Damage:
    """A `flat` figure, or so many `times` Strength with `plus` added first."""

    times: int = 0
    plus: int = 0
    flat: int = 0
    most: int | None = None

    def base(self, strength: int) -> int:
        points = self.flat or max(0, self.times * (strength + self.plus))
        return min(points, self.most or points)


@frozen
class Weapon:
    id: str
    name: str
    damage: Damage
    kind: Kind = "bash"
    skill: str = "getting-medieval"
    modifier: int = 0
    ranges: tuple[int, ...] = ()  # yards to the end of each band; none for close work
    recoil: int = -1  # for each shot after the first
    automatic: bool = False
    reloads: bool = False
    thrown: Damage | None = None
    thrown_modifier: int = -1
    thrown_strength: int = 0  # the least that can throw it
    hands: Literal["one", "either", "two"] = "one"
    beheads: bool = False
    made_of: tuple[str, ...] = ()
    effect: Literal["", "shock", "sleep"] = ""
    poison: int = 0  # its Strength
    natural: bool = False  # part of the creature
    listed: bool = False  # a foe's figure, which has its Success Levels in it


@frozen
class Armour:
    name: str = ""
    value: int = 0
    against: Mapping[str, int] = field(default_factory=dict)  # where it differs, by kind

    def stops(self, kind: Kind) -> int:
        return self.against.get(kind, self.value)


@frozen
class Manoeuvre:
    id: str
    name: str
    verb: str  # with {} for the target
    attribute: str = "dexterity"
    skills: tuple[str, ...] = ("kung-fu",)  # the best of them; none for the weapon's own
    modifier: int = 0
    score: Score = "combat"
    damage: Damage | None = None
    uses: Literal["", "melee", "thrown", "shot", "prop"] = ""
    limb: Literal["arms", "legs", "head", "body"] = "arms"
    resisted: Literal["defence", "parry", "strength", "wits", "nothing"] = "defence"
    needs_hold: bool = False
    leaps: bool = False
    targets: int = 1
    bullets: int = 0  # in each group of automatic fire
    again: int = -2  # for each further use in a Turn; 0 if there can be none
    effect: Literal[
        "", "topple", "throw", "arm", "body", "choke", "neck", "butt", "disarm", "edge", "suppress"
    ] = ""

    @property
    def is_missile(self) -> bool:
        return self.uses in ("thrown", "shot", "prop")

    @property
    def is_harmless(self) -> bool:
        return self.effect in ("disarm", "edge", "arm", "body")


@frozen
class Aim:
    """Where a blow is meant to land. Its multiplier replaces that of the damage type."""

    id: str
    name: str
    modifier: int
    multipliers: Mapping[str, float]  # by each kind of damage that can be aimed so
    effect: Literal["", "stun", "knockout", "behead", "heart"] = ""

    def suits(self, move: Manoeuvre, weapon: Weapon | None) -> bool:
        if move.effect or move.bullets or move.uses == "prop" or (weapon and weapon.effect):
            return False
        if self.effect == "behead" and not (weapon and weapon.beheads and move.uses == "melee"):
            return False
        return (weapon.kind if weapon else "bash") in self.multipliers


@frozen
class Spell:
    id: str
    name: str
    power: int
    effect: Literal["story", "harm", "heal", "ward", "bind"] = "story"
    amount: int = 0  # of damage, Life Points, armour or Turns
    kind: Kind = "bash"
    about: str = ""


@frozen
class Kit:
    weapons: tuple[Weapon, ...] = ()
    armour: Armour = field(default_factory=Armour)
    spells: tuple[Spell, ...] = ()


def throwing_range(strength: int) -> int:
    return 2 + 2 * strength


def lifting_capacity(strength: int) -> int:
    """Return the pounds that this Strength can lift."""
    if strength <= 5:
        return 50 * strength
    return 250 + 200 * (strength - 5) if strength <= 10 else 1500 + 500 * (strength - 10)


def tossed(pounds: int) -> Damage:
    """Return a thrown object's damage. Past the chart's last row, each doubled weight adds one."""
    times, limit = 2, 100
    while pounds > limit:
        times, limit = times + 1, 1000 if limit == 400 else 2 * limit
    return Damage(times)
