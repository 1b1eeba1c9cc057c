"""Medicine, used on the party or on someone else."""

from gravelight.engine.run import Run
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse, UseKeys
from gravelight.systems.chill.rules import disease, poison, recovery
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import change, put, world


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
