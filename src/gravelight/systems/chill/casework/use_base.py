"""What the `use` step asks of each skill."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.validation.fields import Condition, Number, OneOrMore, naming, one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.tasks import TaskStep
from gravelight.systems.chill.facts.casebook import keep_work
from gravelight.systems.chill.facts.tables import Subject, SubjectId, subjects
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.methods import Result
from gravelight.systems.chill.rules.casework.state import Task, Work
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.tables import Count
from gravelight.systems.chill.world import envoy_named

REMEMBER, CALM, CONTACT = "remember", "calm", "contact"  # what hypnosis is to do for a companion
Stakes = Literal[10, 100, 1000]


class UseKeys(TaskStep):
    """The keys of the `use` step, which each skill reads."""

    use: Annotated[str, naming("skills")]
    upon: SubjectId | None = None
    observer: Number | None = None
    washed_out: Condition | None = None
    radius: Count = 10
    standoff: Count = 150
    stakes: Annotated[OneOrMore[Stakes], Field(min_length=1)] = Field(
        default_factory=lambda: list[Stakes]([10])
    )
    purse: str = ""
    suggest: Annotated[str, one_of(REMEMBER, CALM, CONTACT)] = REMEMBER


@dataclass(frozen=True)
class SkillUse:
    run: Run
    step: UseKeys
    task: Task

    @property
    def envoy(self) -> Envoy:
        return envoy_named(self.run, self.task.who)

    @property
    def result(self) -> Result:
        return self.step.result(self.task)

    @property
    def failed(self) -> bool:
        return self.task.result == FAILURE

    @property
    def subject(self) -> Subject:
        return subjects(self.run)[self.step.upon or ""]

    def record_work(self, **details: Any) -> None:
        """Record the work on the step's subject, if it has one."""
        run, task = self.run, self.task
        if self.step.upon:
            work = Work(self.step.upon, task.skill, task.who, task.result, run.state.clock)
            keep_work(run, replace(work, **details))


class SkillRule:
    """One skill's rules under `use`. By default, a success holds from then on."""

    keys: tuple[str, ...] = ()  # of the step, that are for this skill alone
    needs: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()  # beside success, failure and the degrees
    needs_no_subject = False  # so that it does some good with no subject and no `on`

    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        return ()

    def more_time(self, subject: Mapping[str, Any]) -> int:
        """Return the most seconds that it can add to its method's time, given the raw subject."""
        return 0

    def bar(self, run: Run, step: UseKeys, envoy: Envoy) -> str:
        return ""

    def rolls(self, step: UseKeys) -> bool:
        return True

    def begin(self, use: SkillUse) -> Task:
        return use.task

    def after_the_roll(self, use: SkillUse) -> Task:
        return use.task

    def finish(self, use: SkillUse) -> str:
        """Apply the result, and return the step's outcome."""
        if not use.failed:
            use.record_work()
        return use.task.result
