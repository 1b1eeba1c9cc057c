"""Skills that are used on the party: Medicine and Hypnotism."""

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import in_words
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.casework.use_base import Craft, Job, SkillUse
from gravelight.systems.chill.facts.casebook import book, enter
from gravelight.systems.chill.rules import disease, poison, recovery
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import change, envoy_named, put, world


class Treatment(Craft):
    """Medicine: on the step's subject if it has one, or else on the party."""

    serves_the_party = True

    def bar(self, run: Run, step: SkillUse, envoy: Envoy) -> str:
        return "" if step.upon or envoy.skill("medicine") else "it takes a doctor"

    def rolls(self, step: SkillUse) -> bool:
        return bool(step.upon)

    def finish(self, job: Job) -> str:
        if job.step.upon:
            return super().finish(job)
        run, doctor = job.run, job.envoy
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


def _mark(envoy: Envoy, secret: Condition) -> str:
    when = secret.mark if secret.kind == "amnesia" else ""
    return f"{envoy.id} {secret.kind} {secret.by} {when}"


def secrets_of(run: Run, envoy: Envoy) -> list[Condition]:
    """List the envoy's conditions that hypnosis has yet to uncover."""
    found = (envoy.has("amnesia"), envoy.has("influenced"))
    return [each for each in found if each and _mark(envoy, each) not in book(run).confided]


def sitters(run: Run, hypnotist: Envoy) -> list[Envoy]:
    return [each for each in world(run).party if each.conscious and each.id != hypnotist.id]


class Hypnotism(Craft):
    """Plants a suggestion in the step's subject, or else recovers a companion's lost memories."""

    serves_the_party = True

    def bar(self, run: Run, step: SkillUse, envoy: Envoy) -> str:
        return "" if step.upon or sitters(run, envoy) else "there is no one to hypnotise"

    def begin(self, job: Job) -> Task:
        if job.step.upon:
            return job.task
        run, everyone = job.run, sitters(job.run, job.envoy)
        among = [each for each in everyone if secrets_of(run, each)] or everyone
        sitter = run.choose_member("Who goes under?", among, best=lambda: among[0])
        return replace(job.task, others=(sitter.id,))

    def finish(self, job: Job) -> str:
        run = job.run
        for sitter in (envoy_named(run, id) for id in job.task.others if not job.failed):
            secrets = secrets_of(run, sitter)
            for secret in secrets:
                _bring_out(run, sitter, secret)
            ending = "remembers none of it" if secrets else "had nothing hidden to tell"
            run.note(f"{sitter.subject} wakes, and {ending}.")
        return super().finish(job)


def _bring_out(run: Run, sitter: Envoy, secret: Condition) -> None:
    enter(run, confided=(*book(run).confided, _mark(sitter, secret)))
    is_named = secret.by in run.adventure.context.names["creatures"].ids
    creature = bestiary.creature(run.adventure, secret.by) if is_named else None
    name = creature.short_name if creature else "something with no name"
    if secret.kind == "amnesia":
        span = in_words(secret.count * MINUTE)
        run.note(f"{sitter.subject} lives again through {span} that {name} took.", "good")
        _recover_the_stolen(run)
    else:
        run.note(f"In a flat voice, {sitter.short_name} names the other will: {name}.", "good")
    if creature:
        lore.study(run, secret.by, ["habits"] if secret.kind == "influenced" else [])
        way = "steal-memory" if secret.kind == "amnesia" else "influence"
        lore.notice(run, creature.kind, way)


def _recover_the_stolen(run: Run) -> None:
    unseen = world(run).unseen
    noticed = {**dict.fromkeys(unseen.stolen, run.state.clock), **unseen.noticed}
    change(run, unseen=replace(unseen, noticed=noticed, stolen=()))
