"""Finding the steps that a frame stands for, and their `once` marks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from gravelight.engine.improvised import TYPED, typed_step
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.steps.acknowledging import Acknowledge
from gravelight.engine.steps.base import Action
from gravelight.story.validation.steps import Step, walk

WHOLE = "choice"  # the mark of a `once` choice itself, beside those of its steps
ABOUT = " about "  # in an owner, between a system's routine and whom or what it is run for


def steps_of(run: Run, frame: Frame) -> Sequence[Action]:
    found = run.adventure.owners.get(frame.owner)
    steps: Any = found.steps if found else _unwritten(run, frame.owner)
    for index, branch in frame.path:
        steps = steps[index].branches()[branch]
    return steps  # type: ignore[no-any-return]


def _unwritten(run: Run, owner: str) -> Sequence[Step]:
    """Return steps that are not the author's: one that a player typed, or a system's routine."""
    if owner.startswith(TYPED):
        step: Any = typed_step(run.adventure, owner, tuple(member.id for member in run.members))
        return step, Acknowledge.model_construct(has_waited=step.duration() is not None)
    return run.system.routines[owner.partition(ABOUT)[0]]


def is_spent(run: Run, owner: str, mark: str) -> bool:
    return mark in run.state.spent.get(owner, ())


def spend(run: Run, owner: str, mark: str) -> None:
    run.update(spent={**run.state.spent, owner: (*run.state.spent.get(owner, ()), mark)})


def mark_of(run: Run, owner: str, step: Step) -> str:
    """Return a `once` step's mark. It comes from what the step does, so it outlives a move."""
    marks, key = run.script.marks, (owner, id(step))
    if key not in marks:
        twins: Counter[str] = Counter()
        for each in (each for each in walk(steps_of(run, Frame(owner))) if each.once):
            marks.setdefault((owner, id(each)), f"{each.fingerprint}-{twins[each.fingerprint]}")
            twins[each.fingerprint] += 1
    return marks[key]


def applies(run: Run, owner: str, step: Step) -> bool:
    if step.once and is_spent(run, owner, mark_of(run, owner, step)):
        return False
    return run.holds(step.when)
