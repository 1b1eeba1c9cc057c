"""Letting game time pass, with a stop for every trigger on the way."""

from collections.abc import Callable

from gravelight.engine import triggers
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Again, Call, Next
from gravelight.story.clock import Span
from gravelight.story.validation.fields import TimeSpan


def wait(
    run: Run, span: Span, pass_time: Callable[[Run, int], None], *, at_most: int | None = None
) -> Next:
    """Let one stretch of a wait pass: up to the next trigger, and `at_most` so many seconds.

    A step returns this, and is run again until the wait is over.
    """
    now, deadline = run.state.clock, run.frame.progress
    if deadline is None:
        deadline = now + span.length(now)
        run.move_frame(run.frame.index, deadline)
    elif owner := triggers.fire_next(run, only_by_the_clock=now >= deadline):
        return Call(owner, resume=True)
    if now >= deadline:
        return None
    stop = triggers.next_stop(run, deadline if at_most is None else min(deadline, now + at_most))
    pass_time(run, stop - now)
    run.update(clock=stop)
    return Again()


class Time(Action, keyword="time"):
    may_revive = True

    time: TimeSpan

    def duration(self) -> Span:
        return self.time

    def run(self, run: Run) -> Next:
        return wait(run, self.time, run.system.pass_time)
