"""What the party can do for itself, between scenes and on the road."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted, listed
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import BACK
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Call, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.steps import Step
from gravelight.systems.harn import magic_interludes
from gravelight.systems.harn.catalog import LIGHTS
from gravelight.systems.harn.rules import recovery
from gravelight.systems.harn.rules.almanac import DAWN, DAY, MINUTE, is_night
from gravelight.systems.harn.rules.gathering import FORAGING
from gravelight.systems.harn.scores import attempt_at
from gravelight.systems.harn.standing_orders import STANDING_ORDERS, ReviewStep
from gravelight.systems.harn.steps.gathering import (
    FishStep,
    ForageStep,
    WeatherloreStep,
    sky_reader,
)
from gravelight.systems.harn.steps.health import SleepStep, TendStep, patients, tending
from gravelight.systems.harn.steps.surroundings import LightStep
from gravelight.systems.harn.world import able, is_dark, light, living, region, stock

TEND, BREATHE = "party:tend", "party:breathe"
MORE = Option("party:more", "Other business…", key="o", unwise=True)
_WEARY = 10  # points of weariness that are worth a bed


def offer(id: str, label: str, explain: Callable[[], str], *, advised: bool = False) -> Option:
    return Option(id, label, advised=advised, explain=explain)


def _seconds_to_rest(run: Run) -> int:
    return max(map(recovery.seconds_to_rest, living(run)), default=0)


class _Breathe(Action):
    def run(self, run: Run) -> Next:
        seconds = _seconds_to_rest(run)
        if run.frame.progress is None:
            run.note(f"The party rests for {counted(seconds // MINUTE, 'minute')}.")
        return wait(run, Span(seconds), run.system.pass_time)


class _More(Action):
    """Offers the rarer interludes, in a submenu so that they do not bury a scene's choices."""

    def run(self, run: Run) -> Next:
        options = (*other_business(run), BACK)
        answer = run.ask(lambda: OptionPrompt("Other business", options, lambda: BACK.id))
        return None if answer == BACK.id else Call(answer)


def _step(kind: type[Step], **keys: Any) -> tuple[Step, ...]:
    return (kind.model_construct(**keys),)


ROUTINES: dict[str, Sequence[Step]] = {
    TEND: _step(TendStep, tend=True),
    BREATHE: _step(_Breathe),
    MORE.id: _step(_More),
    STANDING_ORDERS.id: _step(ReviewStep),
    "party:sleep": _step(SleepStep, sleep=Span(DAWN, is_hour=True)),
    "party:bed": _step(SleepStep, sleep=Span(DAY)),
    "party:sky": _step(WeatherloreStep, weatherlore=True),
    **{f"party:forage-{e}": _step(ForageStep, forage=e, who="each") for e in FORAGING},
    **{f"party:fish-{e}": _step(FishStep, fish=e, who="best") for e in FORAGING},
    **{f"party:light-{each}": _step(LightStep, light=each) for each in LIGHTS},
    **magic_interludes.ROUTINES,
}


def urgent(run: Run) -> Iterator[Option]:
    """Yield the options that come first: tending wounds, resting and healing by magic."""
    if able(run) and (hurt := patients(run)):
        names = listed([each.short_name for each in hurt])
        odds = f"Physician {tending(run, hurt[0]).eml}% · for faster healing"
        yield offer(TEND, f"Tend the wounds of {names}", lambda: odds, advised=True)
    if run.node.safe is not False and (seconds := _seconds_to_rest(run)):
        cost = f"{counted(seconds // MINUTE, 'minute')}, to shed fatigue"
        yield offer(BREATHE, "Catch your breath", lambda: cost, advised=True)
    yield from magic_interludes.urgent(run)


def gathering(run: Run) -> Iterator[Option]:
    here = region(run)
    if is_dark(run) or not able(run):
        return
    for verb, conditions in (("forage", here.foraging), ("fish", here.fishing)):
        if conditions:
            id = f"party:{verb}-{conditions}"
            step: Any = ROUTINES[id][0]
            yield offer(id, f"{verb.title()} for a watch", partial(step.forecast, run))


def lighting(run: Run) -> Iterator[Option]:
    for id, lamp in LIGHTS.items() if is_dark(run) and not light(run) else ():
        if left := stock(run, id):
            cost = f"{lamp.feet} feet for {lamp.hours} hours · {left} left"
            yield offer(f"party:light-{id}", f"Light a {lamp.name}", partial(str, cost))


def other_business(run: Run) -> Iterator[Option]:
    """Yield the options under "Other business". The road's own menu has gathering and sleep."""
    at_leisure = run.node.safe is not False or is_on_the_road(run)
    if reader := sky_reader(run):
        odds = f"Weatherlore · {reader.short_name} {attempt_at(reader, 'weatherlore').eml}%"
        yield offer("party:sky", "Read the sky", lambda: odds)
    yield from lighting(run)
    yield from magic_interludes.options(run, at_leisure=at_leisure)
    if at_leisure and not is_on_the_road(run):
        yield from gathering(run)
        if not run.node.safe and _wants_sleep(run):
            yield _sleep(run)


def is_on_the_road(run: Run) -> bool:
    return any(frame.progress is not None for frame in run.state.frames)


def _wants_sleep(run: Run) -> bool:
    return is_night(run.state.clock) or any(each.body.weariness for each in living(run))


def _sleep(run: Run) -> Option:
    return offer("party:sleep", "Sleep until dawn", lambda: "sheds weariness")


def interludes(run: Run) -> Iterator[Option]:
    if not living(run):
        return
    yield from urgent(run)
    if not able(run):
        yield replace(_sleep(run), advised=True)
    elif run.node.safe and _wants_sleep(run):
        weary = any(each.body.weariness >= _WEARY for each in living(run))
        yield replace(_sleep(run), advised=weary, unwise=not weary)
    if run.node.safe and any(each.body.injury or not each.able for each in living(run)):
        bed = offer("party:bed", "Spend a day in bed", lambda: "wounds are tested every five days")
        yield replace(bed, unwise=True)
    if any(other_business(run)):
        yield MORE
