"""Fear, surprise, and the loss of Willpower."""

from collections import Counter
from collections.abc import Sequence

from gravelight.core.dice import D10, Formula
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, keys
from gravelight.systems.chill.rules.action_table import read, within_table
from gravelight.systems.chill.rules.beings import B, Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Reason
from gravelight.systems.chill.rules.harm import tell_of

_HALF_A_DIE = Formula(1, 10, divisor=2)
_LOSS = {keys.FAILURE: Formula(2, 10), "S": D10, "L": _HALF_A_DIE, "M": _HALF_A_DIE}
_FLIGHT = (keys.FAILURE, "S", "L")


def fear_column(being: Being, seen: Sequence[Creature], party_size: int) -> tuple[int, str] | None:
    """Return the worst column that the sight calls for, and why; None if it needs no check."""
    met, beaten = (being.met, being.beaten) if isinstance(being, Envoy) else ((), ())
    numbers = Counter(creature.kind for creature in seen)
    columns = (
        shifted_column(each.fear, numbers[each.kind], party_size, met_before=each.kind in met)
        for each in seen
        if each.fear and each.kind not in beaten
    )
    return max(columns, default=None)


def shifted_column(
    fear: int, number: int, party_size: int, *, met_before: bool = False
) -> tuple[int, str]:
    crowd = max(0, number // party_size - 1)
    why = (f" +{crowd} for numbers" if crowd else "") + (" −1 met before" if met_before else "")
    return within_table(fear + crowd - met_before), why and f"Fear {fear}{why}"


def having_met(being: B, seen: Sequence[Creature]) -> B:
    if not isinstance(being, Envoy):
        return being
    return replace(being, met=tuple(dict.fromkeys((*being.met, *(each.kind for each in seen)))))


def fear_check(
    referee: Referee, being: B, column: int, reason: str = "", *, trapped: bool = False
) -> tuple[B, bool]:
    """Roll a fear check. Return the being afterwards, and whether it must flee if it can."""
    attempt = being.attempt("willpower", "faces fear")
    roll = attempt.roll(referee)
    cell = read(attempt.score, roll, column)
    code = cell.degree if cell else keys.FAILURE
    check = attempt.report_cell(roll, column, keys.FEAR, Reason(reason))
    referee.tell(replace(check, tone="bad" if code in _FLIGHT else "good"))
    flight = "cowers" if trapped else "runs"
    how = flight if code in _FLIGHT else "shaken" if code in _LOSS else "holds"
    beats.trial(referee, being, how, "fear")
    if code in _LOSS:
        being = roll_willpower_loss(referee, being, _LOSS[code])
    return being, code in _FLIGHT


def roll_willpower_loss(referee: Referee, being: B, loss: Formula, how: str = "") -> B:
    points = referee.roll(loss, f"{being.subject} loses Willpower", topic="willpower")
    beats.loss(referee, being, "willpower", points, how)
    return lose_willpower(referee, being, points)


def lose_willpower(referee: Referee, being: B, points: int) -> B:
    after = replace(being, willpower=max(0, being.willpower - points))
    if after.willpower == 0 < being.willpower:
        tell_of(referee, being, "has no will left, and can only be led by the hand.")
    elif after.cold_feet and not being.cold_feet:
        news = "has cold feet, and will neither search nor fight until rested."
        tell_of(referee, being, news, "cold-feet")
        beats.injury(referee, being, "too afraid to search or fight until rested")
    return after


def is_surprised(referee: Referee, being: Being, *, hostile: bool = False) -> bool:
    attempt = being.attempt("perception", "checks for surprise", hostile=hostile)
    return not beats.avoids(referee, being, attempt, "surprised", "ready", "surprised")
