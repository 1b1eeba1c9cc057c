"""What a character costs: points at the start, and experience afterwards."""

from collections.abc import Iterator, Mapping
from functools import cache

from gravelight.core.frozen import frozen
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Hero, Quality, title

HUMAN_LIMIT = 6
FIRST_SKILL_LIMIT, SKILL_LIMIT = 5, 10
_ATTRIBUTE_RATE, _SKILL_RATE = 5, 2  # experience for each point of the new level


@frozen
class CharacterType:
    name: str
    attributes: int
    skills: int
    qualities: int
    drama: int
    drama_price: int  # in experience
    about: str


def attribute_cost(level: int) -> int:
    return level + 2 * max(0, level - 5)


@cache
def affordable(points: int, attributes: int) -> Mapping[int, int]:
    """Return the levels and costs open to the next attribute, if all points are to be spent."""
    costs = {level: attribute_cost(level) for level in range(1, HUMAN_LIMIT + 1)}
    if attributes == 1:
        return {level: cost for level, cost in costs.items() if cost == points}
    return {n: cost for n, cost in costs.items() if affordable(points - cost, attributes - 1)}


def attribute_points(hero: Hero) -> int:
    return sum(map(attribute_cost, hero.attributes.values()))


def skill_points(hero: Hero) -> int:
    return sum(hero.skills.values())


def quality_points(hero: Hero, qualities: Mapping[str, Quality]) -> int:
    return sum(qualities[id].cost * level for id, level in hero.qualities.items())


def spells_allowed(hero: Hero) -> int:
    return hero.level("occultism")


def training_cost(hero: Hero, id: str) -> int:
    return (hero.level(id) + 1) * (_ATTRIBUTE_RATE if id in ATTRIBUTES else _SKILL_RATE)


def objections(hero: Hero, type: CharacterType, qualities: Mapping[str, Quality]) -> Iterator[str]:
    attributes, skills = attribute_points(hero), skill_points(hero)
    least = 2 * _ATTRIBUTE_RATE * max(0, attributes - type.attributes)
    least += _SKILL_RATE * max(0, skills - type.skills)
    if least > hero.spent:
        yield (
            f"{attributes} attribute points and {skills} skill points are more than "
            f"the {type.attributes} and {type.skills} of the type {type.name}"
        )
    if (points := quality_points(hero, qualities)) > type.qualities:
        yield f"{points} quality points are more than the {type.qualities} of the type {type.name}"
    skill_limit = SKILL_LIMIT if hero.spent else FIRST_SKILL_LIMIT
    for levels, limit in ((hero.attributes, HUMAN_LIMIT), (hero.skills, skill_limit)):
        yield from (f"{title(id)} is above {limit}" for id in levels if levels[id] > limit)
    if len(hero.spells) > spells_allowed(hero):
        yield "there are more spells than levels of Occultism"
