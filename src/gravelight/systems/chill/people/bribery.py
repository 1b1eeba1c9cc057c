"""The `bribe` step."""

from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch
from gravelight.story.validation.fields import Number
from gravelight.systems.chill.people.acquaintance import bribe_for, remember
from gravelight.systems.chill.people.step_base import SocialStep
from gravelight.systems.chill.people.tables import PersonId
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.people.bribes import OUTRAGED, TAKEN, Bribe


def odds_of(bribe: Bribe) -> str:
    odds = "too little" if bribe.amount < bribe.price else percent(bribe.odds)
    outrage = f", outrage {percent(bribe.odds_of_outrage)}" if bribe.odds < 1 else ""
    return f"Bribe of {bribe.amount:,} · {odds}{outrage}"


def offer(run: Run, bribe: Bribe) -> str:
    result, known = bribe.offer(run)
    remember(run, bribe.person.id, known)
    return result


class BribeStep(SocialStep, keyword="bribe"):
    has_odds = True
    outcomes = (TAKEN, FAILURE, OUTRAGED)
    chains = ((OUTRAGED, FAILURE),)
    failures = (FAILURE, OUTRAGED)

    bribe: PersonId
    sum: Number

    def run(self, run: Run) -> Branch | None:
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        return self.branch_for(offer(run, self._bribe(run)))

    def obstacle(self, run: Run) -> str:
        return self.party_obstacle(run)

    def forecast(self, run: Run) -> str:
        return odds_of(self._bribe(run))

    def _bribe(self, run: Run) -> Bribe:
        return bribe_for(run, self.bribe, max(0, self.sum.evaluate(run)))

    def is_final(self, result: str) -> bool:
        return result != TAKEN  # an honest person stays so
