"""Staying awake."""

from gravelight.core.dice import D10
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import DROWSY_AFTER, Envoy
from gravelight.systems.chill.rules.harm import tell_of
from gravelight.systems.chill.rules.sky import HOUR


def seconds_until_tested(envoy: Envoy) -> int:
    """Return the time to the next check to stay awake: one each hour after the twenty-fourth."""
    return max(DROWSY_AFTER + HOUR - envoy.awake_for, HOUR - envoy.awake_for % HOUR)


def stay_awake(referee: Referee, envoy: Envoy, now: int) -> Envoy:
    if not envoy.conscious or envoy.awake_for <= DROWSY_AFTER or envoy.awake_for % HOUR:
        return envoy
    if beats.unremarked(referee, envoy.attempt("willpower", "fights off sleep"), "awake", "asleep"):
        return envoy
    hours = referee.roll(D10, f"Hours that {envoy.short_name} sleeps", secret=True)
    tell_of(referee, envoy, "nods off.")
    beats.trial(referee, envoy, "nods_off")
    return afflict(envoy, "napping", until=now + hours * HOUR)
