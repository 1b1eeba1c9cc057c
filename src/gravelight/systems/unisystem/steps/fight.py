"""The `fight` step, a Turn at a time."""

from collections.abc import Sequence

from gravelight.engine.attempts import lookout
from gravelight.engine.run import Run
from gravelight.engine.steps.base import WayToLose
from gravelight.engine.steps.fight import FLED, Fighting
from gravelight.systems.unisystem.fight import staging
from gravelight.systems.unisystem.fight.spec import FightSpec
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.scores import sums_for
from gravelight.systems.unisystem.steps.check import CheckStep
from gravelight.systems.unisystem.steps.check_base import FAILURE
from gravelight.systems.unisystem.world import World


class FightStep(Fighting, keyword="fight"):
    decides = ("defeated", "killed")
    goal_fields = ("deeds", "deeds_told")

    fight: FightSpec

    @property
    def open_outcomes(self) -> Sequence[str]:
        return [each for each in super().open_outcomes if each != FLED or not self.fight.cornered]

    def uses_up(self, goal: str) -> str:
        return drama.TWIST if self.fight.goals[goal].twist else ""

    def begin(self, run: Run) -> None:
        is_watched_for = lookout.call_in(run) and self.fight.surprise == "party"
        staging.begin(run, self.fight, is_expected=is_watched_for and _watch_sees_it(run))

    def play(self, run: Run) -> str | None:
        return staging.play_a_turn(run, self.fight)

    def end(self, run: Run, outcome: str) -> None:
        staging.end(run, self.fight, outcome)

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.turn - 1 if world.fight else None


def _watch_sees_it(run: Run) -> bool:
    """House rule: a watch that makes a Notice roll saves the party from surprise."""
    notice = CheckStep.model_construct(check=sums_for("notice"), who="best", feat=False)
    return lookout.raises_the_alarm(run, notice.roll_all(run) != FAILURE)
