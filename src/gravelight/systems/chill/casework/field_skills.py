"""Tracking and Explosives."""

from collections.abc import Iterable, Mapping
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.steps.base import LOST
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.use_base import Craft, Job
from gravelight.systems.chill.facts.casebook import book
from gravelight.systems.chill.rules import hazards
from gravelight.systems.chill.rules.casework import explosives
from gravelight.systems.chill.rules.casework.state import Task, Work
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.sky import HOUR, MINUTE
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import put, world

A_MILE_OF_TRAIL = 20 * MINUTE


class Tracking(Craft):
    """Follows one leg of a trail at each use. Until its end, the `Work` does not hold."""

    keys = ("washed_out",)
    needs = ("upon",)
    outcomes = ("interrupted",)

    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        if (subject := context.raw("subjects", raw.get("upon"))) and "miles" not in subject:
            message = f"a trail needs a length: give '{raw['upon']}' its 'miles'"
            yield Problem(("upon",), message, code="missing-key")

    def more_time(self, subject: Mapping[str, Any]) -> int:
        miles = subject.get("miles")
        return 10 * HOUR + A_MILE_OF_TRAIL * (miles if isinstance(miles, int) else 0)

    def begin(self, job: Job) -> Task:
        trail = self._so_far(job)
        search = trail and job.step.method(trail.skill).results[trail.result].lasts
        left = search.roll(job.run, "Finding the trail again", secret=True) if search else 0
        return replace(job.task, left=left)

    def after_the_roll(self, job: Job) -> Task:
        washed_out = job.step.washed_out and job.run.holds(job.step.washed_out)
        if job.failed or (washed_out and job.task.result != "C"):
            return replace(job.task, result=FAILURE)
        to_go = max(1, (job.subject.miles or 0) - self._followed(job))
        leg = min(to_go, job.result.amount or to_go)
        return replace(job.task, amount=leg, left=leg * A_MILE_OF_TRAIL)

    def finish(self, job: Job) -> str:
        run, miles = job.run, self._followed(job) + job.task.amount
        if job.failed:
            return FAILURE
        follows = f"{job.envoy.subject} follows the trail for {counted(job.task.amount, 'mile')}"
        if miles < (job.subject.miles or 0):
            run.note(f"{follows}, and there it breaks off.")
            job.leave_work(count=miles, until=run.state.clock)
            return "interrupted"
        run.note(f"{follows}, to its end.", "good")
        return super().finish(job)

    def _so_far(self, job: Job) -> Work | None:
        trail = book(job.run).work(job.step.upon or "", job.task.skill)
        return trail if trail and trail.count else None

    def _followed(self, job: Job) -> int:
        return (trail.count or 0) if (trail := self._so_far(job)) else 0


_DUD = OptionPrompt(
    "The charge has not gone off. It may at any moment.",
    (
        Option("wait", "Keep your heads down", explain=lambda: "it will blow, and be wasted"),
        Option("defuse", "Go and make it safe", explain=lambda: "19% that it blows meanwhile"),
    ),
    lambda: "wait",
)


class Explosives(Craft):
    keys = ("radius", "standoff")
    outcomes = ("misfire", LOST)

    def finish(self, job: Job) -> str:
        radius = job.step.radius
        if not job.failed:
            self._blast(job, radius + (job.result.amount or 0))
            return super().finish(job)
        if explosives.misfires(job.run):
            return self._misfire(job)
        job.run.note("The charge was far too big.", "bad")
        self._blast(job, max(explosives.OVERCHARGED, radius))
        return FAILURE

    def _misfire(self, job: Job) -> str:
        run = job.run
        goes_to_it, rounds = run.ask(lambda: _DUD) == "defuse", 1
        while not explosives.goes_off(run):
            if goes_to_it and rounds == explosives.ROUNDS_TO_MAKE_SAFE:
                spend_moments(run, rounds * ROUND)
                run.note(f"{job.envoy.subject} draws the fuse. The charge is safe.", "good")
                return "misfire"
            rounds += 1
        spend_moments(run, rounds * ROUND)
        self._blast(job, job.step.radius, beside=job.task.who if goes_to_it else "")
        return FAILURE

    def _blast(self, job: Job, reach: int, beside: str = "") -> None:
        run, standoff = job.run, job.step.standoff
        run.note(f"The blast reaches {reach:,} feet. The party is {standoff:,} feet off.")
        for envoy in world(run).party:
            if envoy.alive and not envoy.fled and (standoff <= reach or envoy.id == beside):
                put(run, hazards.catastrophe(run, envoy, "The blast"))
