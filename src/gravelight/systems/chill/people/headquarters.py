"""Steps for what S.A.V.E. gives its envoys, and what it asks of them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Next, Who
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, Span, in_words
from gravelight.story.validation.fields import Number, TimeSpan, one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.people.acquaintance import (
    acquaintance,
    change_society,
    remember,
    society,
)
from gravelight.systems.chill.people.step_base import SocialStep
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people import law
from gravelight.systems.chill.timekeeping import pass_days
from gravelight.systems.chill.world import envoys_meant, put, world

MONEY, CONTACTS = "money", "contacts"
WARNED, DISMISSED = "warned", "dismissed"
# Headquarters answers only by post; the nearest envoys see to the rest.
_DAYS = {"information": 3, CONTACTS: 3, "equipment": 1, MONEY: 1}
_RULES = {
    "secrecy": "to keep the Society secret",
    "ethics": "to do no wrong in its name",
    "reporting": "to report all that is learnt of the Unknown",
    "duty": "to answer its call",
}


def funds_left(run: Run) -> int:
    return law.EMERGENCY_FUNDS - society(run).drawn


class AidStep(SocialStep, keyword="aid"):
    has_odds = True
    may_revive = True
    outcomes = (SUCCESS, FAILURE)
    decides = ("aid.funds",)

    aid: Annotated[str, one_of(*_DAYS)]
    sum: Number | None = None
    delay: TimeSpan | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        is_money, amount = loose(str(raw["aid"])) == MONEY, raw.get("sum")
        if is_money and amount is None:
            yield Problem(("aid",), "a call for money needs its 'sum'", code="missing-key")
        elif amount is not None and not is_money:
            message = "only a call for money has a 'sum'"
            yield Problem(("sum",), message, at_key=True, code="conflicting-keys")
        elif isinstance(amount, int) and amount > law.EMERGENCY_FUNDS:
            message = f"S.A.V.E. sends {law.EMERGENCY_FUNDS:,} at most"
            yield Problem(("sum",), message, code="bad-value")

    def run(self, run: Run) -> Next:
        if run.frame.progress is None:
            if reason := self._refusal(run):
                run.note(f"{reason}.", "bad")
                return self.branch_for(FAILURE)
            change_society(run, drawn=society(run).drawn + self._amount(run))
        if waiting := wait(run, self.duration(), pass_days):
            return waiting
        run.note(f"S.A.V.E. sends {self._sent(run)}.", "good")
        return self.branch_for(SUCCESS)

    def _sent(self, run: Run) -> str:
        if self.aid != CONTACTS:
            return f"the {self.aid}"
        people = run.adventure.system_tables["people"]
        nearby = [id for id, table in people.items() if table.envoy]
        for id in nearby:
            remember(run, id, acquaintance(run, id))  # which puts them in the journal
        names = listed([people[id].name for id in nearby])
        return f"word of its own people here: {names}" if nearby else "word that it has no one here"

    def _amount(self, run: Run) -> int:
        return max(0, self.sum.evaluate(run)) if self.sum else 0

    def _refusal(self, run: Run) -> str:
        if all(envoy.dismissed for envoy in world(run).party if envoy.alive):
            return "S.A.V.E. does not answer those whom it has dismissed"
        if self._amount(run) > funds_left(run):
            return f"S.A.V.E. can spare only {funds_left(run):,} more"
        return ""

    def forecast(self, run: Run) -> str:
        return (
            self._refusal(run) or f"S.A.V.E. · {in_words(self.duration().length(run.state.clock))}"
        )

    def duration(self) -> Span:
        return self.delay or Span(_DAYS[self.aid] * DAY)

    @property
    def is_its_own_reward(self) -> bool:
        return self.aid == CONTACTS


class BreachStep(SocialStep, keyword="breach"):
    outcomes = (WARNED, DISMISSED)
    chains = ((DISMISSED, WARNED),)
    decides = ("party.dismissed", "actor.dismissed")

    breach: Annotated[str, one_of(*_RULES)]
    who: Who = "actor"
    grave: bool = False

    def run(self, run: Run) -> Branch | None:
        culprits = envoys_meant(run, self.who, "Who answers for it?")
        judged = [law.disciplined(envoy, grave=self.grave) for envoy in culprits]
        for before, envoy in zip(culprits, judged, strict=True):
            put(run, envoy)
            if not before.dismissed:
                fate = "is dismissed from S.A.V.E." if envoy.dismissed else "is warned, this once."
                run.note(f"{envoy.subject} swore {_RULES[self.breach]}, and {fate}", "bad")
        if not judged:
            return None
        return self.branch_for(DISMISSED if any(envoy.dismissed for envoy in judged) else WARNED)

    @property
    def results(self) -> Sequence[str]:
        return (DISMISSED,) if self.grave else self.outcomes
