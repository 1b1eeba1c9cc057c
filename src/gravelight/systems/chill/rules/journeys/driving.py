"""Vehicles: their speed, who can hold the road, and what an accident does."""

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.abilities import Skill
from gravelight.systems.chill.rules.action_table import LAST_COLUMN, within_table
from gravelight.systems.chill.rules.beings import B, Being
from gravelight.systems.chill.rules.checks import Attempt, Reason, general, specific

STRETCH = 5  # rounds at an unsafe speed for each check
_DRIVING = Skill("driving", "Driving", ("perception", "dexterity"))


def feet_in(rounds: int, mph: int) -> int:
    return rounds * mph * 15 // 2


def capability(driver: Being) -> int:
    return driver.score(_DRIVING).now


def attempt(driver: Being, mph: int) -> Attempt:
    score, what = driver.score(_DRIVING), f"{driver.subject} drives at {mph} mph"
    return Attempt(driver.id, what, _DRIVING.name, score.base, score.modifiers)


def holds_the_road(referee: Referee, driving: Attempt) -> bool:
    return general(referee, driving, "holds the road", "an accident")


def accident_column(mph: int) -> int:
    return within_table(LAST_COLUMN - (mph - 10) // 10)


def accident(referee: Referee, being: B, mph: int) -> B:
    blow = Attempt(being.id, f"The crash throws {being.short_name}", "Danger", 100, hostile=True)
    reason = Reason(f"{mph} mph", f"speed:{mph}")
    cell = specific(referee, blow, accident_column(mph), keys.ARMED, reason)
    assert cell
    return harm.wound(referee, being, harm.WOUND_OF[cell.degree])
