"""A watch on the road: what can be done with it, and what a sensible party would do."""

from collections.abc import Iterator, Sequence
from functools import partial

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, counted
from gravelight.core.odds import percent
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.builtins import today
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span, until
from gravelight.story.validation.steps import Step
from gravelight.systems.harn import interludes, timekeeping
from gravelight.systems.harn.rules import land
from gravelight.systems.harn.rules.almanac import (
    DAWN,
    HOUR,
    WATCH,
    WATCHES,
    is_night,
    rest_of_watch,
    watch,
)
from gravelight.systems.harn.steps.surroundings import held
from gravelight.systems.harn.world import Leg, able, change, light, living, region, weather, world

MARCH, DOZE, LINGER = "road:march", "road:doze", "road:linger"
_CAMP, _REST = "road:camp", "road:rest"
_AUTO = Option("auto", "Auto: until something happens", key="a")
_PASSING = {MARCH: "travels", _CAMP: "camps", _REST: "rests"}  # keys of data/words.toml
_WORN_OUT = 24  # points of weariness


def leg(run: Run) -> Leg:
    found = world(run).leg
    assert found
    return found


def tick(run: Run) -> int:
    return land.ENVIRONS[region(run).environ].tick


def _is_a_night_watch(run: Run) -> bool:
    now = run.state.clock
    return is_night(now + rest_of_watch(now) // 2)


def _pace(run: Run) -> int:
    """Return the feet covered in a tick. House rule: halved by darkness, and by carrying anyone."""
    overland = tick(run) == WATCH and region(run).environ not in land.AT_SEA
    blind = overland and _is_a_night_watch(run) and not light(run)
    helpless = (not each.standing or each.body.useless("leg") for each in living(run))
    return leg(run).pace // (1 + blind) // (1 + (leg(run).on_foot and any(helpless)))


def _stage(run: Run) -> tuple[int, int]:
    """Return the seconds and the feet of the next march. The last is rounded up to an hour."""
    pace, left, length = _pace(run), leg(run).length - leg(run).gone, tick(run)
    seconds = rest_of_watch(run.state.clock) if length == WATCH else length
    if length == WATCH and pace * seconds // length >= left:
        return min(seconds, -(-left * length // (pace * HOUR)) * HOUR), left
    return seconds, min(left, pace * seconds // length)


class _March(Action):
    """Marches one stage. Its distance counts at once, so a trigger that interrupts loses none."""

    def run(self, run: Run) -> Next:
        seconds = 0
        if run.frame.progress is None:
            seconds, feet = _stage(run)
            change(run, leg=replace(leg(run), gone=leg(run).gone + feet))
        doing: timekeeping.Activity = "marching" if leg(run).on_foot else "riding"
        return wait(run, Span(seconds), lambda run, s: timekeeping.pass_time(run, s, doing))


class _Doze(Action):
    def run(self, run: Run) -> Next:
        now = run.state.clock
        span = Span(min(rest_of_watch(now), max(0, leg(run).camp_until - now)))
        return wait(run, span, lambda run, s: timekeeping.pass_time(run, s, "sleeping"))


class _Linger(Action):
    def run(self, run: Run) -> Next:
        if run.frame.progress is None:
            change(run, leg=replace(leg(run), gone=leg(run).gone + 1))
        return wait(run, Span(tick(run)), run.system.pass_time)


ROUTINES: dict[str, Sequence[Step]] = {
    MARCH: (_March.model_construct(),),
    DOZE: (_Doze.model_construct(),),
    LINGER: (_Linger.model_construct(),),
}


def _march_detail(run: Run, meets: bool) -> str:
    (seconds, feet), night = _stage(run), _is_a_night_watch(run)
    doing: timekeeping.Activity = "marching" if leg(run).on_foot else "riding"
    tiring = timekeeping.weariness(doing, night=night, foul=weather(run).foul) * (seconds // HOUR)
    risk = land.odds_of_encounter(region(run).environ, night=night)
    parts = [land.distance_in_words(feet), f"fatigue +{tiring}" if tiring else ""]
    return " · ".join(filter(None, [*parts, f"encounter {percent(risk)}" if meets else ""]))


def _options(run: Run, meets: bool) -> Iterator[Option]:
    at_sea, on_foot = region(run).environ in land.AT_SEA, leg(run).on_foot
    verb = "Sail" if at_sea else "March" if on_foot else "Ride"
    yield interludes.offer(MARCH, f"{verb} on", lambda: _march_detail(run, meets))
    shed = f"sheds {timekeeping.SLEEP} fatigue an hour"
    if _is_a_night_watch(run):
        yield interludes.offer(
            _CAMP, f"{'Heave to' if at_sea else 'Camp'} until dawn", lambda: shed
        )
    else:
        yield interludes.offer(_REST, "Rest for a watch", lambda: shed)
    yield from interludes.gathering(run)
    yield from interludes.urgent(run)
    if any(interludes.other_business(run)):
        yield interludes.MORE
    yield _AUTO


def _advice(run: Run, options: Sequence[Option]) -> str:
    if urgent := next((each.id for each in options if each.advised), None):
        return urgent
    if _is_a_night_watch(run):
        return _CAMP
    party = living(run)
    if max(each.body.weariness for each in party) >= _WORN_OUT:
        return _REST
    hungry = any(each.body.hunger.lost for each in party) and not region(run).provides_food
    short = hungry and held(run, "food") < len(party)
    far = leg(run).length - leg(run).gone > _pace(run)
    food = (each.id for each in options if each.id.startswith(("party:forage", "party:fish")))
    return next(food, MARCH) if short and far and able(run) else MARCH


def _marked(run: Run, options: Sequence[Option]) -> tuple[Option, ...]:
    advised = _advice(run, options)
    return tuple(replace(each, sensible=each.id == advised) for each in options)


def _situation(run: Run) -> str:
    day, here = today(run), region(run)
    above = weather(run)
    sky = [str(above) if above.wind > 1 else above.sky] if here.has_a_sky else []
    left = f"{land.distance_in_words(leg(run).length - leg(run).gone)} to go"
    stores = [
        f"{store}: {counted(held(run, store) // len(living(run)), 'day')}"
        for store, provided in (("food", here.provides_food), ("water", here.provides_water))
        if not provided
    ]
    when = f"{day.day} {day.month_name}, {WATCHES[watch(run.state.clock) - 1]} watch"
    return capitalised(" · ".join([when, *sky, left, *stores]))


def next_move(run: Run, *, meets: bool) -> str:
    """Return the id of the routine to run next. `meets` is whether encounters are rolled."""
    now = run.state.clock
    if tick(run) != WATCH:
        return MARCH
    if now < leg(run).camp_until:
        return DOZE
    options = tuple(_options(run, meets))
    answer = _AUTO.id
    if not leg(run).auto:
        text, advise = _situation(run), partial(_advice, run, options)
        answer = run.ask(lambda: OptionPrompt(text, _marked(run, options), advise))
    if answer == _AUTO.id:
        answer = _advice(run, options)
        label = next(each.label for each in options if each.id == answer)
        run.note(f"{_situation(run)} › {label}" if leg(run).auto else f"{label}.")
        if answer in _PASSING:
            run.mark("move", "the party", _PASSING[answer])
        else:  # what follows says what came of it
            run.mark("working")
        change(run, leg=replace(leg(run), auto=True))
    if answer not in (_CAMP, _REST):
        return answer
    length = until(DAWN, now) if answer == _CAMP else rest_of_watch(now)
    change(run, leg=replace(leg(run), camp_until=now + length))
    return DOZE
