"""Counts over many games. Its size follows the adventure's, not the number of games."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from gravelight.authoring.originals import original_node
from gravelight.authoring.playtest.bot_game import BotGame, FightId
from gravelight.engine.machine import Change
from gravelight.engine.state import Place

Example = tuple[int, int]  # a game that shows something: its length, and its number
DEATHS, FALLS = "deaths", "falls"  # counted as if they were gauges
BY_A_GOAL = "left by a goal"


@dataclass
class Tally:
    """Counts for some games. Tallies add up the same, however the games were shared out."""

    runs: int = 0
    answers: int = 0
    endings: Counter[tuple[str, str]] = field(default_factory=Counter)  # by node and kind
    harm: Counter[tuple[str, str]] = field(default_factory=Counter)  # by node and gauge
    fights: Counter[tuple[FightId, str]] = field(default_factory=Counter)  # by outcome
    fights_won: Counter[FightId] = field(default_factory=Counter)
    rounds: Counter[FightId] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    endless: Counter[str] = field(default_factory=Counter)  # by the node of its last discovery
    offered: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    reached: dict[Place, int] = field(default_factory=dict)  # by the first game to get there
    examples: dict[tuple[str, Any], Example] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.answers += other.answers
        for name in ("endings", "harm", "fights", "fights_won", "rounds", "errors", "endless"):
            getattr(self, name).update(getattr(other, name))
        for node, ids in other.offered.items():
            self.offered[node] |= ids
        for place, number in other.reached.items():
            self.reached[place] = min(number, self.reached.get(place, number))
        for what, example in other.examples.items():
            self.keep_shortest(what, example)

    def keep_shortest(self, what: tuple[str, Any], example: Example) -> None:
        self.examples[what] = min(example, self.examples.get(what, example))

    def count(self, game: BotGame, number: int) -> None:
        """Add a finished game. Games must be counted in the order of their numbers."""
        self.runs += 1
        self.answers += len(game.answers)
        self.reached |= dict.fromkeys(game.reached.difference(self.reached), number)
        example = len(game.answers), number
        if game.error:
            self.errors[game.error] += 1
            self.keep_shortest(("error", game.error), example)
        elif kind := game.run.state.ending:
            self.endings[game.node, kind] += 1
            self.keep_shortest(("ending", game.node), example)
        else:
            node = [game.node, *game.visited][-1]  # the last to be discovered
            self.endless[node] += 1
            self.keep_shortest(("endless", node), example)


class HarmCounter:
    """Adds one game's injuries and fights to a tally, as they happen."""

    def __init__(self, tally: Tally, game: BotGame, number: int) -> None:
        self.tally, self.game, self.number = tally, game, number
        self._open: tuple[Change, int] | None = None  # a fight under way, and its rounds so far

    def __call__(self, change: Change) -> None:
        run, harm = self.game.run, self.tally.harm
        node = original_node(run.adventure, change.node)
        earlier = {each.id: each for each in run.system.members(change.before)}
        for now in run.members:
            if (was := earlier.get(now.id, now)) is not now:
                if was.alive and not now.alive:
                    harm[node, DEATHS] += 1
                if was.standing and not now.standing:
                    harm[node, FALLS] += 1
                for old, new in zip(run.system.gauges(was), run.system.gauges(now), strict=True):
                    if new.value < old.value:
                        harm[node, old.id] += old.value - new.value
        if change.step is None:
            return
        before, after = map(change.step.rounds_fought, (change.before, run.state.world))
        if before is None and after is not None:
            self.close()
        if before is not None and change.outcome:
            self._open = None
            self._count_fight(change, before, change.outcome)
        elif after is not None:
            self._open = change, after

    def close(self) -> None:
        """Count a fight that is still open as ended by one of its goals."""
        if self._open:
            self._count_fight(*self._open, BY_A_GOAL)
        self._open = None

    def _count_fight(self, change: Change, rounds: int, outcome: str) -> None:
        assert change.step
        tally, fight = self.tally, self.game.fight_of(change)
        tally.fights[fight, outcome] += 1
        tally.rounds[fight] += rounds
        tally.fights_won[fight] += outcome not in change.step.setbacks
        tally.keep_shortest(("fight", fight), (len(self.game.answers), self.number))
