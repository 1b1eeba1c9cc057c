"""The `fight` step, a round at a time."""

from collections.abc import Sequence

from gravelight.core.events import Heading
from gravelight.engine.run import Run
from gravelight.engine.steps.base import WayToLose
from gravelight.engine.steps.fight import FLED, Fighting
from gravelight.systems.cryptcrawl.fight import staging
from gravelight.systems.cryptcrawl.fight.menu import RoundMenu
from gravelight.systems.cryptcrawl.fight.spec import OUTCOMES, SUBDUED, FightSpec
from gravelight.systems.cryptcrawl.rules.fight.sequence import goes_on, play_round
from gravelight.systems.cryptcrawl.rules.fight.state import ROUND, Fight
from gravelight.systems.cryptcrawl.world import World


class FightStep(Fighting, keyword="fight"):
    endings = OUTCOMES

    fight: FightSpec

    @property
    def open_outcomes(self) -> Sequence[str]:
        return [each for each in super().open_outcomes if each != FLED or self.fight.escape]

    def begin(self, run: Run) -> None:
        staging.begin(run, self.fight, subduing=self.lists(SUBDUED))

    def play(self, run: Run) -> str | None:
        with staging.fighting(run, self.fight) as battle:
            if not goes_on(battle):
                return staging.outcome(battle.settled())
            run.tell(Heading(f"Round {battle.fight.round}"))
            play_round(battle, RoundMenu(run, battle))
            run.update(clock=run.state.clock + ROUND)
        return None

    def end(self, run: Run, outcome: str) -> None:
        staging.end(run, self.fight)

    def ending_goal(self, fight: Fight) -> str:
        """Leave it to `play`, since rounds go on after a goal while a life might be saved."""
        return ""

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("retreat",)

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - 1 if world.fight else None
