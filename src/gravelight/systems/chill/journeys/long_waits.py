"""Waits that wear on the party: a vigil, and days in the open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Branch, Next, Possible, WithOutcomes
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, HOUR, Span, parse_duration
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import TimeSpan, parsed
from gravelight.systems.chill.casework.survival import unsheltered
from gravelight.systems.chill.rules import hazards
from gravelight.systems.chill.rules.journeys.wakefulness import seconds_until_tested
from gravelight.systems.chill.steps.health import MayFell
from gravelight.systems.chill.timekeeping import (
    change_surroundings,
    is_anyone_up,
    pass_days,
    pass_time,
)
from gravelight.systems.chill.world import put, world


def wait_out(
    run: Run, span: Span, spend: Callable[[Run, int], None], at_most: int | None = None
) -> Next:
    """Wait as `wait` does, and take the `lost` branch if the party falls meanwhile."""
    anyone_was_up = is_anyone_up(run)
    after = wait(run, span, spend, at_most=at_most)
    return Branch(LOST) if anyone_was_up and not is_anyone_up(run) else after


class VigilStep(WithOutcomes, keyword="vigil"):
    outcomes = ("asleep", LOST)
    decides = ("party.drowsy",)
    may_revive = True

    vigil: TimeSpan

    def run(self, run: Run) -> Next:
        awake, asleep = [e for e in world(run).party if e.conscious], self.first_listed("asleep")
        if asleep and not awake:
            return asleep
        next_check = min(map(seconds_until_tested, awake), default=None) if asleep else None
        return wait_out(run, self.vigil, partial(pass_time, on_watch=True), next_check)

    def duration(self) -> Span:
        return self.vigil

    def possibilities(self) -> Sequence[Possible]:
        return Possible(""), Possible("everyone nods off", self.first_listed("asleep"))


def wait_in_the_open(run: Run, span: Span, every: int = DAY) -> Next:
    around = world(run).surroundings
    so_far = around.exposed if run.state.clock - around.exposed_until < HOUR else 0

    def endure(run: Run, seconds: int) -> None:
        end = run.state.clock + seconds
        pass_days(run, seconds)
        change_surroundings(run, exposed=so_far + seconds, exposed_until=end)
        if so_far + seconds >= every:
            change_surroundings(run, exposed=0)
            for envoy in unsheltered(run, end - every, end):
                put(run, hazards.exposure(run, envoy))

    return wait_out(run, span, endure, max(0, every - so_far))


def _read_interval(text: str) -> int:
    if not 0 < (seconds := parse_duration(text)) <= DAY:
        raise Invalid("bad-value", "'every' must be longer than no time at all, and a day at most")
    return seconds


class ExposureStep(MayFell, keyword="exposure"):
    may_revive = True

    exposure: TimeSpan
    every: Annotated[int, parsed(_read_interval)] = DAY

    def run(self, run: Run) -> Next:
        return wait_in_the_open(run, self.exposure, self.every)

    def duration(self) -> Span:
        return self.exposure
