"""The `travel` and `linger` steps: time goes by in ticks, each with its chance of an encounter."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.errors import StoryError
from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Branch, Call, Next, Possible, WayToLose, WithOutcomes
from gravelight.story.adventure import Adventure
from gravelight.story.clock import HOUR, Span
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.journeys import road
from gravelight.systems.harn.regions import RegionId, word_in
from gravelight.systems.harn.rules import land
from gravelight.systems.harn.rules.almanac import WATCH, is_night
from gravelight.systems.harn.timekeeping import see_to_the_fallen
from gravelight.systems.harn.world import Leg, change, region, world

ENCOUNTER = "encounter"
_FARTHEST = 100_000


def _read_distance(raw: Any) -> float:
    if type(raw) not in (int, float) or not 0 < raw <= _FARTHEST:
        raise Invalid("bad-value", f"'travel' must be a number above 0, and at most {_FARTHEST:,}")
    return float(raw)


class _Ticks(WithOutcomes):
    may_revive = True
    outcomes = (ENCOUNTER,)

    through: RegionId

    @classmethod
    def prepare(cls, raw: dict[str, Any], context: Context) -> dict[str, Any]:
        """Expand a region's `encounters` into an `on.encounter` that calls that routine."""
        routine = context.raw("regions", raw.get("through")).get("encounters")
        on = raw.get("on", {})
        known = isinstance(routine, str) and context.names["routines"].find(routine)
        if not known or not isinstance(on, dict) or ENCOUNTER in map(str.lower, on):
            return raw
        return {**raw, "on": {**on, ENCOUNTER: [{"call": routine}]}}

    def leg(self, run: Run, key: str) -> Leg:
        raise NotImplementedError

    def next_move(self, run: Run) -> str:
        raise NotImplementedError

    def run(self, run: Run) -> Next:
        if world(run).fight:
            raise StoryError(f"'{self.keyword}' cannot start while a fight is under way")
        key = f"{run.frame.owner} {self.fingerprint}"
        now = run.state.clock
        under_way = world(run).leg
        if under_way is None or under_way.key != key or run.frame.progress is None:
            self._set_out(run, key)
        if road.leg(run).watched is None:  # what an encounter took is not rolled for
            change(run, region=self.through, leg=replace(road.leg(run), watched=now))
        see_to_the_fallen(run)
        if self._meets_something(run):
            return Branch(ENCOUNTER, resume=True)
        if road.leg(run).gone >= road.leg(run).length:
            change(run, leg=None)
            return None
        if not any(each.alive for each in run.members):
            return Branch(LOST)
        return Call(self.next_move(run), resume=True)

    def _set_out(self, run: Run, key: str) -> None:
        """Begin this leg, or take it up where it was left. Any other leg is paused."""
        paused = dict(world(run).paused)
        if under_way := world(run).leg:
            paused[under_way.key] = under_way.gone
        gone = paused.pop(key, 0)
        change(run, region=self.through, paused=paused)
        change(run, leg=replace(self.leg(run, key), gone=gone))
        run.move_frame(run.frame.index, progress=0)

    def _meets_something(self, run: Run) -> bool:
        """Roll for an encounter in each tick that is half gone. Return whether one comes."""
        tick, environ = road.tick(run), region(run).environ
        while ENCOUNTER in self.branches():
            middle = (road.leg(run).watched or 0) + tick // 2
            if middle > run.state.clock:
                break
            change(run, leg=replace(road.leg(run), watched=middle + tick // 2))
            if land.encounter(run, environ, night=is_night(middle) and environ != "safe"):
                change(run, leg=replace(road.leg(run), watched=None, auto=False))
                return True
        return False

    @property
    def forcible(self) -> Sequence[str]:
        return ()

    def possibilities(self) -> Sequence[Possible]:
        meeting = Possible(f"{self.keyword}: an encounter", Branch(ENCOUNTER, resume=True))
        return [Possible(self.keyword), meeting]

    def duration(self) -> Span:
        return Span(WATCH)

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class TravelStep(_Ticks, keyword="travel"):
    travel: Annotated[float, PlainValidator(_read_distance)]
    unit: Annotated[str, one_of(*land.UNITS)] = "leagues"
    by: Annotated[str, one_of(*land.MEANS)] = "foot"
    speed: Annotated[int, Field(ge=1, le=99)] | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        here = context.raw("regions", raw.get("through"))
        known = isinstance(raw.get("through"), str) and context.names["regions"].find(
            raw["through"]
        )
        if known and "speed" not in raw and (fault := _why_not(raw, here)):
            yield Problem(("through",), fault, code="bad-value")
        elif known and word_in(here, "environ", ["safe"]):
            yield Problem(("through",), _NOWHERE_TO_GO, code="bad-value")

    def leg(self, run: Run, key: str) -> Leg:
        here = region(run)
        usual = land.pace(here.environ, here.relief, here.terrain, self.by)
        pace = self.speed * land.LEAGUE * road.tick(run) // WATCH if self.speed else usual
        on_foot = self.by == "foot" and here.environ not in land.AT_SEA
        return Leg(key, max(1, round(self.travel * land.UNITS[self.unit])), pace, on_foot)

    def usual_duration(self, adventure: Adventure) -> Span:
        """Return the time on the march, with no halt and no darkness."""
        here = adventure.system_tables["regions"][self.through]
        tick = land.ENVIRONS[here.environ].tick
        usual = land.pace(here.environ, here.relief, here.terrain, self.by)
        pace = self.speed * land.LEAGUE * tick // WATCH if self.speed else usual
        unit = HOUR if tick == WATCH else tick
        return Span(ceil(self.travel * land.UNITS[self.unit] * tick / max(1, pace) / unit) * unit)

    def next_move(self, run: Run) -> str:
        return road.next_move(run, meets=ENCOUNTER in self.branches())


_NOWHERE_TO_GO = "a safe region has no pace of travel; use 'linger' there"


def _why_not(raw: Mapping[str, Any], here: Mapping[str, Any]) -> str:
    environ = word_in(here, "environ", land.ENVIRONS, "wilderness")
    relief = word_in(here, "relief", land.MOVEMENT, "flat")
    by = word_in(raw, "by", land.MEANS, "foot")
    if not (environ and relief and by):
        return ""
    terrain = word_in(here, "terrain", land.MOVEMENT[relief])
    if environ == "safe":
        return _NOWHERE_TO_GO
    if environ in land.AT_SEA:
        return "at sea, give the ship's 'speed' in leagues a watch"
    if by != "foot" and "terrain" not in here:
        return f"to go by {by}, the region needs a 'terrain'"
    if terrain and not land.pace(environ, relief, terrain, by):
        return f"a {by} cannot cross {relief} {terrain}"
    return ""


class LingerStep(_Ticks, keyword="linger"):
    linger: Annotated[int, Field(ge=1, le=1000)]

    def leg(self, run: Run, key: str) -> Leg:
        return Leg(key, self.linger)

    def usual_duration(self, adventure: Adventure) -> Span:
        here = adventure.system_tables["regions"][self.through]
        return Span(self.linger * land.ENVIRONS[here.environ].tick)

    def next_move(self, run: Run) -> str:
        return road.LINGER
