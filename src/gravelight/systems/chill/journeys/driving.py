"""Steps at the wheel: a drive, and an accident."""

from collections.abc import Sequence
from typing import Annotated, cast

from pydantic import Field

from gravelight.core.grammar import capitalised
from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import (
    FALL,
    LOST,
    Branch,
    Possible,
    WayToLose,
    Who,
    WithOutcomes,
    whom,
)
from gravelight.story.validation.fields import naming
from gravelight.story.validation.tables import Table
from gravelight.systems.chill import bestiary, fitness, surroundings
from gravelight.systems.chill.catalog import ROADS, WEATHER
from gravelight.systems.chill.journeys.hazards import Hazard
from gravelight.systems.chill.rules import fear, sky
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import odds_of_passing
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.journeys import driving
from gravelight.systems.chill.steps.fear import Cause
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import change, put, world

Speed = Annotated[int, Field(ge=1, le=200)]
RoadId = Annotated[str, naming("roads")]


def safe_speed(run: Run, road: str) -> int:
    now = run.state.clock
    weathers = (surroundings.weather(run), *world(run).unseen.weather(now))
    in_fog = (WEATHER[each].safe_speed for each in weathers)
    return min([ROADS[road], *(limits[sky.is_night(now)] for limits in in_fog if limits)])


def have_an_accident(run: Run, mph: int) -> None:
    for envoy in world(run).party:
        if envoy.alive and not envoy.fled:
            put(run, driving.accident(run, envoy, mph))


class DrivingStep(WithOutcomes):
    has_odds = True

    who: Who = "best"

    def drivers(self, run: Run) -> list[Envoy]:
        """List those who could end up driving, the best first."""
        fit = fitness.able_to(run, "engine")
        fit.sort(key=lambda envoy: -driving.attempt(envoy, 0).score)
        if self.who in ("choose", "random"):
            return fit
        named = () if self.who in ("best", "each") else whom(run, self.who, fit, "")
        return cast(list[Envoy], named or fit[:1])

    def pick_driver(self, run: Run) -> Envoy | None:
        if not (fit := self.drivers(run)):
            run.note(f"{capitalised(self.obstacle(run))}.", "bad")
            return None
        driver = fit[run.draw_lots(len(fit), "Who drives")] if self.who == "random" else None
        chosen = driver or run.choose_member("Who drives?", fit, self.skill_of, lambda: fit[0])
        run.update(actor=chosen.id)
        return cast(Envoy, chosen)

    @staticmethod
    def skill_of(driver: Envoy) -> str:
        return f"Driving {percent(odds_of_passing(driving.attempt(driver, 0).score))}"

    def obstacle(self, run: Run) -> str:
        stalled = fitness.party_obstacle(run, "engine")
        return stalled or ("" if self.drivers(run) else "no one is fit to drive")


class Drive(Table):
    noun = "'drive'"

    mph: Speed
    road: RoadId = "highway"
    rounds: Annotated[int, Field(ge=1, le=120)] = driving.STRETCH
    fear: Cause | None = None
    surprise: bool = False


class DriveStep(DrivingStep, keyword="drive"):
    outcomes = ("crashed", LOST)
    decides = ("met",)

    drive: Drive

    def run(self, run: Run) -> Branch | None:
        if (driver := self.pick_driver(run)) is None:
            return None
        mph, checks = self.drive.mph, self._checks_for_speed(run)
        if checks:
            run.note(f"No more than {safe_speed(run, self.drive.road)} mph is safe here.")
        startled = self.drive.surprise and fear.is_surprised(run, driver)
        checks += startled + (driver.id in self._frighten(run))
        held = all(driving.holds_the_road(run, driving.attempt(driver, mph)) for _ in range(checks))
        spend_moments(run, self.drive.rounds * ROUND)
        if held:
            return None
        have_an_accident(run, mph)
        return self.first_listed("crashed")

    def _checks_for_speed(self, run: Run) -> int:
        unsafe = self.drive.mph > safe_speed(run, self.drive.road)
        return max(1, self.drive.rounds // driving.STRETCH) if unsafe else 0

    def _frighten(self, run: Run) -> list[str]:
        """Roll the fear checks, and return the ids of those who would run if on foot."""
        cause, shaken = self.drive.fear, []
        aboard = [envoy for envoy in world(run).party if envoy.present] if cause else []
        seen = [bestiary.creature(run.adventure, cause)] if isinstance(cause, str) else []
        if seen:
            change(run, unseen=world(run).unseen.meeting(seen[0], run.state.clock))
        for envoy in aboard:
            column = (cause, "") if isinstance(cause, int) else fear.fear_column(envoy, seen, 1)
            envoy, flees = fear.fear_check(run, envoy, *column) if column else (envoy, False)
            put(run, fear.having_met(envoy, seen))
            if flees:
                shaken.append(envoy.id)
        return shaken

    def forecast(self, run: Run) -> str:
        checks, fit = self._checks_for_speed(run), self.drivers(run)
        if not (checks and fit):
            return ""
        odds = odds_of_passing(driving.attempt(fit[0], self.drive.mph).score) ** checks
        caveat = " if nothing startles them" if self.drive.fear or self.drive.surprise else ""
        lead_in = "best " if len(fit) > 1 else ""
        return f"Driving · {lead_in}{fit[0].short_name} {percent(odds)}{caveat}"

    def possibilities(self) -> Sequence[Possible]:
        crash = Possible("an accident", self.first_listed("crashed"), failure=True)
        return Possible(""), crash, FALL

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall", "retreat") if self.drive.fear else ("fall",)


class CrashStep(Hazard, keyword="crash"):
    crash: Speed
    who: Who = "each"

    def run(self, run: Run) -> None:
        for envoy in self.victims(run):
            put(run, driving.accident(run, envoy, self.crash))
