"""The `fight` step, one fighter's turn at a time."""

from collections.abc import Mapping, Sequence

from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.names import loose
from gravelight.core.prompts import NumberPrompt
from gravelight.core.referee import Question
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Again, Branch, Mishap, Next
from gravelight.engine.steps.fight import WON, Fighting, steps_of, tell_ending
from gravelight.systems.harn.fight import staging, turns
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.fight.spec import OUTCOMES, FightSpec, Goal
from gravelight.systems.harn.rules.fight.state import TURN
from gravelight.systems.harn.world import World, change, world

_LONGEST = 100  # rounds, after which foes that can do nothing with the party give it up


class FightStep(Fighting, keyword="fight"):
    fight: FightSpec

    @property
    def goals(self) -> Mapping[str, Goal]:
        return self.fight.goals

    @property
    def open_outcomes(self) -> Sequence[str]:
        return OUTCOMES if self.fight.escape else (WON, LOST)

    def begin(self, run: Run) -> None:
        staging.begin(run, self.fight)

    def carry_on(self, run: Run) -> Next:
        fight = world(run).fight
        assert fight
        if fight.told < len(fight.achieved):
            change(run, fight=replace(fight, told=fight.told + 1))
            return steps_of(fight.achieved[fight.told])
        combat = Combat(run, self.fight)
        if result := self.ending_goal(fight.achieved) or staging.outcome(combat):
            tell_ending(run, result)
            staging.end(run, self.fight, result)
            return Branch(loose(result))
        try:
            _play_a_turn(combat)
        except Question as question:
            if isinstance(question.prompt, NumberPrompt):  # a real die, part way through a turn
                combat.store()
            raise
        combat.store()
        return Again()

    def mishaps(self) -> Sequence[Mishap]:
        return ("fall",)

    def rounds_fought(self, world: World) -> int | None:
        return world.fight.round - (not world.fight.turn) if world.fight else None

    def abandon(self, run: Run) -> None:
        if world(run).fight:
            staging.end(run, self.fight, WON)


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
