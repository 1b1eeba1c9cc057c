"""What the party can do between scenes about its conditions."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.steps import Step
from gravelight.systems.chill import characters, fitness
from gravelight.systems.chill.rules import art, disease, faculties, poison, progression
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import odds_of_passing
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.timekeeping import pass_time, spend_moments
from gravelight.systems.chill.world import put, world


class _Antidote(Action):
    def run(self, run: Run) -> None:
        for helper in _with_an_antidote(run)[:1]:
            for envoy in filter(poison.poisoning, world(run).party):
                put(run, poison.give_antidote(run, envoy, helper))


class _Antivenom(Action):
    def run(self, run: Run) -> None:
        for helper in _with_antivenom(run)[:1]:
            for envoy in _bitten(run):
                put(run, poison.give_antidote(run, envoy, helper))


class _Doctor(Action):
    def run(self, run: Run) -> None:
        for doctor in _doctors(run)[:1]:
            for envoy in _patients(run):
                put(run, disease.attend(run, envoy, doctor, run.state.clock))


class _StrainToSee(Action):
    def run(self, run: Run) -> None:
        envoy = run.choose_member("Who strains to see?", _blind(run))
        assert isinstance(envoy, Envoy)
        put(run, art.strain_to_see(run, envoy, run.state.clock))
        spend_moments(run, MINUTE)


class _Wait(Action):
    def run(self, run: Run) -> Next:
        return wait(run, Span(max(0, seconds_to_wait(run) or 0)), pass_time)


class _WaitOut(Action):
    def run(self, run: Run) -> Next:
        return wait(run, Span(_seconds_hampered(run)), pass_time)


def routine(step: type[Action], **keys: Any) -> Sequence[Step]:
    return (step.model_construct(**keys),)


ROUTINES = {
    "party:antidote": routine(_Antidote),
    "party:antivenom": routine(_Antivenom),
    "party:doctor": routine(_Doctor),
    "party:strain": routine(_StrainToSee),
    "party:wait": routine(_Wait),
    "party:wait-out": routine(_WaitOut),
}


def _doctors(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if each.able and each.skill("medicine")]


def _with_an_antidote(run: Run) -> list[Envoy]:
    def carries_one(envoy: Envoy) -> bool:
        return any("antidote" in each.counts_as for each in characters.kit_of(run, envoy).articles)

    party = world(run).party
    supplied = any(each.alive and (each.skill("medicine") or carries_one(each)) for each in party)
    return _doctors(run) or [each for each in party if each.able and supplied]


def _with_antivenom(run: Run) -> list[Envoy]:
    """List who could give the antidotes to animals' venom that come with Outdoor Survival."""
    party = world(run).party
    supplied = any(each.alive and each.skill("outdoor-survival") for each in party)
    return [each for each in party if each.able and supplied]


def _bitten(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if (dose := poison.poisoning(each)) and dose.by]


def _patients(run: Run) -> list[Envoy]:
    return [e for e in world(run).party if e.alive and disease.wants_a_doctor(e, run.state.clock)]


def _blind(run: Run) -> list[Envoy]:
    return [e for e in world(run).party if e.able and art.may_strain_to_see(e, run.state.clock)]


def _not_in_control(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if each.standing and not each.self_possessed]


def seconds_to_wait(run: Run) -> int | None:
    """Return the time until the next change for anyone whom a condition has hold of."""
    releases = map(progression.next_release, _not_in_control(run))
    moments = [each for each in releases if each is not None]
    return min(moments) - run.state.clock if moments else None


def _seconds_hampered(run: Run) -> int:
    """Return the time until the Evil Way lifts the next of its bars on what the party can do."""
    scene = fitness.scene(run)
    waits = [
        scene.seconds_while(partial(faculties.obstacle_around, None, [need]))
        for need in faculties.OF_THE_SCENE
    ]
    rooted = (each.under("rooted") for each in world(run).party)
    waits += [(each.until or 0) - scene.now for each in rooted if each]
    return min((each for each in waits if each > 0), default=0)


def option(id: str, label: str, detail: str, *, advised: bool = True) -> Option:
    return Option(f"party:{id}", label, advised=advised, explain=lambda: detail)


def names(envoys: Sequence[Envoy]) -> str:
    return listed([envoy.short_name for envoy in envoys])


def for_conditions(run: Run) -> Iterator[Option]:
    poisoned = [each for each in world(run).party if poison.poisoning(each)]
    if poisoned and _with_an_antidote(run):
        yield option("antidote", f"Give {names(poisoned)} an antidote", "")
    elif (bitten := _bitten(run)) and _with_antivenom(run):
        giving = option("antivenom", f"Give {names(bitten)} antivenom", "", advised=False)
        yield replace(giving, key="v", is_extra=True)
    if (patients := _patients(run)) and _doctors(run):
        yield option("doctor", f"Have {_doctors(run)[0].short_name} see to {names(patients)}", "")
    if blind := _blind(run):
        odds = percent(odds_of_passing(max(each.abilities.luck for each in blind)))
        yield option("strain", "Strain to see", f"{names(blind)}: {odds}; costs 1 Luck, for good")


def for_waiting(run: Run) -> Iterator[Option]:
    if seconds_to_wait(run) is not None:
        anyone_is_fit = any(each.present for each in world(run).party)
        label = (
            f"Wait for {names(_not_in_control(run))}" if anyone_is_fit else "Wait for it to pass"
        )
        yield option("wait", label, "", advised=not anyone_is_fit)


def for_waiting_out(run: Run) -> Iterator[Option]:
    """Offer to wait until the Evil Way lifts a bar on what the party can do."""
    now = world(run)
    is_touched = now.unseen.spells or any(each.conditions for each in now.party)
    if is_touched and any(each.present for each in now.party) and _seconds_hampered(run):
        yield option("wait-out", "Wait for it to lift", "")
