"""Insight Points: the author's awards, and paying out at an ending."""

from typing import Annotated

from pydantic import AfterValidator, Field

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.engine.people.companions import guests
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Who
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Prose
from gravelight.systems.chill.rules import insight
from gravelight.systems.chill.rules.careers.training import BONUS_STEP, MOST_BONUS
from gravelight.systems.chill.world import change, envoys_meant, put, world

_MOST_AWARDED = 100_000


def _by_fives(points: int) -> int:
    if points % BONUS_STEP or not 0 < points <= MOST_BONUS:
        raise Invalid("bad-value", f"a bonus is a multiple of {BONUS_STEP}, up to {MOST_BONUS}")
    return points


class InsightStep(Action, keyword="insight"):
    only_tells = True

    insight: Annotated[int, AfterValidator(_by_fives)]
    earned_by: Prose | None = None
    who: Who = "actor"

    def run(self, run: Run) -> None:
        why = f" for {self.earned_by.line(run)}" if self.earned_by else ""
        who = "lead" if self.who == "actor" and run.actor.id in guests(run) else self.who
        for envoy in envoys_meant(run, who, "Who has earned it?"):
            points = min(self.insight, MOST_BONUS - envoy.bonus)
            if points and envoy.id not in guests(run):
                put(run, replace(envoy, bonus=envoy.bonus + points))
                run.note(f"{envoy.subject} earns {points} bonus Insight Points{why}.", "good")
                run.mark("item", envoy.short_name, "earns", what=f"{points} Insight{why}")


class AwardStep(Action, keyword="award"):
    only_tells = True

    award: Annotated[int, Field(ge=1, le=_MOST_AWARDED)]
    earned_by: Prose

    def run(self, run: Run) -> None:
        award = insight.Award(capitalised(self.earned_by.line(run)), self.award)
        change(run, awards=(*world(run).awards, award))


def pay(run: Run) -> None:
    party, awards = world(run).party, world(run).awards
    survivors = [envoy for envoy in party if envoy.alive and envoy.id not in guests(run)]
    if not survivors or not (awards or any(envoy.bonus for envoy in survivors)):
        return
    total, each = insight.share(awards, 1), insight.share(awards, len(survivors))
    for award in awards:
        run.note(f"{award.reason}: {award.points:,}")
        run.mark("working")
    if awards:
        shared = f", shared by {len(survivors)}: {each:,} each" if len(survivors) > 1 else ""
        run.note(f"Insight Points: {total:,}{shared}.", "good")
    for envoy in survivors:
        if envoy.bonus:
            run.note(f"Bonus Insight Points for {envoy.short_name}: {envoy.bonus}.", "good")
            run.mark("item", envoy.short_name, "bonus", what=str(envoy.bonus))
    earned = {envoy.id: each + envoy.bonus for envoy in survivors}
    paid = (replace(e, insight=e.insight + earned.get(e.id, 0), bonus=0) for e in party)
    change(run, party=tuple(paid))
