"""The story's own checks and uses of skills, fitted for an attempt that no author wrote."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch
from gravelight.systems.chill.at_will.deed import REPORTED, eased
from gravelight.systems.chill.casework.inquiries import AT_THE_BEST_SOURCE
from gravelight.systems.chill.casework.tasks import TaskStep
from gravelight.systems.chill.catalog import NEEDS, methods_of
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.methods import Method
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.scores import name_of
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.steps.check_base import ChillCheck
from gravelight.systems.chill.world import world

_MOST_NAMED = 2


class _ByTheLikeliest(ChillCheck):
    def rollers(self, run: Run) -> Sequence[Any]:
        if not (willing := self.willing(run, on_a_choice=True)):
            return super().rollers(run)
        odds, best = partial(self._own_odds, run), partial(self.best, run, willing)
        return [run.choose_member("Who tries?", willing, odds, best, is_routine=True)]

    def can_try(self, run: Run, envoy: Envoy, *, on_a_choice: bool) -> bool:
        """Rule out the unskilled first, since a menu asks this hundreds of times."""
        is_skilled = self.best_of(envoy, self.tested) is not None
        return is_skilled and super().can_try(run, envoy, on_a_choice=on_a_choice)

    def obstacle(self, run: Run) -> str:
        """Word the reason briefly, since the entry's label says what is tried."""
        if not (reason := super().obstacle(run)):
            return ""
        if any(self.best_of(each, self.tested) for each in world(run).party if each.alive):
            return reason.removeprefix(f"{self.title} · ")
        names = [name_of(id) for id in self.tested]
        few = names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "the like"]
        return f"needs {listed(few, 'or')}"


class _Check(_ByTheLikeliest, CheckStep):
    def needs(self, run: Run, id: str) -> Collection[Need]:
        return NEEDS.get(id, ())  # in full, since a look that is asked for is a search


class _Task(_ByTheLikeliest, TaskStep):
    """Rolls, takes the book's time and keeps its limits. Its branch is the bare result."""

    method_of: str  # "inquire", "research" or "use"
    skills: tuple[str, ...]
    aim: Aim

    @property
    def tested(self) -> Sequence[str]:
        return self.skills

    @property
    def topic(self) -> None:
        return None

    def method(self, skill: str) -> Method:
        return methods_of(self.method_of)[skill]

    def key(self, run: Run) -> str:
        return f"at will {self.aim.id} {answers.here(run)}"

    def subject_key(self, run: Run) -> str:
        return f"{self.aim.attempt} {answers.try_key(run, self.aim)}"

    def after_the_roll(self, run: Run, task: Task) -> Task:
        task = super().after_the_roll(run, task)
        if self.method_of == "research" and task.left:  # that was the time for one fact
            return replace(task, left=task.left * self.result(task).facts or AT_THE_BEST_SOURCE)
        return task

    def conclude(self, run: Run, task: Task) -> str:
        return task.result

    def first_listed(self, *outcomes: str) -> Branch:
        return Branch(outcomes[0])


def check(run: Run, aim: Aim, *tested: str, secret: bool = False) -> CheckStep:
    """Make a general check of the best of those abilities or skills."""
    modifier = eased(run, aim)
    return _Check.model_construct(check=list(tested), modifier=modifier, secret=secret, **REPORTED)


def task(
    run: Run, aim: Aim, method_of: str, *skills: str, bonus: int = 0, desperate: bool = False
) -> TaskStep:
    """Make a use of the best of those skills, by the method that the step `method_of` uses."""
    modifier = eased(run, aim, bonus)
    # Left to its default, `on` has pydantic inspect a signature, which costs more than the rest.
    return _Task.model_construct(
        method_of=method_of, skills=skills, aim=aim, modifier=modifier, desperate=desperate, on={}
    )
