"""Steps that convince someone of the Unknown, and bring them into S.A.V.E."""

from functools import cache
from typing import ClassVar

from gravelight.core.frozen import replace
from gravelight.core.odds import chance, percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch
from gravelight.systems.chill.people.acquaintance import acquaintance, being, belief, remember
from gravelight.systems.chill.people.step_base import SocialStep
from gravelight.systems.chill.people.tables import PersonId
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people.belief import (
    CONVINCED,
    SHAKEN,
    belief_from,
    believing,
    tell_of_the_unknown,
)
from gravelight.systems.chill.rules.people.state import FRIENDLY

# These two are by belief, from none upward.
_OUTCOMES = (FAILURE, "shaken", "open_minded", "convinced")
BELIEFS = (
    "does not believe a word of it",
    "is shaken, until the morning",
    "keeps an open mind",
    "knows that the Unknown is real",
)


@cache
def _odds(least: int, by_a_convert: bool) -> str:
    def believes(*faces: int) -> bool:
        return belief_from(faces, by_a_convert=by_a_convert) >= least

    return percent(chance(believes, 10, 10, 10))


class ConvinceStep(SocialStep, keyword="convince"):
    has_odds = True
    outcomes = _OUTCOMES
    is_its_own_reward: ClassVar[bool] = True
    chains = (("open_minded", "shaken", FAILURE), ("convinced", "open_minded", "shaken"))
    failures = (FAILURE,)
    decides = ("belief",)

    convince: PersonId
    through: PersonId | None = None
    retry: bool = False

    def run(self, run: Run) -> Branch | None:
        id, person = self.convince, being(run, self.convince)
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        if not self._is_settled(run):
            heard = tell_of_the_unknown(run, person, by_a_convert=bool(self.through))
            remember(run, id, believing(acquaintance(run, id), heard, run.state.clock))
            if not self.retry:
                self.record_answer(run, "told")
        run.note(f"{person.subject} {BELIEFS[belief(run, id)]}.")
        run.mark("sight")
        return self.branch_for(_OUTCOMES[belief(run, id)])

    def _is_settled(self, run: Run) -> bool:
        return belief(run, self.convince) == CONVINCED or bool(self.earlier_answer(run))

    def obstacle(self, run: Run) -> str:
        if self.through and belief(run, self.through) < CONVINCED:
            return f"{being(run, self.through).subject} would have to believe it first"
        return self.party_obstacle(run)

    def forecast(self, run: Run) -> str:
        if self._is_settled(run):
            return f"{being(run, self.convince).subject} {BELIEFS[belief(run, self.convince)]}"
        shaken, convinced = (_odds(each, bool(self.through)) for each in (SHAKEN, CONVINCED))
        return f"The truth · shaken {shaken}, convinced {convinced}"

    def is_final(self, result: str) -> bool:
        return result == FAILURE and not self.retry


class RecruitStep(SocialStep, keyword="recruit"):
    has_odds = True
    outcomes = (SUCCESS, FAILURE)
    is_its_own_reward: ClassVar[bool] = True
    decides = ("recruited",)

    recruit: PersonId

    def run(self, run: Run) -> Branch | None:
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        now = acquaintance(run, self.recruit)
        if not now.recruited:
            run.note(f"{being(run, self.recruit).subject} joins S.A.V.E.", "good")
            remember(run, self.recruit, replace(now, recruited=True, attitude=FRIENDLY))
        return self.branch_for(SUCCESS)

    def obstacle(self, run: Run) -> str:
        if belief(run, self.recruit) < CONVINCED:
            return f"{being(run, self.recruit).subject} does not believe in the Unknown"
        return self.party_obstacle(run)
