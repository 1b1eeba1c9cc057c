"""Steps for the curses and ailments that creatures pass on, and for their cures."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Possible, Who, WithOutcomes
from gravelight.story.validation.fields import StepCondition, naming
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import bestiary, spawning
from gravelight.systems.chill.creatures import inherited, raw_creature
from gravelight.systems.chill.rules import curses, harm, lasting_evil
from gravelight.systems.chill.rules.afflicting import relieve
from gravelight.systems.chill.rules.conditions import AILMENTS
from gravelight.systems.chill.steps.health import MayFell
from gravelight.systems.chill.tables import CreatureId
from gravelight.systems.chill.world import envoys_meant, put, world

_PASSED_ON = ("poison", "disease", "passes_on", "drinks_blood", "omen")


class PreyStep(MayFell, keyword="prey"):
    """A creature bites, drains or dooms someone, with no fight and no roll to hit."""

    decides = ("risen",)

    prey: CreatureId
    who: Who = "actor"

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        creature = raw_creature(context, raw["prey"])
        if creature and not any(inherited(creature, key) for key in _PASSED_ON):
            message = f"'{raw['prey']}' leaves nothing in its prey; use 'hurt' or 'evil_way'"
            yield Problem(("prey",), message, code="bad-value")

    def run(self, run: Run) -> None:
        creature, now = bestiary.creature(run.adventure, self.prey), run.state.clock
        for envoy in envoys_meant(run, self.who, "Whom does it come to?"):
            if envoy.under("warded"):
                continue
            envoy = curses.bite(
                run, envoy, creature, now, spawning.fight_context(run.adventure).moon
            )
            if creature.traits.drinks_blood:
                envoy = curses.drink_blood(run, envoy, creature, now)
            if creature.traits.omen:
                envoy = curses.foretell(run, envoy, creature, now)
            put(run, envoy)


class CureStep(Action, keyword="cure"):
    may_revive = True

    cure: Annotated[str, naming("ailments")]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for envoy in envoys_meant(run, self.who, "Who is cured?"):
            if self.cure == "rapt" and envoy.has("rapt"):
                put(run, lasting_evil.end_rapture(run, envoy, run.state.clock))
            elif any(map(envoy.has, AILMENTS[self.cure])):
                run.note(f"{envoy.subject} is free of it.", "good")
                run.mark("state", envoy.short_name, "cured", ids=(self.cure,))
                put(run, relieve(envoy, *AILMENTS[self.cure]))


class DolmenStep(WithOutcomes, keyword="dolmen"):
    """A dolmen is toppled. The condition says whether it is the right one, rightly done."""

    outcomes = ("success", "failure")
    may_revive = True

    dolmen: StepCondition

    def run(self, run: Run) -> Branch | None:
        is_right = run.holds(self.dolmen)
        for envoy in (each for each in world(run).party if each.has("rapt")):
            if is_right:
                put(run, lasting_evil.end_rapture(run, envoy, run.state.clock))
            else:
                run.note(f"The eyes of {envoy.short_name} open, and a stranger looks out.", "bad")
                put(run, harm.make_dead(relieve(envoy, "rapt")))
        return self.first_listed("success" if is_right else "failure")

    def possibilities(self) -> Sequence[Possible]:
        return (
            Possible("the right dolmen", self.first_listed("success"), when=self.dolmen),
            Possible("the wrong dolmen", self.first_listed("failure")),
        )


class SacrificeStep(Action, keyword="sacrifice"):
    """Someone risks their life for another, which destroys whatever haunts them."""

    decides = ("destroyed",)

    sacrifice: Who

    def run(self, run: Run) -> None:
        for envoy in envoys_meant(run, self.sacrifice, "Who takes the risk?"):
            hold = envoy.has("influenced")
            if hold and hold.haunting and envoy in world(run).party:  # else another has freed them
                put(run, lasting_evil.expel_haunter(run, envoy))
                spawning.destroy_haunter(run, hold.by)
