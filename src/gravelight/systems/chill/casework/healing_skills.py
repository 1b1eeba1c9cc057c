"""Skills that are used on the party: Medicine and Hypnotism."""

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import in_words
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse, UseKeys
from gravelight.systems.chill.facts.casebook import casebook, change_casebook
from gravelight.systems.chill.rules import disease, poison, recovery
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import change, envoy_named, put, world


class Medicine(SkillRule):
    """Medicine: on the step's subject if it has one, or else on the party."""

    needs_no_subject = True

    def bar(self, run: Run, step: UseKeys, envoy: Envoy) -> str:
        return "" if step.upon or envoy.skill("medicine") else "it takes a doctor"

    def rolls(self, step: UseKeys) -> bool:
        return bool(step.upon)

    def finish(self, use: SkillUse) -> str:
        if use.step.upon:
            return super().finish(use)
        run, doctor = use.run, use.envoy
        for envoy in filter(poison.poisoning, world(run).party):
            put(run, poison.give_antidote(run, envoy, doctor))
        party, seconds = recovery.first_aid(run, world(run).party)
        change(run, party=recovery.wake_the_unconscious(run, party))
        for envoy in world(run).party:
            if envoy.alive and disease.wants_a_doctor(envoy, run.state.clock):
                put(run, disease.attend(run, envoy, doctor, run.state.clock))
        spend_moments(run, seconds)
        fevers = (envoy.has("diseased") for envoy in world(run).party if envoy.alive)
        return FAILURE if any(each and not each.helper for each in fevers) else SUCCESS


def _secret_id(envoy: Envoy, secret: Condition) -> str:
    when = secret.mark if secret.kind == "amnesia" else ""
    return f"{envoy.id} {secret.kind} {secret.by} {when}"


def secrets_of(run: Run, envoy: Envoy) -> list[Condition]:
    """List the envoy's conditions that hypnosis has yet to uncover."""
    found = (envoy.has("amnesia"), envoy.has("influenced"))
    return [
        each for each in found if each and _secret_id(envoy, each) not in casebook(run).confided
    ]


def possible_patients(run: Run, hypnotist: Envoy) -> list[Envoy]:
    return [each for each in world(run).party if each.conscious and each.id != hypnotist.id]


class Hypnotism(SkillRule):
    """Plants a suggestion in the step's subject, or else recovers a companion's lost memories."""

    needs_no_subject = True

    def bar(self, run: Run, step: UseKeys, envoy: Envoy) -> str:
        return "" if step.upon or possible_patients(run, envoy) else "there is no one to hypnotise"

    def begin(self, use: SkillUse) -> Task:
        if use.step.upon:
            return use.task
        run, everyone = use.run, possible_patients(use.run, use.envoy)
        among = [each for each in everyone if secrets_of(run, each)] or everyone
        patient = run.choose_member("Who goes under?", among, best=lambda: among[0])
        return replace(use.task, others=(patient.id,))

    def finish(self, use: SkillUse) -> str:
        run = use.run
        for patient in (envoy_named(run, id) for id in use.task.others if not use.failed):
            secrets = secrets_of(run, patient)
            for secret in secrets:
                _uncover(run, patient, secret)
            ending = "remembers none of it" if secrets else "had nothing hidden to tell"
            run.note(f"{patient.subject} wakes, and {ending}.")
        return super().finish(use)


def _uncover(run: Run, patient: Envoy, secret: Condition) -> None:
    change_casebook(run, confided=(*casebook(run).confided, _secret_id(patient, secret)))
    is_named = secret.by in run.adventure.context.names["creatures"].ids
    creature = bestiary.creature(run.adventure, secret.by) if is_named else None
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
