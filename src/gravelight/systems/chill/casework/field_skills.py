"""Tracking and Explosives."""

from collections.abc import Iterable, Mapping
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.steps.base import LOST
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse
from gravelight.systems.chill.facts.casebook import casebook
from gravelight.systems.chill.rules import hazards
from gravelight.systems.chill.rules.casework import explosives
from gravelight.systems.chill.rules.casework.state import Task, Work
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.sky import HOUR, MINUTE
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import put, world

A_MILE_OF_TRAIL = 20 * MINUTE


class Tracking(SkillRule):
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

    def begin(self, use: SkillUse) -> Task:
        trail = self._so_far(use)
        search = trail and use.step.method(trail.skill).results[trail.result].lasts
        left = search.roll(use.run, "Finding the trail again", secret=True) if search else 0
        return replace(use.task, left=left)

    def after_the_roll(self, use: SkillUse) -> Task:
        washed_out = use.step.washed_out and use.run.holds(use.step.washed_out)
        if use.failed or (washed_out and use.task.result != "C"):
            return replace(use.task, result=FAILURE)
        to_go = max(1, (use.subject.miles or 0) - self._followed(use))
        leg = min(to_go, use.result.amount or to_go)
        return replace(use.task, amount=leg, left=leg * A_MILE_OF_TRAIL)

    def finish(self, use: SkillUse) -> str:
        run, miles = use.run, self._followed(use) + use.task.amount
        if use.failed:
            return FAILURE
        follows = f"{use.envoy.subject} follows the trail for {counted(use.task.amount, 'mile')}"
        if miles < (use.subject.miles or 0):
            run.note(f"{follows}, and there it breaks off.")
            use.record_work(count=miles, until=run.state.clock)
            return "interrupted"
        run.note(f"{follows}, to its end.", "good")
        return super().finish(use)

    def _so_far(self, use: SkillUse) -> Work | None:
        trail = casebook(use.run).work(use.step.upon or "", use.task.skill)
        return trail if trail and trail.count else None

    def _followed(self, use: SkillUse) -> int:
        return (trail.count or 0) if (trail := self._so_far(use)) else 0


_DUD = OptionPrompt(
    "The charge has not gone off. It may at any moment.",
    (
        Option("wait", "Keep your heads down", explain=lambda: "it will blow, and be wasted"),
        Option("defuse", "Go and make it safe", explain=lambda: "19% that it blows meanwhile"),
    ),
    lambda: "wait",
)


class Explosives(SkillRule):
    keys = ("radius", "standoff")
    outcomes = ("misfire", LOST)

    def finish(self, use: SkillUse) -> str:
        radius = use.step.radius
        if not use.failed:
            self._blast(use, radius + (use.result.amount or 0))
            return super().finish(use)
        if explosives.misfires(use.run):
            return self._misfire(use)
        use.run.note("The charge was far too big.", "bad")
        self._blast(use, max(explosives.OVERCHARGED, radius))
        return FAILURE

    def _misfire(self, use: SkillUse) -> str:
        run = use.run
        goes_to_it, rounds = run.ask(lambda: _DUD) == "defuse", 1
        while not explosives.goes_off(run):
            if goes_to_it and rounds == explosives.ROUNDS_TO_MAKE_SAFE:
                spend_moments(run, rounds * ROUND)
                run.note(f"{use.envoy.subject} draws the fuse. The charge is safe.", "good")
                return "misfire"
            rounds += 1
        spend_moments(run, rounds * ROUND)
        self._blast(use, use.step.radius, beside=use.task.who if goes_to_it else "")
        return FAILURE

    def _blast(self, use: SkillUse, reach: int, beside: str = "") -> None:
        run, standoff = use.run, use.step.standoff
        run.note(f"The blast reaches {reach:,} feet. The party is {standoff:,} feet off.")
        for envoy in world(run).party:
            if envoy.alive and not envoy.fled and (standoff <= reach or envoy.id == beside):
                put(run, hazards.catastrophe(run, envoy, "The blast"))
