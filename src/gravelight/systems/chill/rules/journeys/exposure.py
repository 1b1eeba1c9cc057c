"""Days in the open in bad weather."""

from typing import cast

from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt, graded
from gravelight.systems.chill.rules.table import Degree

_STRIKE, _COLUMN = 99, 5


def suffer(referee: Referee, envoy: Envoy) -> Envoy:
    what = f"Exposure strikes {envoy.short_name}"
    blow = Attempt(envoy.id, what, "Danger", _STRIKE, hostile=True)
    degree = graded(referee, blow, _COLUMN, keys.ARMED)
    if degree == keys.FAILURE:
        return envoy
    return harm.wound(referee, envoy, harm.WOUND_OF[cast(Degree, degree)], bleeds=False)
