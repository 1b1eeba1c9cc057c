"""Weapons and armour."""

from collections.abc import Mapping
from typing import Literal

from gravelight.core.frozen import frozen

Aspect = Literal["blunt", "edge", "point"]
ASPECTS: tuple[Aspect, ...] = ("blunt", "edge", "point")


@frozen
class Weapon:
    """A weapon. `id` tells it from its owner's others, as "javelin#2"; `item` is its story id."""

    id: str
    name: str
    skill: str
    impact: Mapping[Aspect, int]
    quality: int = 0  # none for what cannot break
    attack: int = 0
    defence: int = 0
    pounds: int = 0
    ranges: tuple[int, ...] = ()  # the modifier for each column of the range table that it reaches
    shoots: bool = False  # it stays in the hand, and is no use at close quarters
    flies_true: bool = False  # thrown, it lands point first four times in five
    entangles: bool = False  # thrown, it brings its target down and does no harm
    two_handed: bool = False
    natural: bool = False
    magic: bool = False
    tied: bool = False
    broken: bool = False
    item: str = ""

    @property
    def kind(self) -> str:
        return self.id.partition("#")[0]

    @property
    def is_a_missile(self) -> bool:
        """Whether it is made to be shot or thrown, which takes no penalty at the least range."""
        return bool(self.ranges) and self.ranges[0] >= 0

    @property
    def is_shield(self) -> bool:
        return self.skill == "shield"

    @property
    def is_tied_on(self) -> bool:
        """Whether it is fastened to its wielder. House rule: a shield is."""
        return self.tied or self.is_shield

    @property
    def best_aspect(self) -> Aspect:
        return max(self.impact, key=self.impact.__getitem__)


# The third edition's figures.
HAND = Weapon("hand", "hand", "unarmed", {"blunt": 0}, defence=15, natural=True)


@frozen
class Armour:
    """A piece of armour. One with nothing in `covers` is a hide, and covers everything."""

    name: str
    stops: Mapping[Aspect, int]
    covers: tuple[str, ...] = ()
    pounds: int = 0  # for a wearer of size 6
    item: str = ""
