"""Weapons, ammunition, and what else an envoy brings to a fight."""

from collections.abc import Collection
from typing import Literal

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.beings import B, Being

RANGES = (
    Modifier("point blank", 20),
    Modifier("close range", 10),
    Modifier("short range", 0),
    Modifier("medium range", -10),
    Modifier("long range", -20),
    Modifier("very long range", -30),
    Modifier("extreme range", -40),
)
BURST_BULLETS = 10


@frozen
class Missile:
    kind: Literal["firearm", "bow", "thrown"]
    skill: str
    ranges: tuple[int, ...]  # the far end of each band in feet; 0 for a band that it lacks
    magazine: int = 1
    rate: int = 1  # most shots a round
    reload: tuple[int, ...] = ()  # rounds; for a bow, one figure for each rank from unskilled
    reloads_at_a_time: int | None = None
    spread: bool = False
    burst: bool = False
    one_handed: bool = False
    least_ranks: int = 0
    other_skills: tuple[str, ...] = ()  # that serve as well

    def range_modifier(self, feet: int) -> Modifier | None:
        """Return the modifier for that range, or None beyond the weapon's reach."""
        bands = zip(self.ranges, RANGES, strict=False)
        return next((modifier for end, modifier in bands if end and feet <= end), None)

    def reload_rounds(self, ranks: int) -> int:
        if self.reloads_at_a_time:
            return 1
        return self.reload[min(ranks, len(self.reload) - 1)]


@frozen
class Melee:
    skill: str = ""
    long: bool = False
    least_ranks: int = 0  # below this, the skill is no help with it


@frozen
class Weapon:
    id: str  # that of the item, when it is one
    type: str
    name: str
    melee: Melee | None = None
    missile: Missile | None = None
    made_of: tuple[str, ...] = ()  # and what else it counts as: "metal", "blade", "silver"
    spare: int | None = None  # shots that come with it besides a full load; None is plenty

    @property
    def fires_a_bullet(self) -> bool:
        return bool(self.missile and self.missile.kind == "firearm" and not self.missile.spread)


@frozen
class SpecialAmmunition:
    id: str
    kind: str
    rounds: int


@frozen
class Spill:
    id: str
    name: str
    kind: Literal["oil", "glass"]


@frozen
class Article:
    """Anything carried, weapons included, with the kinds of thing that it counts as."""

    id: str
    name: str
    counts_as: tuple[str, ...]
    light: int = 0  # feet
    weapon: str = ""  # its id as one

    @property
    def key(self) -> str:
        """Its key in `Stance.lying`, when it is on the floor."""
        return self.weapon or self.id


@frozen
class Kit:
    weapons: tuple[Weapon, ...] = ()
    special: tuple[SpecialAmmunition, ...] = ()
    spills: tuple[Spill, ...] = ()
    light: int = 0  # feet
    cumbersome: bool = False
    articles: tuple[Article, ...] = ()

    def without(self, ids: Collection[str]) -> "Kit":
        articles = tuple(each for each in self.articles if each.id not in ids)
        weapons = {each.weapon for each in articles}
        return replace(
            self,
            weapons=tuple(each for each in self.weapons if each.id in weapons),
            spills=tuple(each for each in self.spills if each.id not in ids),
            light=max((each.light for each in articles), default=0),
            articles=articles,
        )


def with_article(name: str) -> str:
    """Put "the" before a thing's name, unless it has an article or an owner: "Ada's knife"."""
    first = name.partition(" ")[0]
    return name if first in ("the", "a", "an") or is_possessive(first) else f"the {name}"


def is_possessive(word: str) -> bool:
    return word[:1].isupper() and word.replace("’", "'").endswith(("'s", "s'"))


def loaded(being: Being, weapon: Weapon) -> int:
    return being.loaded.get(weapon.id, weapon.missile.magazine if weapon.missile else 0)


def spare(being: Being, weapon: Weapon) -> int | None:
    return being.spare.get(weapon.id, weapon.spare)


def special_left(being: Being, ammunition: SpecialAmmunition) -> int:
    return being.spare.get(ammunition.id, ammunition.rounds)


def with_loaded(being: B, weapon: Weapon, shots: int) -> B:
    return replace(being, loaded={**being.loaded, weapon.id: shots})


def with_spare(being: B, id: str, shots: int) -> B:
    return replace(being, spare={**being.spare, id: shots})


def reloaded(being: B, weapon: Weapon, most: int | None = None) -> B:
    room = (weapon.missile.magazine if weapon.missile else 0) - loaded(being, weapon)
    left = spare(being, weapon)
    shots = min(limit for limit in (room, most, left) if limit is not None)
    if left is not None:
        being = with_spare(being, weapon.id, left - shots)
    return with_loaded(being, weapon, loaded(being, weapon) + shots)


def unloaded(being: B, weapon: Weapon) -> B:
    if (left := spare(being, weapon)) is not None:
        being = with_spare(being, weapon.id, left + loaded(being, weapon))
    return with_loaded(being, weapon, 0)
