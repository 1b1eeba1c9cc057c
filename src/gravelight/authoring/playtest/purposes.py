"""What a choice is for, as its label would tell a person. Nothing here tells what it will find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gravelight.engine.concluding import Conclude
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.flow import CallRoutine, Goto
from gravelight.engine.steps.telling import Say
from gravelight.engine.steps.visits import Back, Visit
from gravelight.story.adventure import Adventure
from gravelight.story.clock import HOUR, Span
from gravelight.story.validation.steps import Step, walk

_LONG_WAIT = 6 * HOUR


@dataclass(frozen=True)
class Purpose:
    concludes: tuple[Conclude, ...] = ()
    is_final: bool = False  # it concludes, and may not come back
    waits: bool = False  # it lets hours go by, and does nothing else
    leaves: bool = False  # it goes to another scene
    only_goes_to: str | None = None  # a node with choices; "" for where a visit was made from


@lru_cache(maxsize=4096)
def purpose_of(adventure: Adventure, owner: str) -> Purpose:
    steps = adventure.owners[owner].steps
    every = list(_with_routines(adventure, steps, set()))
    targets = [id for step in every if (id := _target(step))]
    # A scene that opens with the question counts as a part of the choice that leads to it.
    opening = [step for id in targets for step in adventure.nodes[id].steps if not step.when]
    if concludes := tuple(each for each in (*every, *opening) if isinstance(each, Conclude)):
        return Purpose(concludes, is_final=any(isinstance(each, Goto) for each in every))
    if _is_a_wait([*every, *opening]):
        return Purpose(waits=True)
    is_plain = all(isinstance(each, Say) or _span(each) for each in steps[:-1])
    if steps and is_plain and not steps[-1].when:
        if isinstance(steps[-1], Back):
            return Purpose(leaves=True, only_goes_to="")
        if (id := _target(steps[-1])) and adventure.nodes[id].choices:
            return Purpose(leaves=True, only_goes_to=id)
    return Purpose(leaves=any(isinstance(each, Goto | Visit | Back) for each in every))


def is_a_sleep(routine: Sequence[Step]) -> bool:
    """Whether a rule system's routine begins by waiting for an hour of the day, such as dawn."""
    span = _span(routine[0]) if routine else None
    return span is not None and span.is_hour


def _is_a_wait(steps: Sequence[Step]) -> bool:
    """Whether the steps wait for an hour of the day, or for long, with no search or test."""
    actions = [each for each in steps if isinstance(each, Action)]
    spans = [span for each in actions if (span := each.duration())]
    finds = any(verb in ("reveals", "gives") for each in actions for verb, _ in each.effects())
    finds |= any(way.establishes for each in actions for way in each.possibilities())
    return not finds and any(span.is_hour or span.seconds >= _LONG_WAIT for span in spans)


def _span(step: Step) -> Span | None:
    return step.duration() if isinstance(step, Action) else None


def _target(step: Step) -> str:
    return step.goto if isinstance(step, Goto) else step.visit if isinstance(step, Visit) else ""


def _with_routines(adventure: Adventure, steps: Sequence[Step], seen: set[str]) -> Iterator[Step]:
    for step in walk(steps):
        yield step
        if isinstance(step, CallRoutine) and step.call not in seen:
            seen.add(step.call)
            yield from _with_routines(adventure, adventure.routines[step.call].do, seen)
