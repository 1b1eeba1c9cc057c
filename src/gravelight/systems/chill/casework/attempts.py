"""An envoy's attempt at a skill, and the record of their last try at each thing."""

from typing import cast

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill.facts.casebook import casebook, change_casebook
from gravelight.systems.chill.rules.beings import Envoy, ranks_in
from gravelight.systems.chill.rules.casework.methods import Method
from gravelight.systems.chill.rules.casework.state import Try
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.scores import Rating, attempt_at, best_rating, untrained_rating


def rating_in(envoy: Envoy, skill: str) -> Rating:
    return cast(Rating, best_rating(envoy, [skill]) or untrained_rating(envoy, [skill]))


def attempt_by(run: Run, method: Method, envoy: Envoy, rating: Rating, modifier: int) -> Attempt:
    """Build the attempt. A secret one names the skill in its heading, as only that is shown."""
    attempt = attempt_at(run, envoy, rating, modifier, secret=method.secret)
    return (
        replace(attempt, what=f"{envoy.subject} tries {rating.name}") if method.secret else attempt
    )


def _try_key(method: Method, who: str, skill: str, thing: str) -> str:
    return f"{who} {method.step} {skill} {'' if method.limit == 'daily' else thing}"


def last_try(run: Run, method: Method, who: str, skill: str, thing: str = "") -> Try | None:
    return casebook(run).tries.get(_try_key(method, who, skill, thing))


def keep_try(
    run: Run, method: Method, envoy: Envoy, skill: str, thing: str = "", *, result: str, at: int
) -> None:
    tried = Try(at, result != FAILURE, ranks_in(envoy, skill))
    change_casebook(
        run, tries={**casebook(run).tries, _try_key(method, envoy.id, skill, thing): tried}
    )
