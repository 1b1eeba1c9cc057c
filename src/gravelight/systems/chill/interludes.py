"""What the party can do for itself between scenes."""

from collections.abc import Iterator, Sequence
from typing import Any

from gravelight.core.names import listed
from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Go, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import DAY, Span
from gravelight.story.steps import Step
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.recovery import DAWN, rounds_to_recover
from gravelight.systems.chill.steps.health import SleepStep, TreatStep, pass_time
from gravelight.systems.chill.world import change, world


class _Rest(Action):
    """Until everyone's wind is back; or, with no one standing, until someone comes round."""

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


def _steps(step: type[Action], **keys: Any) -> Sequence[Step]:
    return (step.model_construct(**keys),)


ROUTINES = {
    "party:bind": _steps(TreatStep, treat="wounds"),
    "party:wake": _steps(TreatStep, treat="all"),
    "party:rest": _steps(_Rest),
    "party:sleep": (*_steps(SleepStep, sleep=Span(DAWN, is_hour=True)), *_steps(_Report)),
    "party:bed": (*_steps(SleepStep, sleep=Span(DAY)), *_steps(_Report)),
    "party:retreat": _steps(_Retreat),
}


def wants_for_nothing(envoy: Envoy) -> bool:
    whole = envoy.body == Body(envoy.body.full, envoy.body.full)
    calm = envoy.willpower == envoy.abilities.willpower and not envoy.drowsy and not envoy.fled
    return whole and calm


def _option(id: str, label: str, detail: str) -> Option:
    return Option(f"party:{id}", label, advised=id != "bed", explain=lambda: detail)


def _names(envoys: Sequence[Envoy]) -> str:
    return listed([envoy.short_name for envoy in envoys])


def interludes(run: Run) -> Iterator[Option]:
    living = [envoy for envoy in world(run).party if envoy.alive]
    up = [envoy for envoy in living if envoy.standing]
    safe, refuge = run.node.safe, run.adventure.header.refuge
    if not up:
        if living:
            yield _option("rest", "Lie there until someone comes round", "")
        return
    can_help = any(envoy.able for envoy in up)
    if can_help and (bleeding := [envoy for envoy in living if envoy.body.bleeding]):
        yield _option("bind", "Bind wounds", f"{_names(bleeding)} will bleed until you do")
    if can_help and (senseless := [e for e in living if e.body.state == "unconscious"]):
        yield _option("wake", f"Wake {_names(senseless)}", "")
    if safe is not False and (winded := [envoy for envoy in up if envoy.body.winded]):
        regained = ", ".join(f"{envoy.short_name} +{envoy.body.winded}" for envoy in winded)
        yield _option("rest", "Catch your breath", f"Stamina: {regained}")
    drained = [envoy for envoy in up if envoy.willpower < envoy.abilities.willpower]
    shaken = [envoy for envoy in drained if envoy.cold_feet]
    if safe and (drained or any(envoy.drowsy for envoy in up)):
        yield _option("sleep", "Sleep until dawn", "10 Willpower for each hour of night")
    elif shaken and refuge and refuge != run.state.node and not world(run).sheltering:
        yield _option("retreat", "Get away to somewhere safe", f"cold feet: {_names(shaken)}")
    elif shaken:
        yield _option("sleep", "Withdraw, and sleep until dawn", f"cold feet: {_names(shaken)}")
    if safe and any(e.body.wounds or e.body.lost_to_wounds or not e.standing for e in living):
        yield _option("bed", "Spend a day in bed", "heals a wound box each, and some Stamina")
