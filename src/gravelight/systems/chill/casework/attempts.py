"""An envoy's attempt at a skill, and the record of their last try at each thing."""

from typing import cast

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.systems.chill.facts.casebook import book, enter
from gravelight.systems.chill.rules.beings import Envoy, ranks_in
from gravelight.systems.chill.rules.casework.methods import Method
from gravelight.systems.chill.rules.casework.state import Try
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.scores import Talent, attempt_at, best_talent, untrained_talent


def talent_in(envoy: Envoy, skill: str) -> Talent:
    return cast(Talent, best_talent(envoy, [skill]) or untrained_talent(envoy, [skill]))


def attempt_by(run: Run, method: Method, envoy: Envoy, talent: Talent, modifier: int) -> Attempt:
    """Build the attempt. A secret one names the skill in its heading, as only that is shown."""
    attempt = attempt_at(run, envoy, talent, modifier, secret=method.secret)
    return (
        replace(attempt, what=f"{envoy.subject} tries {talent.name}") if method.secret else attempt
    )


def _mark(method: Method, who: str, skill: str, thing: str) -> str:
    return f"{who} {method.step} {skill} {'' if method.limit == 'daily' else thing}"


def last_try(run: Run, method: Method, who: str, skill: str, thing: str = "") -> Try | None:
    return book(run).tries.get(_mark(method, who, skill, thing))


def keep_try(
    run: Run, method: Method, envoy: Envoy, skill: str, thing: str = "", *, result: str, at: int
) -> None:
    tried = Try(at, result != FAILURE, ranks_in(envoy, skill))
    enter(run, tries={**book(run).tries, _mark(method, envoy.id, skill, thing): tried})
