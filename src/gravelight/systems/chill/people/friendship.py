"""The `befriend` step."""

from typing import ClassVar

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch
from gravelight.systems.chill.people.acquaintance import acquaintance, being, remember
from gravelight.systems.chill.people.appeals import AppealStep
from gravelight.systems.chill.people.tables import PersonId
from gravelight.systems.chill.rules.beings import Envoy, Friend
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people import direct, keys
from gravelight.systems.chill.rules.people.direct import Approach
from gravelight.systems.chill.rules.people.state import FRIENDLY
from gravelight.systems.chill.world import put, world


class BefriendStep(AppealStep, keyword="befriend"):
    outcomes = (SUCCESS, FAILURE)
    is_its_own_reward: ClassVar[bool] = True
    failures = (FAILURE,)
    decides = ("friend", "actor.friend")

    befriend: PersonId

    @property
    def tactic(self) -> Approach:
        return direct.BEFRIEND

    def run(self, run: Run) -> Branch | None:
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        appeal = self.chosen(run, self.best(run))
        envoy, person = appeal.envoy, appeal.listener
        remember(run, person.id, appeal.known)
        if appeal.roll(run, keys.FRIENDSHIP) != "C":
            put(run, replace(envoy, rebuffed_by=(*envoy.rebuffed_by, person.name)))
            return self.branch_for(FAILURE)
        put(run, replace(envoy, friends=(*envoy.friends, Friend(person.id, person.name))))
        run.note(f"{person.subject} is {envoy.short_name}'s friend for life.", "good")
        return self.branch_for(SUCCESS)

    def can_speak(self, run: Run, envoy: Envoy) -> bool:
        return not self._why_not(run, envoy)

    def why_no_one(self, run: Run) -> str:
        reasons = (self._why_not(run, envoy) for envoy in world(run).party if envoy.able)
        return "; ".join(dict.fromkeys(filter(None, reasons))) or super().why_no_one(run)

    def _why_not(self, run: Run, envoy: Envoy) -> str:
        person = being(run, self.befriend)
        if direct.is_friend(envoy, person):
            return f"{envoy.subject} is a friend already"
        if acquaintance(run, person.id).attitude != FRIENDLY:
            return f"{person.subject} is not friendly enough"
        if person.name in envoy.rebuffed_by:
            return f"{envoy.subject} has tried"
        return "" if direct.has_room_for_a_friend(envoy) else f"{envoy.subject} has friends enough"

    def is_final(self, result: str) -> bool:
        return result == FAILURE
