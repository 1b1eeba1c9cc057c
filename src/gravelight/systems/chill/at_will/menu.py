"""All of CHILL's attempts: their menu, and the steps that carry any of them out."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import MINUTE, Span
from gravelight.systems.chill import interludes
from gravelight.systems.chill.at_will import (
    belongings,
    dealings,
    disciplines,
    errands,
    looking,
    making_ready,
    post,
    studies,
)
from gravelight.systems.chill.at_will.deed import Deed
from gravelight.systems.chill.at_will.topics import known_topics
from gravelight.systems.chill.people.acquaintance import is_felled, table_of
from gravelight.systems.chill.timekeeping import pass_time, spend_moments
from gravelight.systems.chill.world import world

_PARTS = (looking, belongings, studies, dealings, disciplines, errands, post, making_ready)
DEEDS: dict[str, Deed] = {id: deed for part in _PARTS for id, deed in part.DEEDS.items()}


def entries(run: Run) -> Iterator[Option]:
    known = known_topics(run)
    yield from looking.entries(run)
    yield from studies.entries(run, known)
    yield from dealings.entries(run, known)
    yield from belongings.entries(run)
    yield from disciplines.entries(run)
    yield from errands.entries(run, known)
    yield from making_ready.entries(run)


class _TakeTime(Action):
    def run(self, run: Run) -> Next:
        aim = answers.under_way(run)
        seconds = DEEDS[aim.attempt].seconds(run, aim)
        if run.frame.progress is not None or seconds >= MINUTE:
            return wait(run, Span(seconds), pass_time)
        if seconds:
            spend_moments(run, seconds)
        return None


class _CarryOut(Action):
    def run(self, run: Run) -> Next:
        aim = answers.under_way(run)
        deed = DEEDS[aim.attempt]
        if run.frame.progress is None and (reason := self._overtaken(run)):
            run.note(f"It comes to nothing: {reason}.")
            return None
        outcome = deed.perform(run, aim)
        return deed.conclude(run, aim, outcome) if isinstance(outcome, str) else outcome

    def _overtaken(self, run: Run) -> str:
        """Say what has happened, while the time passed, to stop the attempt."""
        aim = answers.under_way(run)
        if aim.to and (table_of(run, aim.to) is None or is_felled(run, aim.to)):
            return "they are gone"
        if not any(each.able for each in world(run).party):
            return "no one is fit to go on"
        deed = DEEDS[aim.attempt]
        step = deed.step(run, aim)
        return (step.obstacle(run) if step else "") or deed.bar(run, aim)

    def abandon(self, run: Run) -> None:
        # Other steps may be above this one by now, so its frame is looked for.
        for aim in answers.all_under_way(run):
            if step := DEEDS[aim.attempt].step(run, aim):
                step.abandon(run)


STEPS = (_TakeTime.model_construct(), _CarryOut.model_construct())
DREAMING = (*STEPS, *interludes.ROUTINES["party:sleep"])
