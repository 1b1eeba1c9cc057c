"""The rolls and limits of a new envoy."""

from gravelight.core.dice import D10, Formula
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Rank

LOWEST, HIGHEST = 26, 80
YOUNGEST, OLDEST = 12, 90
HIGHEST_FIRST_RANK: Rank = "teacher"

_SCORE = Formula(3, 10, times=2, plus=20)
_SKILL_POINTS = (2, 2, 2, 3, 3, 3, 4, 4, 4, 5)


def roll_scores(referee: Referee) -> list[int]:
    return [referee.roll(_SCORE, f"Roll {number + 1}") for number in range(len(ABBREVIATIONS))]


def roll_skill_points(referee: Referee) -> int:
    points = _SKILL_POINTS[referee.roll(D10, "The roll for skill points") - 1]
    referee.note(f"That is {points} skill points.", "good")
    return points
