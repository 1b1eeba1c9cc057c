"""Foraging, finding herbs and fishing: each takes a watch."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from gravelight.core.dice import D100, Formula
from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.mastery import GRADES, Attempt, Grade, working_roll

Yields = Mapping[str, tuple[int, int]]  # by conditions: the die of an MF (0 for none) and of an MS
FORAGING: Yields = {
    "poor": (0, 2),
    "fair": (0, 4),
    "average": (3, 6),
    "good": (4, 8),
    "excellent": (5, 10),
}
FISHING: Yields = {
    "poor": (0, 2),
    "fair": (0, 4),
    "average": (0, 6),
    "good": (0, 8),
    "excellent": (3, 10),
}
RARITIES = {
    "very common": Fraction(5, 4),
    "common": Fraction(1),
    "uncommon": Fraction(3, 4),
    "rare": Fraction(1, 2),
    "very rare": Fraction(1, 4),
}


@frozen
class Fish:
    name: str
    up_to: int  # its last d100 roll
    pounds: Formula


def dice_for(table: Yields, conditions: str, result: Grade) -> Formula | None:
    poor, good = table[conditions]
    count, sides = {"CF": (0, 0), "MF": (1, poor), "MS": (1, good), "CS": (2, good)}[result]
    return Formula(count, sides) if sides else None


def fruitful(table: Yields, conditions: str) -> list[Grade]:
    return [each for each in GRADES if dice_for(table, conditions, each)]


def gather(referee: Referee, table: Yields, conditions: str, result: Grade, what: str) -> int:
    dice = dice_for(table, conditions, result)
    return referee.roll(dice, what) if dice else 0


def for_a_herb(attempt: Attempt, rarity: str) -> Attempt:
    return attempt.plus((rarity, int(attempt.total * RARITIES[rarity]) - attempt.total, "rarity"))


def land_fish(referee: Referee, species: Sequence[Fish]) -> int:
    """Roll a fish's species and return its weight. The table's open 100 is the last species."""
    roll = working_roll(referee, D100, "Species")
    fish = next((each for each in species if roll <= each.up_to), species[-1])
    return working_roll(referee, fish.pounds, f"Pounds of {fish.name}")
