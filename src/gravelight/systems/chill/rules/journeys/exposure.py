"""Days in the open in bad weather, and Outdoor Survival against them."""

from collections.abc import Sequence
from typing import cast

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import SKILL_COLUMN, Attempt, graded
from gravelight.systems.chill.rules.journeys.keys import SHELTER
from gravelight.systems.chill.rules.table import Degree

_STRIKE, _COLUMN = 99, 5
_ENOUGH_FOR = {keys.FAILURE: 0, "L": 1, "M": 2, "H": 4, "C": None}


def _survival(envoy: Envoy) -> Attempt | None:
    skill = envoy.skill("outdoor-survival")
    if skill is None or not envoy.able:
        return None
    score, what = envoy.score_in(skill), f"{envoy.subject} looks for food and shelter"
    changes = envoy.hindrances("skill", skill.based_on, score)
    return Attempt(envoy.id, what, skill.name, score, changes)


def find_shelter(referee: Referee, party: Sequence[Envoy]) -> list[Envoy]:
    """The best at it tries, and what is found goes to the weakest."""
    best = max(filter(None, map(_survival, party)), key=lambda each: each.score, default=None)
    if best is None:
        return []
    degree = graded(referee, best, SKILL_COLUMN, SHELTER, "")
    living = [envoy for envoy in party if envoy.alive]
    return sorted(living, key=lambda envoy: envoy.body.stamina)[: _ENOUGH_FOR[degree]]


def suffer(referee: Referee, envoy: Envoy) -> Envoy:
    what = f"Exposure strikes {envoy.short_name}"
    blow = Attempt(envoy.id, what, "Danger", _STRIKE, hostile=True)
    degree = graded(referee, blow, _COLUMN, keys.ARMED, "")
    if degree == keys.FAILURE:
        return envoy
    return harm.wound(referee, envoy, harm.WOUND_OF[cast(Degree, degree)], bleeds=False)
