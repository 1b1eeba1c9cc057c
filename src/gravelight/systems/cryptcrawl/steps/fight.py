"""The `fight` step, a round at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.names import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Again, Branch, Mishap, Next
from gravelight.engine.steps.fight import FLED, WON, Fighting, steps_of, tell_ending
from gravelight.systems.cryptcrawl.fight import staging
from gravelight.systems.cryptcrawl.fight.menu import Orders
from gravelight.systems.cryptcrawl.fight.spec import OUTCOMES, SUBDUED, FightSpec, GoalSpec
from gravelight.systems.cryptcrawl.rules.fight.sequence import goes_on, play_round
from gravelight.systems.cryptcrawl.rules.fight.state import ROUND
from gravelight.systems.cryptcrawl.world import World, change, world


class FightStep(Fighting, keyword="fight"):
    fight: FightSpec

    @property
    def goals(self) -> Mapping[str, GoalSpec]:
        return self.fight.goals

    @classmethod
    def listable(cls, fight: Any) -> Sequence[str]:
        return OUTCOMES

    @property
    def open_outcomes(self) -> Sequence[str]:
        possible = {SUBDUED: self._lists_subdued, FLED: self.fight.escape}
        return [each for each in OUTCOMES if possible.get(each, True)]

    @property
    def _lists_subdued(self) -> bool:
        return SUBDUED in self.branches()

    def begin(self, run: Run) -> None:
        staging.begin(run, self.fight, subduing=self._lists_subdued)

    def carry_on(self, run: Run) -> Next:
        fight = world(run).fight
        assert fight
        if fight.feats_told < len(fight.feats):
            feat = fight.feats[fight.feats_told]
            change(run, fight=replace(fight, feats_told=fight.feats_told + 1))
            run.update(actor=feat.who)
            return steps_of(feat.goal)
        with staging.fighting(run, self.fight) as battle:
            if goes_on(battle):
                run.tell(Heading(f"Round {fight.round}"))
                play_round(battle, Orders())
                run.update(clock=run.state.clock + ROUND)
                return Again()
        outcome = staging.outcome(fight)
        tell_ending(run, WON if outcome == SUBDUED else outcome)
        staging.end(run, self.fight)
        return Branch(WON if outcome == SUBDUED and not self._lists_subdued else loose(outcome))

    def mishaps(self) -> Sequence[Mishap]:
        return ("retreat",)

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - 1 if world.fight else None

    def abandon(self, run: Run) -> None:
        if world(run).fight:
            staging.end(run, self.fight)
