"""The six direct actions, and parley with a creature."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, ClassVar

from gravelight.core.grammar import capitalised
from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch
from gravelight.story.validation.fields import Number, one_of
from gravelight.story.validation.steps import Step
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.creatures import inherited, raw_creature
from gravelight.systems.chill.fight.spec import FightSpec
from gravelight.systems.chill.people.acquaintance import acquaintance, being, remember, table_of
from gravelight.systems.chill.people.step_base import SpokenStep
from gravelight.systems.chill.people.tables import PersonId
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.people import direct
from gravelight.systems.chill.rules.people.direct import APPROACHES, ATTACKS, Appeal, Approach
from gravelight.systems.chill.scores import authors_modifier
from gravelight.systems.chill.steps.fight import FightStep
from gravelight.systems.chill.tables import CreatureId

UNSURE = "unsure"
_ANSWERS = (SUCCESS, UNSURE, FAILURE, *DEGREES)
_TALKING_DISTANCE = 10  # feet


class AppealStep(SpokenStep):
    modifier: Number | None = None

    @property
    def tactic(self) -> Approach:
        return APPROACHES[self.keyword]

    def appeal(self, run: Run, envoy: Envoy) -> Appeal:
        id, table = self.whose, table_of(run, self.whose)
        amount = self.modifier.evaluate(run.what_if(actor=envoy.id)) if self.modifier else 0
        modifiers = authors_modifier(amount)
        official = bool(table and table.official)
        return Appeal(
            self.tactic, envoy, being(run, id), acquaintance(run, id), official, modifiers
        )

    def best(self, run: Run) -> Appeal:
        def promise(appeal: Appeal) -> tuple[Fraction, bool, int]:
            return appeal.odds(self.tactic.enough), bool(appeal.foregone), appeal.attempt.score

        return max((self.appeal(run, envoy) for envoy in self.speakers(run)), key=promise)

    def chosen(self, run: Run, best: Appeal) -> Appeal:
        def explain(envoy: Envoy) -> str:
            appeal = self.appeal(run, envoy)
            return f"{appeal.attempt.against} {appeal.attempt.score} · {self.odds(appeal)}"

        return self.appeal(run, self.speaker(run, best.envoy, explain))

    def odds(self, appeal: Appeal) -> str:
        return percent(appeal.odds(self.tactic.enough))

    def forecast(self, run: Run) -> str:
        if reason := self.obstacle(run):
            return reason
        best = self.best(run)
        return self.with_odds(run, self.tactic.title, best.envoy, self.odds(best))


class _DirectAction(AppealStep):
    outcomes: ClassVar[tuple[str, ...]] = _ANSWERS
    decides = ("attitude", "felled")

    retry: bool = False

    def earlier_answer(self, run: Run) -> str:
        """Return the earlier answer, unless they have since become a friend or an enemy."""
        answer = super().earlier_answer(run)
        foregone = answer and self.speakers(run) and self.best(run).foregone
        return "" if foregone and self.fails(foregone[0]) != self.fails(answer) else answer

    def run(self, run: Run) -> Branch | None:
        if self.is_barred(run):
            return self.branch_for(FAILURE)
        listener = being(run, self.whose)
        if result := self.earlier_answer(run):
            run.note(f"{listener.subject}'s answer stands.")
            return self.branch_for(result)
        best = self.best(run)
        if foregone := best.foregone:
            result, reason = foregone
            run.update(actor=best.envoy.id)
            run.note(f"{listener.subject} {reason}, and {self.tactic.response(result)}.")
            return self.branch_for(result)
        rolled = self.chosen(run, best).roll(run)
        run.mark("working")
        result = FAILURE if rolled == ATTACKS and ATTACKS not in self.branches() else rolled
        response = f"{listener.short_name} {self.tactic.response(result)}"
        run.note(f"{capitalised(response)}.")
        run.mark("aside", run.actor.short_name, "asks", what=response, ids=(self.tactic.id,))
        if listener.traits.nature == "unknown" and result in self.tactic.enough:
            run.note("Its word is worth nothing, and it has given up nothing that it wants.")
        remember(run, self.whose, direct.afterwards(best.known, self.tactic, rolled))
        if not self.retry and result not in direct.UNDECIDED:
            self.record_answer(run, result)
        return self.branch_for(result)

    def forecast(self, run: Run) -> str:
        listener = being(run, self.whose)
        if result := self.earlier_answer(run):
            return f"Tried already: {listener.short_name} {self.tactic.response(result)}"
        if not self.obstacle(run) and (foregone := self.best(run).foregone):
            result, reason = foregone
            return f"{listener.subject} {reason}: {percent(Fraction(result != FAILURE))}"
        return super().forecast(run)

    def odds(self, appeal: Appeal) -> str:
        """Describe the odds. A lesser degree counts as success if the story treats it as one."""
        on_success, on_failure = self.branch_for(self.tactic.takes), self.branch_for(FAILURE)
        as_good = [each for each in DEGREES if self.branch_for(each) == on_success != on_failure]
        wins, any_degree = appeal.odds({*self.tactic.enough, *as_good}), appeal.odds(DEGREES)
        parts = [percent(wins)]
        if any_degree > wins:
            parts.append(f"unsure {percent(any_degree - wins)}")
        if self.tactic == direct.THREATEN and any_degree < 1:
            parts.append(f"a fight {percent(1 - any_degree)}")
        return ", ".join(parts)

    def stand_ins(self, outcome: str) -> Sequence[str]:
        enough = self.tactic.enough
        if outcome in DEGREES:
            downward = DEGREES[DEGREES.index(outcome) :: -1]
            if outcome not in enough:
                return *downward, *self.stand_ins(UNSURE)
            return *(each for each in downward if each in enough), SUCCESS, *downward
        if outcome == UNSURE:  # a lie that is only doubted has not been found out
            nearest = self.tactic.takes if self.tactic == direct.LIE else FAILURE
            return UNSURE, *self.stand_ins(nearest)
        return {SUCCESS: (SUCCESS, *enough), ATTACKS: (ATTACKS, FAILURE)}.get(outcome, (outcome,))

    @property
    def results(self) -> Sequence[str]:
        worst = {direct.THREATEN: (ATTACKS,), direct.PERSUADE: (FAILURE, ATTACKS)}
        return *reversed(DEGREES), *worst.get(self.tactic, (FAILURE,))

    def fails(self, result: str) -> bool:
        return result not in (*direct.UNDECIDED, *self.tactic.enough)

    def is_final(self, result: str) -> bool:
        return self.fails(result) and not self.retry

    def branches(self) -> Mapping[str, Sequence[Step]]:
        listed = super().branches()
        if self.tactic != direct.THREATEN or ATTACKS in listed:
            return listed
        return {**listed, ATTACKS: (self._brawl, *listed.get(FAILURE, ()))}

    @cached_property
    def _brawl(self) -> Step:
        is_a_person = self.keyword != "parley"  # who does not finish off the fallen
        spec = FightSpec.model_construct(
            foes=[self.whose], distance=_TALKING_DISTANCE, surprise=(), spares=is_a_person
        )
        return FightStep.model_construct(fight=spec)


class RequestStep(_DirectAction, keyword="request"):
    request: PersonId


class FavourStep(_DirectAction, keyword="favour"):
    favour: PersonId


class EnlistStep(_DirectAction, keyword="enlist"):
    enlist: PersonId


class LieStep(_DirectAction, keyword="lie"):
    lie: PersonId


class PersuadeStep(_DirectAction, keyword="persuade"):
    outcomes = (*_ANSWERS, ATTACKS)

    persuade: PersonId


class ThreatenStep(_DirectAction, keyword="threaten"):
    outcomes = (*_ANSWERS, ATTACKS)

    threaten: PersonId


class ParleyStep(_DirectAction, keyword="parley"):
    outcomes = (*_ANSWERS, ATTACKS)

    parley: CreatureId
    approach: Annotated[str, one_of(*APPROACHES)] = direct.PERSUADE.id

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        name = raw["parley"]
        creature = raw_creature(context, name)
        if inherited(creature, "nature") == "animal" or inherited(creature, "mindless"):
            yield Problem(("parley",), f"'{name}' has no mind to parley with", code="bad-value")

    @property
    def tactic(self) -> Approach:
        return APPROACHES[self.approach]
