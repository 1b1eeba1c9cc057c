"""The `fight` step, a round at a time."""

from collections.abc import Iterable, Sequence
from typing import Any

from gravelight.core.beats import Beat
from gravelight.core.events import Heading
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.line_prompt import ASIDE
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, WayToLose
from gravelight.engine.steps.fight import FLED, USUAL_OUTCOMES, WON, Fighting, Outcome
from gravelight.systems.chill import lore
from gravelight.systems.chill.fight import staging
from gravelight.systems.chill.fight.menu import take_declarations
from gravelight.systems.chill.fight.spec import WITHDREW, FightSpec, needed_in
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.outcome import outcome
from gravelight.systems.chill.rules.round.sequence import play_round
from gravelight.systems.chill.world import World, change, world


class FightStep(Fighting, keyword="fight"):
    setbacks = (FLED, WITHDREW, LOST)
    decides = ("destroyed", "felled", "lying_down", "met", "found_by", "influence")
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
                retreat = take_declarations(battle, world(run).lore)
                was_opposed = any(foe.active for foe in battle.on("foes"))
                down = {foe.id for foe in battle.on("foes") if foe.will_rise}
                play_round(battle)
                if retreat:
                    beats.end_round_with(run, Beat("state", how=retreat))
                if run.script.is_free:
                    _warn_of_rising(run, (e for e in battle.on("foes") if e.id not in down))
                elif was_opposed and not run.player:
                    _say_why_it_goes_on(battle, any(run.holds(each.when) for each in waves))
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


def _say_why_it_goes_on(battle: Battle, more_to_come: bool) -> None:
    """Explain a fight that has no foe left standing, and yet is not over."""
    foes = battle.on("foes")
    if any(foe.active for foe in foes) or outcome(battle, more_to_come=more_to_come):
        return
    if rising := [foe.name for foe in foes if foe.will_rise]:
        beat = Beat("state", listed(rising), "will_rise")
    elif more_to_come or any(foe.unbeaten for foe in foes):
        beat = Beat("state", how="lull")
    else:
        beat = Beat("state", how="unfinished")
    beats.end_round_with(battle.referee, beat)


def _warn_of_rising(run: Run, foes: Iterable[Fighter]) -> None:
    """With no author to plant the clues, say that a fallen foe will rise, and what would end it."""
    for entry, being in {entry_of(e.being): e.being for e in foes if e.will_rise}.items():
        ways = [each.text for each in lore.lore_lines(run.adventure, entry) if each.topic == "end"]
        run.note(f"{being.subject} is only down, and will rise again.", "bad")
        advice = " ".join((*ways, "Without the means, this is the time to get away."))
        run.note(f"To finish it: {advice}" if ways else advice, topic=ASIDE)
