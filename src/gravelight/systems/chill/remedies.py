"""What the party can do between scenes about its conditions, and with the Art."""

from collections.abc import Iterator, Sequence
from typing import Any

from gravelight.core.grammar import listed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.steps import Step
from gravelight.systems.chill import casting, practice
from gravelight.systems.chill.catalog import DISCIPLINES
from gravelight.systems.chill.rules import art, course, disease, poison
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import odds_of_passing
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.timekeeping import pass_time, spend_moments
from gravelight.systems.chill.world import put, world


class _UseTheArt(Action):
    discipline: str

    def run(self, run: Run) -> None:
        among = practice.occasions(run, self.discipline)
        if willing := practice.users(run, self.discipline, among):
            practice.perform(run, self.discipline, willing, among)
            spend_moments(run, ROUND)


class _Antidote(Action):
    def run(self, run: Run) -> None:
        for helper in _with_an_antidote(run)[:1]:
            for envoy in filter(poison.poisoning, world(run).party):
                put(run, poison.give_antidote(run, envoy, helper))


class _Doctor(Action):
    def run(self, run: Run) -> None:
        for doctor in _doctors(run)[:1]:
            for envoy in _patients(run):
                put(run, disease.attend(run, envoy, doctor, run.state.clock))


class _Strain(Action):
    def run(self, run: Run) -> None:
        envoy = run.choose_member("Who strains to see?", _blind(run))
        assert isinstance(envoy, Envoy)
        put(run, art.trust_to_luck(run, envoy, run.state.clock))
        spend_moments(run, MINUTE)


class _Wait(Action):
    def run(self, run: Run) -> Next:
        return wait(run, Span(max(0, seconds_to_wait(run) or 0)), pass_time)


def routine(step: type[Action], **keys: Any) -> Sequence[Step]:
    return (step.model_construct(**keys),)


ROUTINES = {
    **{f"party:{id}": routine(_UseTheArt, discipline=id) for id in DISCIPLINES},
    "party:antidote": routine(_Antidote),
    "party:doctor": routine(_Doctor),
    "party:strain": routine(_Strain),
    "party:wait": routine(_Wait),
}


def _doctors(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if each.able and each.skill("medicine")]


def _with_an_antidote(run: Run) -> list[Envoy]:
    def carries_one(envoy: Envoy) -> bool:
        return any("antidote" in each.counts_as for each in casting.kit_of(run, envoy).articles)

    party = world(run).party
    supplied = any(each.alive and (each.skill("medicine") or carries_one(each)) for each in party)
    return _doctors(run) or [each for each in party if each.able and supplied]


def _patients(run: Run) -> list[Envoy]:
    return [e for e in world(run).party if e.alive and disease.wants_a_doctor(e, run.state.clock)]


def _blind(run: Run) -> list[Envoy]:
    return [e for e in world(run).party if e.able and art.may_trust_to_luck(e, run.state.clock)]


def _held(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if each.standing and not each.self_possessed]


def seconds_to_wait(run: Run) -> int | None:
    """Return the time until the next change for anyone whom a condition has hold of."""
    moments = [moment for each in _held(run) if (moment := course.let_go_at(each)) is not None]
    return min(moments) - run.state.clock if moments else None


def option(id: str, label: str, detail: str, *, advised: bool = True) -> Option:
    return Option(f"party:{id}", label, advised=advised, explain=lambda: detail)


def names(envoys: Sequence[Envoy]) -> str:
    return listed([envoy.short_name for envoy in envoys])


def for_conditions(run: Run) -> Iterator[Option]:
    poisoned = [each for each in world(run).party if poison.poisoning(each)]
    if poisoned and _with_an_antidote(run):
        yield option("antidote", f"Give {names(poisoned)} an antidote", "")
    if (patients := _patients(run)) and _doctors(run):
        yield option("doctor", f"Have {_doctors(run)[0].short_name} see to {names(patients)}", "")
    if blind := _blind(run):
        odds = percent(odds_of_passing(max(each.abilities.luck for each in blind)))
        yield option("strain", "Strain to see", f"{names(blind)}: {odds}; costs 1 Luck, for good")


def for_waiting(run: Run) -> Iterator[Option]:
    if seconds_to_wait(run) is not None:
        anyone_is_fit = any(each.present for each in world(run).party)
        label = f"Wait for {names(_held(run))}" if anyone_is_fit else "Wait for it to pass"
        yield option("wait", label, "", advised=not anyone_is_fit)


def of_the_art(run: Run) -> Iterator[Option]:
    party = world(run).party
    for id in dict.fromkeys(each.id for envoy in party for each in envoy.art):
        among = practice.occasions(run, id)
        if among and (able := practice.users(run, id, among)):
            best = max(able, key=lambda each: art.chance(each, id))
            open = practice.open_to(run, best, id, among)
            label = DISCIPLINES[id].name
            if id == art.DREAM:
                label = "Sleep until dawn, and seek a dream"
            elif open[0].label:
                label += f": {open[0].label}" if len(open) == 1 else "…"
            needy = [e for e in party if any(each.subject == e.id for each in open)]
            detail = f"{best.short_name} {art.prospects(best, id)}"
            yield option(id, label, detail, advised=_is_wise(id, needy, party))


def _is_wise(id: str, needy: Sequence[Envoy], party: Sequence[Envoy]) -> bool:
    if id == art.STAMINA:
        return any(each.body.lost_to_wounds or art.needs_restoring(each) for each in needy)
    if id == art.SHIELD:
        return any(each.kind != "influenced" for envoy in party for each in art.subjections(envoy))
    return id == art.WILLPOWER
