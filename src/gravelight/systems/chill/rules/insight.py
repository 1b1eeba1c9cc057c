"""Insight Points."""

from collections.abc import Sequence

from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.traits import Traits

MAJOR_ANIMAL_OR_SERVANT = 50


@frozen
class Award:
    reason: str
    points: int
    owed_by: str = ""  # the entry of a creature that was only driven off, and may be met again


def insight_value(traits: Traits, fear: int, disciplines: int = 0, unique: bool = False) -> int:
    if traits.nature != "unknown":
        return 0 if traits.size == "small" else MAJOR_ANIMAL_OR_SERVANT
    if not (traits.evil_way and disciplines):
        return 100 * fear
    return traits.evil_way * disciplines * (2 if unique else 1)


def award_for(creature: Creature, *, destroyed: bool) -> Award:
    """Work out the award. One of the Unknown that is only driven off is worth half."""
    halved = not destroyed and creature.traits.nature == "unknown"
    points = creature.insight_value // (2 if halved else 1)
    fate = "overcome" if creature.traits.nature == "human" else "destroyed"
    reason = f"{creature.name} {fate if destroyed else 'driven off'}"
    return Award(reason, points, creature.entry if halved and creature.is_one_of_a_kind else "")


def share(awards: Sequence[Award], survivors: int) -> int:
    return sum(award.points for award in awards) // survivors


def having_beaten(envoy: Envoy, creatures: Sequence[Creature]) -> Envoy:
    kinds = (creature.kind for creature in creatures)
    return replace(envoy, beaten=tuple(dict.fromkeys((*envoy.beaten, *kinds))))
