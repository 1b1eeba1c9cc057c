"""The `fight` step, a round at a time."""

from collections.abc import Sequence
from typing import Any

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, WayToLose
from gravelight.engine.steps.fight import FLED, USUAL_OUTCOMES, WON, Fighting, Outcome
from gravelight.systems.chill.fight import staging
from gravelight.systems.chill.fight.menu import take_declarations
from gravelight.systems.chill.fight.spec import WITHDREW, FightSpec, needed_in
from gravelight.systems.chill.rules.fight.outcome import outcome
from gravelight.systems.chill.rules.round.sequence import play_round
from gravelight.systems.chill.world import World, change, world


class FightStep(Fighting, keyword="fight"):
    setbacks = (FLED, WITHDREW, LOST)
    decides = ("destroyed", "lying_down", "met", "found_by", "influence")
    endings = USUAL_OUTCOMES | {WITHDREW: Outcome("It is over, for now.", FLED)}

    fight: FightSpec

    @classmethod
    def listable(cls, fight: Any) -> Sequence[str]:
        return (FLED, LOST) if needed_in(fight) else super().listable(fight)

    @property
    def open_outcomes(self) -> Sequence[str]:
        return (FLED, LOST) if self.fight.needed_goal else super().open_outcomes

    def begin(self, run: Run) -> None:
        staging.begin(run, self.fight)

    def play(self, run: Run) -> str | None:
        spec, fight = self.fight, world(run).fight
        assert fight
        waves = spec.waves[fight.waves :]
        wave_is_due = bool(waves) and waves[0].round <= fight.round
        if wave_is_due and not run.holds(waves[0].when):
            change(run, fight=replace(fight, waves=fight.waves + 1))
            return None
        with staging.fighting(run, spec) as battle:
            result = outcome(battle, more_to_come=any(run.holds(each.when) for each in waves))
            if result in (WON, WITHDREW) and spec.needed_goal:
                staging.finish_unopposed(battle, spec.needed_goal)
                return None
            if not (result or wave_is_due):
                run.tell(Heading(f"Round {fight.round}"))
                if spec.tease and fight.round > spec.tease:
                    staging.call_off(battle)
                take_declarations(battle, world(run).lore)
                play_round(battle)
                run.update(clock=battle.now)
        if wave_is_due and not result:
            staging.send_wave(run, spec, waves[0])
        return result

    def end(self, run: Run, outcome: str) -> None:
        if goal := self.ending_goal(world(run).fight):  # even if its own steps have left the node
            staging.end(run, self.fight, fate=self.fight.goals[goal].foes)
        else:
            staging.end(run, self.fight, result=outcome)

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall", "retreat")

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - 1 if world.fight else None
