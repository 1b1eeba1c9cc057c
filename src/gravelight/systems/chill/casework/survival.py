"""Outdoor Survival: one roll a day, whether the story calls for it or the weather does."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.systems.chill.casework.attempts import attempt_by, keep_try, last_try, rating_in
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.facts.casebook import casebook, change_casebook
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import SKILL_COLUMN
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.sky import DAY
from gravelight.systems.chill.scores import roll_for
from gravelight.systems.chill.world import world

_SKILL = "outdoor-survival"


class Survival(SkillRule):
    needs_no_subject = True

    def finish(self, use: SkillUse) -> str:
        if not use.failed:
            _provide(use.run, use.result.amount, use.run.state.clock)
        return super().finish(use)


def _provide(run: Run, places: int | None, since: int) -> None:
    """Give a day's food and shelter to that many envoys: the unfed first, then the weakest."""
    living = [envoy for envoy in world(run).party if envoy.alive]
    living.sort(key=lambda e: (casebook(run).provided.get(e.id, 0) > since, e.body.stamina))
    served = living[:places]
    change_casebook(
        run, provided={**casebook(run).provided, **{each.id: since + DAY for each in served}}
    )
    names = listed([each.short_name for each in served])
    run.note(f"There is a day's food, water and shelter for {names}.", "good")


def unsheltered(run: Run, since: int, until: int) -> list[Envoy]:
    """List who is exposed in that time, after the best at survival has had the day's roll."""
    party, method = world(run).party, methods_of("use")[_SKILL]
    tries = (last_try(run, method, envoy.id, _SKILL) for envoy in party)
    skilled = [envoy for envoy in party if envoy.able and envoy.skill(_SKILL)]
    if skilled and not any(each and until <= each.at + DAY for each in tries):
        attempts = [(attempt_by(run, method, e, rating_in(e, _SKILL), 0), e) for e in skilled]
        best, envoy = max(attempts, key=lambda pair: pair[0].score)
        best = replace(best, what=f"{envoy.subject} looks for food and shelter")
        check = roll_for(run, rating_in(envoy, _SKILL), best, SKILL_COLUMN, method.key)
        code = check.result.rstrip("K")
        keep_try(run, method, envoy, _SKILL, result=code, at=since)
        if code != FAILURE:
            _provide(run, method.results[code].amount, since)
    return [each for each in party if each.alive and casebook(run).provided.get(each.id, 0) < until]
