"""The `check` step."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import SKILLS
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.scores import Checkable, Rating, attempt_at, roll_for
from gravelight.systems.chill.steps.check_base import ChillCheck
from gravelight.systems.chill.tables import Column, Count


class CheckStep(ChillCheck, keyword="check"):
    outcomes = ("success", "failure", *DEGREES)

    check: Checkable
    column: Column | None = None
    secret: bool = False
    called_shot: bool = False
    pounds: Count = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if raw.get("called_shot") is True and isinstance(raw.get("on"), dict):
            for name in (name for name in raw["on"] if name.upper() in DEGREES[:-1]):
                message = f"a called shot takes a C or fails, so it cannot come to '{name}'"
                yield Problem(("on", name), message, at_key=True, code="unknown-outcome")

    @property
    def tested(self) -> Sequence[str]:
        return self.check

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        if self.pounds and self.pounds > envoy.lift:
            return f"no one can shift {self.pounds:,} pounds"
        return super().bar(run, envoy, id)

    def attempt(self, run: Run, envoy: Envoy, rating: Rating) -> Attempt:
        return attempt_at(run, envoy, rating, self.eased(run, envoy), secret=self.secret)

    def chance(self, run: Run, envoy: Envoy) -> Fraction:
        if not self.called_shot:
            return super().chance(run, envoy)
        rating = self.rating(run, envoy)
        score = self.attempt(run, envoy, rating).score
        return checks.odds_of_a_c(score, self._column(rating)) if rating.trained else Fraction(0)

    def run(self, run: Run) -> Branch | None:
        results = [(self._roll(run, envoy), envoy) for envoy in self.rollers(run)]
        if not results:
            return self.first_listed("failure")
        grade, envoy = max(results, key=lambda result: result[0])
        run.update(actor=envoy.id)
        return self._branch(grade)

    def _branch(self, grade: int) -> Branch | None:
        if not grade:
            return self.first_listed("failure")
        return self.branch_for("C" if self.called_shot else DEGREES[grade - 1])

    def possibilities(self) -> Sequence[Possible]:
        passes = dict.fromkeys(self._branch(grade + 1) for grade in range(len(DEGREES)))
        title = f"{self.title} check"
        return [
            *(
                Possible(f"{title}: {self.branch_title(each.name) if each else 'success'}", each)
                for each in passes
            ),
            Possible(f"{title}: failure", self._branch(0), failure=True),
        ]

    def _roll(self, run: Run, envoy: Envoy) -> int:
        """Roll for one envoy. Return 0 for a failure, and from 1 up for the degrees of success."""
        rating = self.rating(run, envoy)
        attempt = self.attempt(run, envoy, rating)
        if not (self.column or self.called_shot or self.first_listed(*DEGREES)):
            return int(roll_for(run, rating, attempt, None).passed)
        check = roll_for(run, rating, attempt, self._column(rating))
        if self.called_shot and check.passed and check.result[0] != "C":
            if not check.secret:
                run.note("A called shot takes a C.", "bad")
            return 0
        return DEGREES.index(check.result[0]) + 1 if check.passed else 0

    def _column(self, rating: Rating) -> int:
        return self.column or (
            checks.SKILL_COLUMN if rating.id in SKILLS else checks.ABILITY_COLUMN
        )
