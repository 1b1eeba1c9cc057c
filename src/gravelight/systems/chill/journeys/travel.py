"""The `travel` step."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import capitalised, counted, listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import FALL, LOST, Next, Possible, WayToLose, WithOutcomes
from gravelight.story.clock import DAY, HOUR, Span, in_words
from gravelight.story.validation.fields import Line, naming
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import catalog, surroundings
from gravelight.systems.chill.catalog import MEANS, TERRAIN, WEATHER
from gravelight.systems.chill.journeys.long_waits import wait_in_the_open, wait_out
from gravelight.systems.chill.journeys.scenery import TerrainId, WeatherId
from gravelight.systems.chill.journeys.setbacks import NO_SETBACKS, Setbacks, setbacks, the_weather
from gravelight.systems.chill.rules.journeys import travel
from gravelight.systems.chill.rules.journeys.state import INDOORS
from gravelight.systems.chill.timekeeping import change_surroundings, pass_days, pass_time
from gravelight.systems.chill.world import world

_AFTER_A_STORM = "cloudy"


class Journey(Table):
    noun = "'travel'"

    by: Annotated[str, naming("means")]
    origin: Line = Field("", validation_alias="from")
    to: Line = ""
    miles: Annotated[int, Field(ge=1, le=25_000)] | None = None
    zones: Annotated[int, Field(ge=-24, le=24)] | None = None
    mph: Annotated[int, Field(ge=1, le=5000)] | None = None
    terrain: TerrainId | None = None
    weather: WeatherId | None = None
    nonstop: bool = False
    equipped: bool = False
    exposed: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if raw.get("nonstop") and catalog.TRAVEL_NAMES["means"].find(str(raw.get("by"))) not in (
            "car",
            None,
        ):
            message = "only a car can be driven in shifts"
            yield Problem(("nonstop",), message, at_key=True, code="conflicting-keys")
        if "miles" in raw:
            return
        if not raw.keys() >= {"from", "to"}:
            message = "'travel' needs 'miles', or two cities as 'from' and 'to'"
            yield Problem((), message, code="missing-key")
            return
        for key in ("from", "to"):
            if isinstance(name := raw[key], str) and not catalog.city(name):
                hint = catalog.CITY_NAMES.hint(name) or "; give the 'miles'"
                message = f"the table of distances has no city '{name}'{hint}"
                yield Problem((key,), message, code="unknown-name")
        if (city := catalog.city(str(raw["to"]))) and city == catalog.city(str(raw["from"])):
            message = "a journey within one city needs its 'miles'"
            yield Problem(("to",), message, code="missing-key")

    @cached_property
    def distance(self) -> int:
        start, end = catalog.city(self.origin), catalog.city(self.to)
        return self.miles or (catalog.miles_between(start, end) if start and end else 0)

    @cached_property
    def hours_ahead(self) -> int:
        start, end = catalog.city(self.origin), catalog.city(self.to)
        if self.zones is None and start and end:
            return end.zone - start.zone
        return self.zones or 0

    def plan(
        self, weather: str, terrain: str, drivers: int, setbacks: Setbacks = NO_SETBACKS
    ) -> "Itinerary":
        means, obstacles = MEANS[self.by], []
        weather, ground = self.weather or weather, TERRAIN[self.terrain or terrain]
        if self.mph:
            means = replace(
                means, mph=self.mph, miles_a_day=means.miles_a_day * self.mph / means.mph
            )
        if self.nonstop and drivers > 1:
            means = replace(means, miles_a_day=24 * means.mph, passengers=True)
        if grounded := means.way in WEATHER[weather].stops:
            obstacles, weather = [the_weather(weather)], _AFTER_A_STORM
        if means.way == "land" and ground.needs_gear and not self.equipped:
            obstacles.append("country that needs special equipment")

        def slowing(id: str) -> int:
            return travel.slowing(means, WEATHER[id], ground, equipped=self.equipped)

        if obstacles:  # a day is lost as it is
            setbacks = replace(setbacks, scene=setbacks.scene.after(DAY))
        factors = setbacks.factors(self.distance, means, weather, slowing)
        seconds = travel.seconds_for(sum(factors), means)
        seconds += setbacks.time_lost(seconds)
        paces = (factors[0], factors[-1]) if factors else (1, 1)
        obstacle = listed(obstacles)
        return Itinerary(means, paces, seconds, self.hours_ahead, obstacle, grounded, setbacks)


@frozen
class Itinerary:
    means: travel.Means
    factors: tuple[int, int]  # how many times as long the first mile takes, and the last
    seconds: int
    hours_ahead: int
    obstacle: str
    grounded: bool
    setbacks: Setbacks

    @property
    def span(self) -> Span:
        """The time that passes on the clock, which keeps local time and never runs backward."""
        delay = self.setbacks.wait + (DAY if self.obstacle else 0)
        return Span(max(0, self.seconds + self.hours_ahead * HOUR) + delay)

    @property
    def length(self) -> str:
        first, last = self.factors
        slowed = f", at 1/{first} of the usual pace" if first > 1 else ""
        return in_words(self.seconds) + slowed + (" at first" if first > last else "")

    @property
    def blocked_by(self) -> str:
        return self.obstacle or self.setbacks.cause


class TravelStep(WithOutcomes, keyword="travel"):
    outcomes = ("blocked", LOST)
    has_odds = True
    may_revive = True

    travel: Journey

    def run(self, run: Run) -> Next:
        plan = self._plan(run)
        if run.frame.progress is None:
            if plan.blocked_by and (blocked := self.first_listed("blocked")):
                way = "through" if plan.obstacle else "with"
                run.note(f"There is no going {plan.means.how} {way} {plan.blocked_by}.", "bad")
                return blocked
            self._set_out(run, plan)
        if self.travel.exposed:
            return wait_in_the_open(run, plan.span)
        has_nights = plan.means.passengers or plan.seconds >= DAY or plan.obstacle
        return wait_out(run, plan.span, pass_days if has_nights else pass_time)

    def _plan(self, run: Run) -> Itinerary:
        drivers = sum(envoy.able for envoy in world(run).party)
        weather, terrain = surroundings.weather(run), world(run).surroundings.terrain
        return self.travel.plan(weather, terrain, drivers, setbacks(run, MEANS[self.travel.by]))

    def _set_out(self, run: Run, plan: Itinerary) -> None:
        journey, hours = self.travel, plan.hours_ahead
        change_surroundings(run, doctor_until=0)
        if wait := plan.setbacks.wait:
            cause = f", because of {plan.setbacks.cause}" if plan.setbacks.cause else ""
            run.note(f"It is {in_words(wait)} before the party can set out{cause}.", "bad")
        if plan.obstacle:
            run.note(f"A day is lost to {plan.obstacle}.", "bad")
        if plan.grounded and not journey.weather:
            change_surroundings(run, weather=_AFTER_A_STORM)
        ends = [
            f"{word} {end}" for word, end in (("from", journey.origin), ("to", journey.to)) if end
        ]
        route = " ".join((counted(journey.distance, "mile"), *ends, plan.means.how))
        run.note(f"{route}: {plan.length}.")
        if hours:
            way = "forward" if hours > 0 else "back"
            run.note(f"Watches go {way} {counted(abs(hours), 'hour')}.")
        if (early := -(plan.seconds + hours * HOUR)) > 0:
            run.note(f"Delays and connections take another {in_words(early)}.")

    def forecast(self, run: Run) -> str:
        plan = self._plan(run)
        if plan.blocked_by and self.first_listed("blocked"):
            return f"{capitalised(plan.means.how)} · stopped by {plan.blocked_by}"
        delay = f", after a wait of {in_words(plan.setbacks.wait)}" if plan.setbacks.wait else ""
        delay = ", after a day's delay" if plan.obstacle else delay
        return f"{capitalised(plan.means.how)} · {plan.length}{delay}"

    def duration(self) -> Span:
        return self.travel.plan("clear", INDOORS, drivers=2).span

    def possibilities(self) -> Sequence[Possible]:
        blocked = Possible("the way is blocked", self.first_listed("blocked"))
        found = [Possible(""), blocked] if blocked.branch else [Possible("")]
        return [*found, FALL] if self.travel.exposed else found

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",) if self.travel.exposed else ()
