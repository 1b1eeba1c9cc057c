"""The `fight` step, a round at a time."""

from collections.abc import Mapping, Sequence
from typing import Any

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.names import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Again, Branch, Mishap, Next
from gravelight.engine.steps.fight import Fighting, steps_of, tell_ending
from gravelight.systems.chill.fight import staging
from gravelight.systems.chill.fight.menu import take_declarations
from gravelight.systems.chill.fight.spec import OUTCOMES, WITHDREW, FightSpec, GoalSpec, needed_in
from gravelight.systems.chill.rules.fight.outcome import outcome
from gravelight.systems.chill.rules.fight.sequence import play_round
from gravelight.systems.chill.rules.fight.state import Fight
from gravelight.systems.chill.world import World, change, world

_UNOPPOSED = ("won", WITHDREW)


class FightStep(Fighting, keyword="fight"):
    setbacks = ("fled", WITHDREW, LOST)
    decides = ("destroyed", "met", "found_by", "influence")

    fight: FightSpec

    @property
    def goals(self) -> Mapping[str, GoalSpec]:
        return self.fight.goals

    @classmethod
    def listable(cls, fight: Any) -> Sequence[str]:
        return ("fled", LOST) if needed_in(fight) else (*OUTCOMES, WITHDREW)

    def begin(self, run: Run) -> None:
        staging.begin(run, self.fight)

    def carry_on(self, run: Run) -> Next:
        spec, fight = self.fight, world(run).fight
        assert fight
        if fight.feats_told < len(fight.feats):
            feat = fight.feats[fight.feats_told]
            change(run, fight=replace(fight, feats_told=fight.feats_told + 1))
            run.update(actor=feat.who)
            return steps_of(feat.goal)
        if goal := self._ending_goal(fight):
            staging.end(run, spec, fate=spec.goals[goal].foes)
            return Branch(loose(goal))
        waves = spec.waves[fight.waves :]
        wave_is_due = bool(waves) and waves[0].round <= fight.round
        if wave_is_due and not run.holds(waves[0].when):
            change(run, fight=replace(fight, waves=fight.waves + 1))
            return Again()
        with staging.fighting(run, spec) as battle:
            result = outcome(battle, more_to_come=any(run.holds(each.when) for each in waves))
            if result in _UNOPPOSED and spec.needed_goal:
                staging.finish_at_leisure(battle, spec.needed_goal)
                return Again()
            if not (result or wave_is_due):
                run.tell(Heading(f"Round {fight.round}"))
                if spec.tease and fight.round > spec.tease:
                    staging.call_off(battle)
                take_declarations(battle, world(run).lore)
                play_round(battle)
                run.update(clock=battle.now)
        if result == WITHDREW:
            run.note("It is over, for now.", "bad")
        if result:
            tell_ending(run, result)
            staging.end(run, spec, result=result)
            return Branch("fled" if result == WITHDREW and not self._lists_withdrew else result)
        if wave_is_due:
            staging.send_wave(run, spec, waves[0])
        return Again()

    @property
    def open_outcomes(self) -> Sequence[str]:
        if self.fight.needed_goal:
            return "fled", LOST
        return *OUTCOMES, *[WITHDREW] * self._lists_withdrew

    @property
    def _lists_withdrew(self) -> bool:
        """Else a foe's leaving by choice is `fled`. A goal of that name has the first claim."""
        return WITHDREW in self.branches() and WITHDREW not in map(loose, self.fight.goals)

    def mishaps(self) -> Sequence[Mishap]:
        return ("fall", "retreat")

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - 1 if world.fight else None

    def abandon(self, run: Run) -> None:
        if fight := world(run).fight:
            goal = self._ending_goal(fight)  # its own steps may be what is leaving the node
            staging.end(run, self.fight, fate=self.fight.goals[goal].foes if goal else None)

    def _ending_goal(self, fight: Fight) -> str | None:
        return self.ending_goal(each.goal for each in fight.feats)
