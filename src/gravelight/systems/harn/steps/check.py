"""The `check` and `listen` steps."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.engine.run import Run
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.feats import SOUNDS
from gravelight.systems.harn.rules.mastery import Attempt
from gravelight.systems.harn.scores import best_attempt, knows_any
from gravelight.systems.harn.steps.check_base import MasteryCheck
from gravelight.systems.harn.tables import Checkable
from gravelight.systems.harn.world import living


class CheckStep(MasteryCheck, keyword="check"):
    check: Checkable
    times: Annotated[int, Field(ge=1, le=10)] = 5
    secret: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        names = raw["check"] if isinstance(raw["check"], list) else [raw["check"]]
        if "times" in raw and all(context.names["skills"].find(str(each)) for each in names):
            fault = "'times' multiplies an attribute; for a skill, use 'modifier'"
            yield Problem(("times",), fault, at_key=True, code="conflicting-keys")

    @property
    def title(self) -> str:
        return listed([capitalised(id) for id in self.check], "or")

    def can_try(self, run: Run, member: Being, *, on_a_choice: bool) -> bool:
        return knows_any(member, self.check)

    def why_no_one(self, run: Run) -> str:
        known = any(knows_any(each, self.check) for each in living(run))
        return "" if known else "needs a skill no one has"

    def tried_by(self, run: Run, member: Being) -> str:
        return self.attempt(run, member).against.split()[0]

    def attempt(self, run: Run, being: Being) -> Attempt:
        ids = [id for id in self.check if knows_any(being, [id])]
        return replace(best_attempt(being, ids, times=self.times), secret=self.secret)


class ListenStep(MasteryCheck, keyword="listen"):
    title: ClassVar = "Hearing"

    listen: Annotated[str, one_of(*SOUNDS)]
    secret: bool = False

    def attempt(self, run: Run, being: Being) -> Attempt:
        attempt = being.trying("hearing", SOUNDS[self.listen], "listens", physical=False)
        return replace(attempt, secret=self.secret)
