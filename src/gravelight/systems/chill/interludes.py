"""What the party can do for itself between scenes."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine import choices
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Go, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, Span
from gravelight.systems.chill import art_interludes, readiness, remedies
from gravelight.systems.chill.remedies import names, option, routine
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.recovery import can_be_woken, rest_would_help, rounds_to_recover
from gravelight.systems.chill.rules.sky import DAWN, YEAR, is_night
from gravelight.systems.chill.steps.health import SleepStep, TreatStep
from gravelight.systems.chill.timekeeping import pass_time
from gravelight.systems.chill.world import change, world


class _Rest(Action):
    """Waits until all have their breath back; or, if none is standing, until one comes round."""

    def run(self, run: Run) -> Next:
        living = [envoy for envoy in world(run).party if envoy.alive]
        rounds = [rounds_to_recover(envoy) for envoy in living if envoy.standing]
        seconds = (
            ROUND * max(rounds) if rounds else min((e.body.out_for for e in living), default=0)
        )
        return wait(run, Span(seconds), pass_time)


class _Retreat(Action):
    def run(self, run: Run) -> Next:
        refuge = run.adventure.header.refuge
        change(run, sheltering=True)
        return Go(refuge) if refuge else None


class _Report(Action):
    def run(self, run: Run) -> None:
        run.note("The party is up again.")


_SLEEP = (*routine(SleepStep, sleep=Span(DAWN, is_hour=True)), *routine(_Report))
ROUTINES = {
    **art_interludes.ROUTINES,
    **readiness.ROUTINES,
    **remedies.ROUTINES,
    f"party:{art.DREAM}": (*art_interludes.ROUTINES[f"party:{art.DREAM}"], *_SLEEP),
    "party:bind": routine(TreatStep, treat="wounds"),
    "party:wake": routine(TreatStep, treat="all"),
    "party:rest": routine(_Rest),
    "party:sleep": _SLEEP,
    "party:bed": (*routine(SleepStep, sleep=Span(DAY)), *routine(_Report)),
    "party:retreat": routine(_Retreat),
}


def has_nothing_to_offer(run: Run) -> bool:
    now = world(run)
    if now.sheltering or now.unseen.spells or not all(map(_is_fully_fit, now.party)):
        return False
    if run.node.safe and is_night(run.state.clock):
        return False
    of_use = {art.PERCEPTION, art.SHIELD, art.DREAM}
    of_use |= {vision.art for vision in run.adventure.system_tables["visions"].values()}
    return not any(each.id in of_use for envoy in now.party for each in envoy.art)


def _is_fully_fit(envoy: Envoy) -> bool:
    whole = envoy.body == Body(envoy.body.full, envoy.body.full)
    calm = envoy.willpower == envoy.abilities.willpower and not envoy.drowsy and not envoy.fled
    return whole and calm and not envoy.conditions


def interludes(run: Run) -> Iterator[Option]:
    living = [envoy for envoy in world(run).party if envoy.alive]
    up = [envoy for envoy in living if envoy.standing]
    safe = run.node.safe
    if not up:
        if any(envoy.body.out_for < YEAR for envoy in living):
            yield option("rest", "Lie there until someone comes round", "")
        return
    can_help = any(envoy.able for envoy in up)
    if afflicted := any(envoy.conditions for envoy in living):
        yield from remedies.for_conditions(run)
    if can_help and (bleeding := [envoy for envoy in living if envoy.body.bleeding]):
        yield option("bind", "Bind wounds", f"{names(bleeding)} will bleed until you do")
    if can_help and (senseless := [e for e in living if can_be_woken(e)]):
        yield option("wake", f"Wake {names(senseless)}", "")
    yield from art_interludes.options(run)
    if afflicted:
        yield from remedies.for_waiting(run)
        if not any(envoy.present for envoy in up):
            return
    if safe is not False and (winded := [envoy for envoy in up if rest_would_help(envoy)]):
        regained = ", ".join(f"{envoy.short_name} +{envoy.body.winded}" for envoy in winded)
        yield option("rest", "Catch your breath", f"Stamina: {regained}")
    drained = [envoy for envoy in up if envoy.willpower < envoy.abilities.willpower]
    drained = [envoy for envoy in drained if not envoy.has("evil-eye")]  # no sleep would help
    shaken = [envoy for envoy in drained if envoy.cold_feet]
    weary = bool(drained) or any(envoy.drowsy for envoy in up)
    night = is_night(run.state.clock)
    if safe and (weary or night):
        gain = "10 Willpower for each hour of night" if night else "gives up the rest of the day"
        advised = bool(shaken) or (weary and night)
        yield option("sleep", "Sleep until dawn", gain if weary else "", advised=advised)
    elif shaken:
        yield from _for_cold_feet(run, f"cold feet: {names(shaken)}")
    if safe and any(e.body.wounds or e.body.lost_to_wounds or not e.standing for e in living):
        yield option(
            "bed", "Spend a day in bed", "heals a wound box each, and some Stamina", advised=False
        )


def _for_cold_feet(run: Run, detail: str) -> Iterator[Option]:
    """Offer a way to recover. If the node forbids retreat, only when no choice is open."""
    refuge, may_retreat = run.adventure.header.refuge, run.node.retreat
    if may_retreat and refuge and refuge != run.state.node and not world(run).sheltering:
        yield option("retreat", "Get away to somewhere safe", detail)
    elif may_retreat or not choices.any_open(run, run.script[run.state.node or ""]):
        yield option("sleep", "Withdraw, and sleep until dawn", detail)
