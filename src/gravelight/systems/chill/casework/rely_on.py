"""The `rely_on` and `discard` steps, which test and drop what a skill has made."""

from collections.abc import Sequence

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Possible, WithOutcomes
from gravelight.story.validation.fields import Number, OneOrMore
from gravelight.systems.chill import fitness
from gravelight.systems.chill.casework.attempts import attempt_by, rating_in
from gravelight.systems.chill.casework.practical_skills import IMPERSONATIONS
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.facts.casebook import drop_work, keep_work, works_on
from gravelight.systems.chill.facts.tables import SubjectId, subjects
from gravelight.systems.chill.rules.casework import deception
from gravelight.systems.chill.rules.casework.state import Work
from gravelight.systems.chill.rules.checks import SKILL_COLUMN
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.scores import roll_for
from gravelight.systems.chill.world import envoy_named

AVERAGE_PERCEPTION = 50


class RelyOnStep(WithOutcomes, keyword="rely_on"):
    outcomes = (SUCCESS, FAILURE)

    rely_on: SubjectId
    observer: Number | None = None
    talk: bool = False
    expert: Number | None = None

    def run(self, run: Run) -> Branch | None:
        works = works_on(run, self.rely_on)
        holding = [each for each in works if each.holds(run.state.clock)]
        if not holding:
            trouble = self._worn_out(works)
        elif guise := [each for each in holding if each.skill in IMPERSONATIONS]:
            trouble = self._unmasked(run, guise)
        else:
            trouble = self._found_wanting(run, holding[-1])
        title = subjects(run)[self.rely_on].title
        run.note(f"{title}: {trouble or 'it holds'}.", "bad" if trouble else "good")
        if trouble and holding:
            drop_work(run, *works_on(run, self.rely_on))
        return self.first_listed(FAILURE if trouble else SUCCESS)

    def possibilities(self) -> Sequence[Possible]:
        return (
            Possible(f"{self.rely_on} holds", self.first_listed(SUCCESS)),
            Possible(f"{self.rely_on} does not hold", self.first_listed(FAILURE), failure=True),
        )

    def _worn_out(self, works: Sequence[Work]) -> str:
        mended = any(each.skill == "mechanics" for each in works)
        return "it has given out" if mended else "there is nothing to rely on"

    def _found_wanting(self, run: Run, work: Work) -> str:
        if work.count:
            keep_work(run, replace(work, count=work.count - 1))
        if work.skill != "forgery":
            return ""
        caught = self._is_seen_through(run, work)
        caught = caught or bool(
            self.expert and deception.is_detected(run, self.expert.evaluate(run))
        )
        return "it is known for a forgery" if caught else ""

    def _unmasked(self, run: Run, guise: Sequence[Work]) -> str:
        latest = guise[-1]
        wearer = envoy_named(run, latest.who)
        if not wearer.able:
            return f"{wearer.short_name} is in no state to keep it up"
        run.update(actor=wearer.id)
        own = {each.skill: each for each in guise if each.who == wearer.id}
        talks = self.talk and not fitness.obstacle(run, wearer, ["speech"])
        if "disguise" in own and not talks:
            own.pop("acting", None)
        elif "acting" not in own:
            if not wearer.skill("acting"):
                return f"{wearer.short_name} looks the part, but cannot play it"
            own["acting"] = _roll_again(run, replace(latest, skill="acting", modifier=0))
        for work in own.values():
            is_stale = run.state.clock - work.at >= deception.KEPT_UP_FOR
            if self._is_seen_through(run, _roll_again(run, work) if is_stale else work):
                return f"{wearer.short_name} is seen through"
        return ""

    def _is_seen_through(self, run: Run, work: Work) -> bool:
        perception = self.observer.evaluate(run) if self.observer else AVERAGE_PERCEPTION
        return deception.is_seen_through(
            run, methods_of("use")[work.skill], work.result, perception
        )


def _roll_again(run: Run, work: Work) -> Work:
    envoy, method = envoy_named(run, work.who), methods_of("use")[work.skill]
    rating = rating_in(envoy, work.skill)
    attempt = attempt_by(run, method, envoy, rating, work.modifier)
    check = roll_for(run, rating, attempt, SKILL_COLUMN, method.key)
    keep_work(run, work := replace(work, result=check.result.rstrip("K"), at=run.state.clock))
    return work


class DiscardStep(Action, keyword="discard"):
    only_tells = True

    discard: OneOrMore[SubjectId]

    def run(self, run: Run) -> None:
        drop_work(run, *(work for id in self.discard for work in works_on(run, id)))
