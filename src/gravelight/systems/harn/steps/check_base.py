"""The base of the steps that make a test."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Next, Possible
from gravelight.engine.steps.check_base import CheckBase
from gravelight.systems.harn.rules import mastery
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.mastery import GRADES, Attempt, Grade
from gravelight.systems.harn.world import member, put

PLAIN = ("success", "failure")
GRADED = (*PLAIN, *GRADES)


def roll(run: Run, attempt: Attempt) -> Grade:
    being = member(run, attempt.who)
    if being.blessing:
        put(run, being.after(attempt))
    return mastery.make(run, attempt)


class MasteryCheck(CheckBase):
    """A step that makes a test. A subclass gives `attempt`, and `play` if more comes of it."""

    outcomes: ClassVar[tuple[str, ...]] = GRADED
    fallbacks: ClassVar = {"CS": "success", "MS": "success", "MF": "failure", "CF": "failure"}

    def attempt(self, run: Run, being: Being) -> Attempt:
        raise NotImplementedError

    def eased_attempt(self, run: Run, being: Being) -> Attempt:
        return self.attempt(run, member(run, being.id)).eased(self.eased(run, being))

    def winning(self, run: Run, being: Being) -> Sequence[Grade]:
        return ("MS", "CS")

    def chance(self, run: Run, member: Being) -> Fraction:
        return mastery.odds_of(self.eased_attempt(run, member).eml, self.winning(run, member))

    def play(self, run: Run, being: Being) -> str:
        """Make one character's test, and return its outcome."""
        return roll(run, self.eased_attempt(run, being))

    def run(self, run: Run) -> Next:
        return self.branch_for(self.outcome(run))

    def outcome(self, run: Run) -> str:
        """Have everyone who tries roll, and return the best outcome."""
        results = [(self.play(run, member(run, each.id)), each.id) for each in self.rollers(run)]
        if not results:
            return "failure"
        outcome, id = max(results, key=lambda result: self._rank(result[0]))
        run.update(actor=id)
        return outcome

    def _rank(self, outcome: str) -> tuple[bool, int]:
        grade = GRADES.index(outcome) if outcome in GRADES else int(outcome not in self.fallbacks)
        return "success" in self.stand_ins(outcome), grade

    def stand_ins(self, outcome: str) -> Sequence[str]:
        """List what serves: a critical falls to its marginal, and that to the plain word."""
        marginal = {"CS": ["MS"], "CF": ["MF"], "success": ["MS"], "failure": ["MF"]}
        plain = [self.fallbacks[outcome]] if outcome in self.fallbacks else []
        return outcome, *marginal.get(outcome, ()), *plain

    def possibilities(self) -> Sequence[Possible]:
        found: dict[tuple[Branch | None, bool], Possible] = {}
        graded = "CS" in self.outcomes  # then a success is always one of its two kinds
        for outcome in (each for each in self.outcomes if not (graded and each == "success")):
            branch = self.branch_for(outcome)
            failure = "failure" in self.stand_ins(outcome)
            title = f"{self.title} test: {outcome}"
            found.setdefault((branch, failure), Possible(title, branch, failure=failure))
        return list(found.values())
