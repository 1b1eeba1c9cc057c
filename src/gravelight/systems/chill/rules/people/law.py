"""Trials, and the Society's own discipline."""

from collections.abc import Sequence

from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.beings import Envoy, skilled
from gravelight.systems.chill.rules.checks import Attempt, nonzero
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.people import keys

EMERGENCY_FUNDS = 10_000
_A_WITNESS = 10
_WITNESSES = {FAILURE: 0, "S": 1, "L": 1, "M": 2, "H": 3, "C": 4}


def find_witnesses(referee: Referee, searchers: Sequence[Envoy], most: int) -> int:
    found = 0
    for envoy in searchers:
        ways = (skilled(envoy, id, "looks for witnesses") for id in ("investigation", "journalism"))
        attempt = max(filter(None, ways), key=lambda each: each.score, default=None)
        if attempt and found < most:
            result = checks.graded(referee, attempt, checks.SKILL_COLUMN, keys.WITNESSES)
            found += _WITNESSES[result]
    if found > most:
        referee.note(f"Only {most} could have seen anything.")
    return min(found, most)


def is_acquitted(referee: Referee, envoy: Envoy, witnesses: int) -> bool:
    name = "a witness" if witnesses == 1 else f"{witnesses} witnesses"
    defence = nonzero(Modifier(name, _A_WITNESS * witnesses, "witnesses"))
    attempt = envoy.attempt("luck", "stands trial", *defence)
    return checks.general(referee, attempt, "not guilty", "guilty")


def best_plea(party: Sequence[Envoy]) -> Attempt | None:
    pleas = (skilled(each, "modeling", "pleads with the court") for each in party if each.able)
    return max(filter(None, pleas), key=lambda each: each.score, default=None)


def disciplined(envoy: Envoy, *, grave: bool) -> Envoy:
    """Punish a breach of the Society's rules: a warning if it is the first and not grave."""
    return replace(envoy, warned=True, dismissed=envoy.dismissed or envoy.warned or grave)
