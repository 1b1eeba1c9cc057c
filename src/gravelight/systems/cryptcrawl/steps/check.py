"""The `check` step: a contest against the game master."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from gravelight.core.grammar import capitalised
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible
from gravelight.engine.steps.check_base import CheckBase
from gravelight.systems.cryptcrawl import attempts
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.fight.spec import Difficulty
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.tables import DeedId
from gravelight.systems.cryptcrawl.world import change, world

_WORST_FIRST = ("mishap", "failure", "success", "streak")


class CheckStep(CheckBase, keyword="check"):
    outcomes = ("success", "failure", "streak", "mishap")
    fallbacks: ClassVar = {"streak": "success", "mishap": "failure"}

    check: DeedId
    difficulty: Difficulty = 0

    @property
    def title(self) -> str:
        return capitalised(self.check.replace("-", " "))

    def chance(self, run: Run, member: Warrior) -> Fraction:
        return attempts.chance(member, self.check, self.difficulty, self.eased(run, member))

    def tried_by(self, run: Run, member: Warrior) -> str:
        deed = catalog_of(run.adventure).deeds[self.check]
        card = attempts.best_card(member, self.check)
        return f"{deed} + {card}" if card else deed

    def run(self, run: Run) -> Branch | None:
        tries = [(self._try(run, each), each) for each in self.rollers(run)]
        if not tries:
            return self.first_listed("failure")
        failed = [each for each in tries if each[0] in ("mishap", "failure")]
        # The best result counts; but if all fail, a Terrible Two among them has its way.
        pick = min if len(failed) == len(tries) else max
        outcome, actor = pick(tries, key=lambda each: _WORST_FIRST.index(each[0]))
        run.update(actor=actor.id)
        for result, warrior in failed:
            is_told = outcome == "mishap" and warrior is actor and "mishap" in self.branches()
            if result == "mishap" and not is_told:
                run.note(f"{warrior.short_name} is rattled: the next fight is a surprise.", "bad")
                change(run, off_guard=tuple(dict.fromkeys((*world(run).off_guard, warrior.id))))
        return self.branch_for(outcome)

    def _try(self, run: Run, warrior: Warrior) -> str:
        modifier = self.eased(run, warrior)
        result = attempts.attempt(run, warrior, self.check, self.difficulty, modifier)
        return attempts.outcome(result)

    def possibilities(self) -> Sequence[Possible]:
        return [
            Possible(
                f"{self.title} check: {outcome}",
                self.branch_for(outcome),
                failure=outcome in ("failure", "mishap"),
            )
            for outcome in self.outcomes
            if outcome in ("success", "failure") or outcome in self.branches()
        ]
