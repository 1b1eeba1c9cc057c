"""Whether a scene goes as expected. Tension builds while scenes do, and falls at an upset."""

from typing import Literal

from gravelight.core.dice import Formula
from gravelight.core.referee import Referee

TENSIONS = {1: "calm", 2: "uneasy", 3: "tense", 4: "fraught", 5: "dire"}
FIRST_TENSION = 2

Opening = Literal["expected", "altered", "interrupted"]

_ALTERED_FROM, _INTERRUPTED_FROM = 10, 12  # on a d10 plus the tension
_CHANGE_IN_TENSION: dict[Opening, int] = {"expected": 1, "altered": 0, "interrupted": -2}


def roll_opening(referee: Referee, tension: int) -> Opening:
    purpose = f"Scene (altered on {_ALTERED_FROM}, interrupted on {_INTERRUPTED_FROM})"
    total = referee.roll(Formula(1, 10, plus=tension), purpose)
    referee.mark("working")
    if total >= _INTERRUPTED_FROM:
        return "interrupted"
    return "altered" if total >= _ALTERED_FROM else "expected"


def tension_after(opening: Opening, tension: int) -> int:
    return max(min(TENSIONS), min(max(TENSIONS), tension + _CHANGE_IN_TENSION[opening]))
