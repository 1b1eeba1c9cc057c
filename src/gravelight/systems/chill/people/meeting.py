"""Steps for first impressions: a minor character's mood, a situation check, a spokesman."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from gravelight.core.frozen import replace
from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Possible
from gravelight.story.validation.fields import one_of
from gravelight.systems.chill import unscripted
from gravelight.systems.chill.people.acquaintance import (
    acquaintance,
    being,
    friends_of,
    remember,
    tell_attitude,
)
from gravelight.systems.chill.people.step_base import SocialStep, SpokenStep
from gravelight.systems.chill.people.tables import ATTITUDES, ROLLED_ATTITUDES, AttitudeId, PersonId
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.beings import Envoy, skilled
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people import attitudes, keys, reactions
from gravelight.systems.chill.rules.people.attitudes import MISLED, OBLIGING, REFUSED, SERVED
from gravelight.systems.chill.rules.people.direct import with_attitude
from gravelight.systems.chill.rules.people.state import FRIENDLY, HOSTILE

UNMOVED = "unmoved"


class MeetStep(SocialStep, keyword="meet"):
    outcomes = attitudes.SERVICES
    chains = ((OBLIGING, SERVED), (MISLED, SERVED))
    failures = (REFUSED,)
    decides = ("attitude", "admires")

    meet: PersonId

    def possibilities(self) -> Sequence[Possible]:
        """An attitude is rolled only once, so a refusal stands until something changes it."""
        found = super().possibilities()
        return [replace(each, final=each.failure, final_for=self.meet) for each in found]

    def run(self, run: Run) -> Branch | None:
        if reason := self.felled_obstacle(run):
            run.note(f"{reason}.")
            return self.branch_for(REFUSED)
        person, now = being(run, self.meet), acquaintance(run, self.meet)
        if not now.attitude:
            now = replace(now, attitude=attitudes.roll_attitude(run, person, ROLLED_ATTITUDES).id)
        else:
            tell_attitude(run, self.meet, now.attitude)
        remember(run, self.meet, now)
        actor = run.actor
        assert isinstance(actor, Envoy)
        if now.attitude == attitudes.FLIRTATIOUS and not now.flirtation and actor.able:
            remember(run, self.meet, now := attitudes.flirt(run, actor, person, now))
        service = attitudes.service(run, person, ATTITUDES[now.attitude], now)
        if run.script.is_free:
            unscripted.tell_of_service(run, person.subject, service)
        return self.branch_for(service)


class AttitudeStep(Action, keyword="attitude"):
    only_tells = True

    attitude: dict[PersonId, AttitudeId]

    def run(self, run: Run) -> None:
        for id, attitude in self.attitude.items():
            remember(run, id, with_attitude(acquaintance(run, id), attitude))


class SituationStep(SocialStep, keyword="situation"):
    outcomes = (UNMOVED, "interested", *DEGREES, FRIENDLY, HOSTILE)
    chains = ((*reversed(DEGREES), "interested"),)

    situation: PersonId
    leans: Annotated[str, one_of(FRIENDLY, HOSTILE)] = ""

    def run(self, run: Run) -> Branch | None:
        id = self.situation
        if self.felled_obstacle(run):
            return self.branch_for(UNMOVED)
        leans = FRIENDLY if friends_of(run, id) else self.leans
        degree, side = reactions.situation(run, being(run, id), leans)
        now = acquaintance(run, id)
        remember(run, id, with_attitude(now, side) if side and side != now.attitude else now)
        return self.first_listed(side) or self.branch_for(degree or UNMOVED)

    @property
    def results(self) -> Sequence[str]:
        sides = (FRIENDLY,) if self.leans == FRIENDLY else (FRIENDLY, HOSTILE)
        return UNMOVED, *DEGREES, *filter(self.first_listed, sides)


class CharmStep(SpokenStep, keyword="charm"):
    """Someone with Modeling speaks for the party."""

    outcomes = (SUCCESS, FAILURE, *DEGREES)
    is_its_own_reward: ClassVar[bool] = True
    chains = ((*reversed(DEGREES), SUCCESS),)
    failures = (FAILURE,)

    charm: PersonId

    def run(self, run: Run) -> Branch | None:
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        if result := self.earlier_answer(run):
            run.note("There is only one first impression.")
            return self.branch_for(result)
        envoy = self.speaker(run, self._best(run), lambda each: self._odds(run, each))
        attempt = self._attempt(run, envoy)
        result = checks.graded(run, attempt, checks.SKILL_COLUMN, keys.SPOKESMAN)
        self.record_answer(run, result)
        if result != FAILURE:
            remember(
                run,
                self.charm,
                replace(acquaintance(run, self.charm), attitude=FRIENDLY, charmed=result),
            )
        return self.branch_for(result)

    def forecast(self, run: Run) -> str:
        if reason := self.obstacle(run):
            return reason
        if self.earlier_answer(run):
            return "Modeling · the impression is made"
        return self.with_odds(run, "Modeling", self._best(run), self._odds(run, self._best(run)))

    def can_speak(self, run: Run, envoy: Envoy) -> bool:
        return bool(envoy.skill("modeling"))

    def why_no_one(self, run: Run) -> str:
        return "It takes someone with Modeling"

    def _attempt(self, run: Run, envoy: Envoy) -> Attempt:
        attempt = skilled(envoy, "modeling", f"charms {being(run, self.charm).short_name}")
        assert attempt
        return attempt

    def _best(self, run: Run) -> Envoy:
        return max(self.speakers(run), key=lambda envoy: self._attempt(run, envoy).score)

    def _odds(self, run: Run, envoy: Envoy) -> str:
        return percent(checks.odds_of_passing(self._attempt(run, envoy).score))

    @property
    def results(self) -> Sequence[str]:
        return *DEGREES, FAILURE

    def is_final(self, result: str) -> bool:
        return result == FAILURE
