"""Explosives."""

from gravelight.core.dice import D10, D100
from gravelight.core.referee import Referee

OVERCHARGED = 150  # feet
ROUNDS_TO_MAKE_SAFE = 2


def misfires(referee: Referee) -> bool:
    """Roll whether a failed charge is a misfire. If not, it was far too big."""
    return referee.roll(D100, "What went wrong: up to 50, a misfire") <= 50


def goes_off(referee: Referee) -> bool:
    """Roll whether a misfired charge goes off this round."""
    return referee.roll(D10, "Whether the charge goes off", secret=True) == 1
