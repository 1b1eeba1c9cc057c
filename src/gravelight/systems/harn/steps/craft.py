"""The `craft` step."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.engine.run import Run
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.rules import mastery
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.craft import CRAFTSMEN, enhancement
from gravelight.systems.harn.rules.mastery import Attempt, Grade
from gravelight.systems.harn.scores import attempt_at, knows_any
from gravelight.systems.harn.steps.check_base import MasteryCheck, roll
from gravelight.systems.harn.tables import Count, SkillId
from gravelight.systems.harn.world import change, living, put


class CraftStep(MasteryCheck, keyword="craft"):
    is_its_own_reward: ClassVar = True

    craft: SkillId
    materials: Count = 0
    craftsman: Annotated[str, one_of(*CRAFTSMEN)] | None = None
    mends: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        if "craftsman" in raw and "who" in raw:
            message = "the work is a 'craftsman's or a 'who's, not both"
            yield Problem(("who",), message, True, code="conflicting-keys")

    @property
    def title(self) -> str:
        return capitalised(self.craft)

    def can_try(self, run: Run, member: Being, *, on_a_choice: bool) -> bool:
        return knows_any(member, [self.craft])

    def obstacle(self, run: Run) -> str:
        return "" if self.craftsman else super().obstacle(run)

    def forecast(self, run: Run) -> str:
        if self.craftsman:
            return f"{self.title} · the craftsman is {self.craftsman}"
        return super().forecast(run)

    def attempt(self, run: Run, being: Being) -> Attempt:
        return attempt_at(being, self.craft, "sets to work")

    def outcome(self, run: Run) -> str:
        if not self.craftsman:
            return super().outcome(run)
        level = run.roll(CRAFTSMEN[self.craftsman], "The craftsman's mastery")
        attempt = Attempt("", "The craftsman", self.title, level, topic="skill")
        attempt = attempt.eased(self.eased(run, run.actor))
        return self._finish(run, level, mastery.make(run, attempt))

    def play(self, run: Run, being: Being) -> str:
        return self._finish(
            run, being.skills[self.craft], roll(run, self.eased_attempt(run, being))
        )

    def _finish(self, run: Run, level: int, result: Grade) -> Grade:
        tenths = enhancement(level, result)
        change(run, amount=(worth := self.materials * tenths // 10))
        if self.materials:
            made = f"The work is worth {worth}d: {tenths / 10:g} times its materials."
            run.note(made if tenths else "The materials are spoilt.")
        for being in living(run) if self.mends and mastery.succeeds(result) else ():
            for weapon in (each for each in being.weapons if each.broken):
                run.note(f"{being.subject}'s {weapon.name} is mended.", "good")
            whole = tuple(replace(each, broken=False) for each in being.weapons)
            put(run, replace(being, weapons=whole))
        return result
