"""Steps for harm that no foe deals: falls, flames, disasters, poison and disease."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gravelight.core.dice import Formula
from gravelight.core.grammar import capitalised, counted
from gravelight.engine.run import Run
from gravelight.engine.steps.amounts import Amount, measure
from gravelight.engine.steps.base import Action, WayToLose, Who
from gravelight.story.clock import parse_duration
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import parsed
from gravelight.systems.chill.rules import disease, harm, hazards, poison, recovery
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Wound
from gravelight.systems.chill.steps.health import MayFell
from gravelight.systems.chill.tables import Column, Name, Score
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import envoys_meant, put, world


class _Harmful(Action):
    who: Who = "actor"

    def victims(self, run: Run) -> list[Envoy]:
        meant = envoys_meant(run, self.who, "Who bears it?")
        return [envoy for envoy in meant if not (envoy.fled and self.who == "each")]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class Hazard(_Harmful, MayFell):
    """Harm that strikes at once, and wakes any sleeper that it strikes."""

    def victims(self, run: Run) -> list[Envoy]:
        for envoy in (struck := [recovery.rouse(run, each) for each in super().victims(run)]):
            put(run, envoy)
        return struck


class FallStep(Hazard, keyword="fall"):
    fall: Amount

    def run(self, run: Run) -> None:
        victims, feet = self.victims(run), measure(run, self.fall, "Feet fallen")
        for envoy in victims:
            unhurt = ", and is not hurt" if feet <= hazards.SAFE_DROP else ""
            run.note(f"{envoy.subject} falls {feet:,} {'foot' if feet == 1 else 'feet'}{unhurt}.")
            put(run, hazards.fall(run, envoy, feet))


class CatastropheStep(Hazard, keyword="catastrophe"):
    catastrophe: Score
    peril: Name = "disaster"
    who: Who = "each"

    def run(self, run: Run) -> None:
        for envoy in self.victims(run):
            put(run, hazards.catastrophe(run, envoy, capitalised(self.peril), self.catastrophe))


def _round_after_round(
    run: Run, victims: Sequence[Envoy], amount: Formula | Expression, what: str, wound: Wound
) -> None:
    rounds, ids = measure(run, amount, f"Rounds of {what}"), [envoy.id for envoy in victims]
    run.note(f"{capitalised(what)}, for {counted(rounds, 'round')}.", "bad")
    for _ in range(rounds):
        caught = [e for e in world(run).party if e.id in ids and e.alive and e.body.state != "coma"]
        if not caught:
            break
        for envoy in caught:
            put(run, harm.wound(run, harm.bleed(run, envoy), wound))
        spend_moments(run, harm.ROUND)


class FireStep(Hazard, keyword="fire"):
    fire: Amount

    def run(self, run: Run) -> None:
        _round_after_round(run, self.victims(run), self.fire, "flames", "medium")


class SmokeStep(Hazard, keyword="smoke"):
    smoke: Amount
    who: Who = "each"

    def run(self, run: Run) -> None:
        _round_after_round(run, self.victims(run), self.smoke, "smoke", "light")


class PoisonStep(_Harmful, keyword="poison"):
    poison: Column

    def run(self, run: Run) -> None:
        for envoy in self.victims(run):
            put(run, poison.poison(run, envoy, self.poison, run.state.clock))


class DiseaseStep(_Harmful, keyword="disease"):
    disease: Annotated[int, Field(ge=1, le=100)]
    incubation: Annotated[int, parsed(parse_duration)] | None = None

    def run(self, run: Run) -> None:
        now = run.state.clock
        for envoy in self.victims(run):
            after = disease.expose(run, envoy, self.disease, now)
            if after != envoy and self.incubation is not None:
                after = afflict(after, "incubating", due=now + self.incubation)
            put(run, after)
        spend_moments(run, 0)  # one with no incubation shows at once
