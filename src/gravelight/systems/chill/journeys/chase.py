"""The `chase` step. Each run of it is five rounds, at a speed that the player picks."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from gravelight.core.grammar import capitalised
from gravelight.core.odds import percent
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.engine.steps.base import FALL, LOST, Again, Branch, Next, Possible, WayToLose
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import fitness
from gravelight.systems.chill.journeys.driving import (
    DrivingStep,
    RoadId,
    Speed,
    have_an_accident,
    safe_speed,
)
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt, odds_of_passing
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.journeys import driving
from gravelight.systems.chill.rules.journeys.driving import STRETCH
from gravelight.systems.chill.tables import Name
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import envoy_named

Feet = Annotated[int, Field(ge=5, le=10_000)]
_TOP, _GAP, _ESCAPE = 100, 300, 1500
_MOST_SPEEDS = 6
_ENDS = {
    ("flees", "escaped"): "you are clear",
    ("flees", "caught"): "they have you",
    ("pursues", "escaped"): "they are gone",
    ("pursues", "caught"): "you have them",
}


class Chase(Table):
    noun = "'chase'"

    party: Annotated[Literal["flees", "pursues"], one_of("flees", "pursues")]
    mph: Speed
    name: Name = "the other"
    driving: Annotated[int, Field(ge=1, le=99)] | None = None
    road: RoadId = "highway"
    top: Speed = _TOP
    gap: Feet = _GAP
    escape: Feet = _ESCAPE

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        keys = {"top": _TOP, "gap": _GAP, "escape": _ESCAPE} | raw
        for less, more in (("mph", "top"), ("gap", "escape")):
            if type(keys.get(less)) is type(keys[more]) is int and keys[less] >= keys[more]:
                message = f"'{less}' must be less than '{more}', which is {keys[more]}"
                yield Problem((less if less in raw else more,), message, code="bad-value")

    def gap_after(self, gap: int, mph: int) -> int:
        gained = driving.feet_in(STRETCH, mph) - driving.feet_in(STRETCH, self.mph)
        return gap + gained if self.party == "flees" else gap - gained

    def outcome_at(self, gap: int) -> str:
        return "caught" if gap <= 0 else "escaped" if gap >= self.escape else ""

    def outcome(self, *, won: bool) -> str:
        return "escaped" if won == (self.party == "flees") else "caught"

    def may_crash(self, safe: int) -> bool:
        return self.driving is not None and self.mph > safe

    def speeds(self, safe: int) -> list[int]:
        """List the speeds worth offering. Keeping pace is one only if the other may crash."""
        faster = (*range(self.mph + 10, self.top, 10)[: _MOST_SPEEDS - 1], self.top)
        hopeful = [safe] if safe > self.mph else []
        if self.may_crash(safe):
            hopeful = [self.mph, safe]
        return sorted(
            {min(each, self.top) for each in (*hopeful, *faster) if each >= min(safe, self.top)}
        )


class ChaseStep(DrivingStep, keyword="chase"):
    outcomes = ("escaped", "caught", "crashed", LOST)

    chase: Chase

    def run(self, run: Run) -> Next:
        chase, gap = self.chase, run.frame.progress
        if gap is None:
            run.move_frame(run.frame.index, chase.gap)
            return Again() if self.pick_driver(run) else self._end(run, chase.outcome(won=False))
        driver = envoy_named(run, run.actor.id)
        safe = safe_speed(run, chase.road)
        can_go_on = driver in fitness.able_to(run, "engine")
        mph = int(run.ask(lambda: self._prompt(driver, gap, safe))) if can_go_on else 0
        if not mph:
            return self._end(run, chase.outcome(won=False))
        held = mph <= safe or driving.holds_the_road(run, driving.attempt(driver, mph))
        spend_moments(run, STRETCH * ROUND)
        if not held:
            have_an_accident(run, mph)
            return self._crashed
        if chase.may_crash(safe) and not driving.holds_the_road(run, self._their_attempt):
            return self._end(run, chase.outcome(won=True))
        after = chase.gap_after(gap, mph)
        if outcome := chase.outcome_at(after):
            return self._end(run, outcome)
        run.move_frame(run.frame.index, after)
        return Again()

    @property
    def _their_attempt(self) -> Attempt:
        what = f"{capitalised(self.chase.name)} drives at {self.chase.mph} mph"
        return Attempt("", what, "Driving", self.chase.driving or 0, hostile=True)

    @property
    def _crashed(self) -> Branch | None:
        return self.branch_for("crashed")

    def stand_ins(self, outcome: str) -> Sequence[str]:
        return (outcome, self.chase.outcome(won=False)) if outcome == "crashed" else (outcome,)

    def _end(self, run: Run, outcome: str) -> Branch | None:
        fleeing = self.chase.party == "flees"
        quarry = "The party" if fleeing else capitalised(self.chase.name)
        fate = "is caught" if outcome == "caught" else "gets away"
        run.note(f"{quarry} {fate}.", "good" if outcome == self.chase.outcome(won=True) else "bad")
        return self.first_listed(outcome)

    def _prompt(self, driver: Envoy, gap: int, safe: int) -> OptionPrompt:
        chase, speeds = self.chase, self.chase.speeds(safe)
        side = "behind" if chase.party == "flees" else "ahead"

        def option(mph: int) -> Option:
            odds = odds_of_passing(driving.attempt(driver, mph).score)
            risk = "safe" if mph <= safe else f"{percent(odds)} to hold the road"
            after = chase.gap_after(gap, mph)
            result = _ENDS.get((chase.party, chase.outcome_at(after)), f"{after:,} feet {side}")
            return Option(str(mph), f"{mph} mph", explain=lambda: f"{risk}; then {result}")

        def advise() -> str:
            """Pick a safe speed that gains, or else the slowest that ends it with one check."""
            gaining = [mph for mph in speeds if mph > chase.mph]
            good = (m for m in gaining if m <= safe or chase.outcome_at(chase.gap_after(gap, m)))
            return str(next(good, gaining[-1]))

        text = f"{capitalised(chase.name)} is {gap:,} feet {side}, at {chase.mph} mph."
        options = (*map(option, speeds), Option("0", "Pull up"))
        return OptionPrompt(f"{text} How fast does {driver.short_name} drive?", options, advise)

    def possibilities(self) -> Sequence[Possible]:
        won, beaten = self.chase.outcome(won=True), self.chase.outcome(won=False)
        return (
            Possible(f"chase: {won}", self.first_listed(won)),
            Possible(f"chase: {beaten}", self.first_listed(beaten)),
            Possible("chase: crashed", self._crashed, failure=True),
            FALL,
        )

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)
