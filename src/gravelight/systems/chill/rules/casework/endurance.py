"""What a body can do with no roll: lifting, running and swimming."""

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.action_table import column_for
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.faculties import time_for
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE

RUNNING, SWIMMING = "long-distance-running", "swimming"
UNTRAINED_RUN = 30 * MINUTE
FIRST_MILE = 30 * MINUTE  # at a swimmer's 15 feet a round
REST_BETWEEN = 8 * HOUR


@frozen
class Effort:
    seconds: int  # until they arrive, or can go no further
    arrives: bool
    exhausts: bool  # they must rest before doing it again


def _column(being: Being, skill: str) -> int:
    trained = being.skill(skill)
    return column_for(being.score_in(trained) if trained else being.body.stamina)


def running(being: Being, miles: int, now: int, *, rested: bool) -> Effort:
    """Work out a run. The runner's column is both their miles an hour and their hours."""
    pace = _column(being, RUNNING)
    when_fresh = pace * HOUR if being.skill(RUNNING) else UNTRAINED_RUN
    most = when_fresh if rested else 0
    needed = time_for(being, -(-miles * HOUR // pace), now, moving=True)
    return Effort(min(needed, most), needed <= most, needed >= most > 0)


def swimming(being: Being, miles: int, now: int, *, rested: bool) -> Effort:
    if miles <= 1 or not (rested and being.skill(SWIMMING)):
        return Effort(time_for(being, FIRST_MILE, now, moving=True), miles <= 1, exhausts=False)
    in_a_day = 3 * _column(being, SWIMMING)
    needed = time_for(being, miles * DAY // in_a_day, now, moving=True)
    return Effort(min(DAY, needed), needed <= DAY, exhausts=True)
