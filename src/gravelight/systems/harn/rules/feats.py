"""Climbing, falling, jumping, throwing and hearing."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from gravelight.core.dice import Formula
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules import injury
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.mastery import Grade, make, odds, working_roll

# Feet gained. A critical failure is a fall.
SLOPES: Mapping[str, Mapping[Grade, int]] = {
    "easy": {"CS": 30, "MS": 15, "MF": 0},
    "hard": {"CS": 20, "MS": 10, "MF": -5},
    "very hard": {"CS": 10, "MS": 5, "MF": -10},
}
# These four are in dice of impact.
SURFACES = {"deep water": -3, "shallow water": -2, "soft": -1, "normal": 0, "hard": 1, "rocky": 2}
_GRABBING: Mapping[Grade, int] = {"CF": 0, "MF": 0, "MS": -2, "CS": -3}
_LANDING: Mapping[str, Mapping[Grade, int]] = {
    "acrobatics": {"CF": 1, "MF": 0, "MS": -2, "CS": -3},
    "dodge": {"CF": 2, "MF": 1, "MS": -1, "CS": -2},
}
_HARMLESS, _ROOM_TO_TURN = 5, 15  # feet
# Per cent of the jumper's height. A critical failure is a stumble.
JUMPS: Mapping[str, Mapping[Grade, int]] = {
    "high": {"CS": 100, "MS": 75, "MF": 50},
    "long": {"CS": 300, "MS": 200, "MF": 100},
}
_THROWS: Mapping[Grade, int] = {"CS": 4, "MS": 3, "MF": 2}  # a critical failure is a fumble
SOUNDS = {"softer": 2, "soft": 3, "medium": 4, "loud": 5, "louder": 6}  # times Hearing


def climbed(height: int, slope: str, result: Grade) -> int:
    return max(0, height + SLOPES[slope][result])


@lru_cache(maxsize=256)
def odds_of_climbing(eml: int, feet: int, slope: str) -> Fraction:
    """Return the odds of reaching the top before a fall, however many tests it takes."""
    # For each height, where the next test leads. Heights are then solved for from the top down.
    leads: dict[int, dict[int, Fraction]] = {height: {} for height in range(0, feet, 5)}
    for height, onward in leads.items():
        for result in SLOPES[slope]:
            to = min(feet, climbed(height, slope, result))
            onward[to] = onward.get(to, Fraction()) + odds(eml)[result]
    for height in reversed(list(leads)):
        onward = leads.pop(height)
        leaves = 1 - onward.pop(height, Fraction())
        onward = {to: chance / leaves for to, chance in onward.items()}
        for other in leads.values():
            if through := other.pop(height, 0):
                for to, chance in onward.items():
                    other[to] = other.get(to, Fraction()) + through * chance
    return onward.get(feet, Fraction())


def fall(referee: Referee, being: Being, feet: int, onto: str, *, handholds: bool) -> Being:
    """Play a fall. With handholds they grab for one; in a clear fall they try to land well."""
    if feet <= _HARMLESS:
        referee.note(f"{being.subject} drops to the ground, unhurt.")
        return being
    referee.note(f"{being.subject} falls {feet} feet.", "bad")
    dice = -(-feet // 10) + SURFACES[onto]
    if handholds:
        result = make(referee, being.trying("dexterity", 5, "grabs for a hold", physical=True))
        dice += _GRABBING[result]
        if result == "CF":
            being = _wrench(referee, being)
    elif feet >= _ROOM_TO_TURN:
        skill = max(_LANDING, key=lambda each: _expected_saving(being, each))
        attempt = being.using(skill, "tries to land well")
        dice += _LANDING[skill][make(referee, attempt)]
        being = being.after(attempt)
    if dice <= 0:
        referee.note(f"{being.subject} lands unhurt.", "good")
        return being
    return injury.strike(referee, being, injury.Blow(dice, "blunt"))[0]


def _expected_saving(being: Being, skill: str) -> Fraction:
    chances = odds(being.using(skill).eml)
    return -sum((chances[result] * dice for result, dice in _LANDING[skill].items()), Fraction())


def _wrench(referee: Referee, being: Being) -> Being:
    arms = (("left",), ("right",), ("left", "right"))
    for side in arms[working_roll(referee, Formula(1, 3), "Left arm, right or both") - 1]:
        being = injury.minor_injury(referee, being, "shoulder", side, f"wrenches the {side} arm")
    return being


def jumped(being: Being, kind: str, result: Grade) -> int:
    """Return the length or height of a jump, in inches."""
    return being.height * JUMPS[kind].get(result, 0) // 100


def thrown(being: Being, result: Grade) -> int:
    """Return the distance of a throw, in feet."""
    return being.skills["throwing"] * _THROWS.get(result, 0)
