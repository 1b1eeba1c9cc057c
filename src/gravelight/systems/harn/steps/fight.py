"""The `fight` step, one fighter's turn at a time."""

from collections.abc import Sequence

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.prompts import NumberPrompt
from gravelight.core.referee import Question
from gravelight.engine.attempts import lookout
from gravelight.engine.run import Run
from gravelight.engine.steps.base import WayToLose
from gravelight.engine.steps.fight import FLED, Fighting
from gravelight.systems.harn.fight import staging, turns
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.fight.spec import FightSpec
from gravelight.systems.harn.rules.fight.state import TURN, Fight
from gravelight.systems.harn.steps.check import CheckStep
from gravelight.systems.harn.world import World

_LONGEST = 100  # rounds, after which foes that can do nothing with the party give it up


class FightStep(Fighting, keyword="fight"):
    goal_fields = ("achieved", "told")

    fight: FightSpec

    @property
    def open_outcomes(self) -> Sequence[str]:
        return [each for each in super().open_outcomes if each != FLED or self.fight.escape]

    def begin(self, run: Run) -> None:
        spec = self.fight
        if lookout.call_in(run) and spec.surprise == "party" and _watch_sees_it(run):
            spec = spec.model_copy(update={"surprise": "none"})
        staging.begin(run, spec)

    def play(self, run: Run) -> str | None:
        combat = Combat(run, self.fight)
        if outcome := staging.outcome(combat):
            return outcome
        try:
            _play_a_turn(combat)
        except Question as question:
            if isinstance(question.prompt, NumberPrompt):  # a real die, part way through a turn
                combat.store()
            raise
        combat.store()
        return None

    def end(self, run: Run, outcome: str) -> None:
        staging.end(run, self.fight, outcome)

    def goals_reached(self, fight: Fight) -> Sequence[tuple[str, str]]:
        return [(goal, "") for goal in fight.achieved]  # the actor is set as it is reached

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - (not world.fight.turn) if world.fight else None


def _watch_sees_it(run: Run) -> bool:
    """House rule: a watch that passes a test of Awareness saves the party from surprise."""
    test = CheckStep.model_construct(check=["awareness"], who="best")
    return lookout.raises_the_alarm(run, "success" in test.stand_ins(test.outcome(run)))


def _play_a_turn(combat: Combat) -> None:
    run, fight = combat.run, combat.fight
    if not fight.turn:
        run.tell(Heading(f"Round {fight.round}"))
    fighter = fight.fighters[fight.turn]
    if fighter.being.alive and not fighter.gone:
        turns.play(combat, fighter.id)
    if fight.turn + 1 < len(fight.fighters):
        combat.fight = replace(combat.fight, turn=fight.turn + 1)
        return
    auto = combat.fight.auto if combat.fight.auto == "fight" else ""
    combat.fight = replace(combat.fight, round=fight.round + 1, turn=0, auto=auto)
    run.update(clock=run.state.clock + TURN)
    for each in combat:
        if each.unaware:
            combat.change(each.id, unaware=False)
        if each.hostile and fight.round >= _LONGEST:
            combat.change(each.id, gone="fled")
