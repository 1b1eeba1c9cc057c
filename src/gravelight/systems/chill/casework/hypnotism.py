"""Hypnotism, used on a companion or on someone else."""

from collections.abc import Iterable
from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import in_words
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.casework.use_base import (
    CALM,
    CONTACT,
    REMEMBER,
    SkillRule,
    SkillUse,
    UseKeys,
)
from gravelight.systems.chill.facts.casebook import casebook, change_casebook
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Creature, Envoy
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.sky import HOUR, MINUTE
from gravelight.systems.chill.world import change, envoy_named, put, world


def _secret_id(envoy: Envoy, secret: Condition) -> str:
    when = secret.mark if secret.kind == "amnesia" else ""
    return f"{envoy.id} {secret.kind} {secret.by} {when}"


def secrets_of(run: Run, envoy: Envoy) -> list[Condition]:
    """List the envoy's conditions that hypnosis has yet to uncover."""
    found = (envoy.has("amnesia"), envoy.has("influenced"))
    return [
        each for each in found if each and _secret_id(envoy, each) not in casebook(run).confided
    ]


def would_help(run: Run, patient: Envoy, suggestion: str) -> bool:
    if suggestion == CALM:
        return patient.cold_feet and patient.willpower > 0
    if suggestion == CONTACT:
        return bool(patient.has("influenced"))
    return bool(secrets_of(run, patient))


def possible_patients(run: Run, hypnotist: Envoy) -> list[Envoy]:
    return [each for each in world(run).party if each.conscious and each.id != hypnotist.id]


class Hypnotism(SkillRule):
    """Plants a suggestion in the step's subject, or else puts a companion under."""

    keys = ("suggest",)
    needs_no_subject = True

    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        if raw.keys() >= {"suggest", "upon"}:
            message = "'suggest' is for a companion, and 'upon' is for someone else"
            yield Problem(("suggest",), message, True, code="conflicting-keys")

    def bar(self, run: Run, step: UseKeys, envoy: Envoy) -> str:
        return "" if step.upon or possible_patients(run, envoy) else "there is no one to hypnotise"

    def begin(self, use: SkillUse) -> Task:
        if use.step.upon:
            return use.task
        run, everyone = use.run, possible_patients(use.run, use.envoy)
        among = [each for each in everyone if would_help(run, each, use.step.suggest)] or everyone
        patient = run.choose_member("Who goes under?", among, best=lambda: among[0])
        return replace(use.task, others=(patient.id,))

    def finish(self, use: SkillUse) -> str:
        effect = {REMEMBER: _remember, CALM: _calm, CONTACT: _contact}[use.step.suggest]
        for id in () if use.failed else use.task.others:
            effect(use.run, envoy_named(use.run, id))
        return super().finish(use)


def _calm(run: Run, patient: Envoy) -> None:
    run.note(f"{patient.subject} wakes, and for an hour will act as if unafraid.", "good")
    put(run, afflict(patient, "steadied", until=run.state.clock + HOUR))


def _contact(run: Run, patient: Envoy) -> None:
    """Reach whatever Influences the patient, which shows its feelings and its powers."""
    hold = patient.has("influenced")
    if hold and (creature := _behind(run, hold)):
        run.note(f"Something else answers, in the voice of {patient.short_name}.", "bad")
        run.note(art.feelings_of(creature))
        lore.study(run, hold.by, ["ways"])
    else:
        run.note(f"Nothing answers through {patient.short_name}.")


def _remember(run: Run, patient: Envoy) -> None:
    secrets = secrets_of(run, patient)
    for secret in secrets:
        _uncover(run, patient, secret)
    ending = "remembers none of it" if secrets else "had nothing hidden to tell"
    run.note(f"{patient.subject} wakes, and {ending}.")


def _behind(run: Run, condition: Condition) -> Creature | None:
    is_named = condition.by in run.adventure.context.names["creatures"].ids
    return bestiary.creature(run.adventure, condition.by) if is_named else None


def _uncover(run: Run, patient: Envoy, secret: Condition) -> None:
    change_casebook(run, confided=(*casebook(run).confided, _secret_id(patient, secret)))
    creature = _behind(run, secret)
    name = creature.short_name if creature else "something with no name"
    if secret.kind == "amnesia":
        span = in_words(secret.count * MINUTE)
        run.note(f"{patient.subject} lives again through {span} that {name} took.", "good")
        _recover_the_stolen(run)
    else:
        run.note(f"In a flat voice, {patient.short_name} names the other will: {name}.", "good")
    if creature:
        lore.study(run, secret.by, ["habits"] if secret.kind == "influenced" else [])
        way = "steal-memory" if secret.kind == "amnesia" else "influence"
        lore.notice(run, creature.kind, way)


def _recover_the_stolen(run: Run) -> None:
    unseen = world(run).unseen
    noticed = {**dict.fromkeys(unseen.stolen, run.state.clock), **unseen.noticed}
    change(run, unseen=replace(unseen, noticed=noticed, stolen=()))
