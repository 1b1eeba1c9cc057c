"""Bots play every bundled adventure, and the game is held to its invariants at every prompt.

usage: soak.py [GAMES [ADVENTURE...]]
"""

import gc
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random

from gravelight import load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import BOTS
from gravelight.core.dice import Dice
from gravelight.core.events import Check, Event
from gravelight.core.narration import rolls_told, transcribe
from gravelight.core.prompts import Prompt
from gravelight.engine.party import CREATE, gather, recruiting
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.system import Member
from gravelight.engine.tutor import explanation
from gravelight.storage.characters import Character
from gravelight.storage.library import bundled
from gravelight.storage.plain_data import dump_state, restore_state
from gravelight.story.adventure import Adventure

GAMES = 20_000
DRAWN_EVERY = 41  # games; drawing all that a player could look at costs far more than playing


@cache
def loaded(id: str) -> Adventure:
    adventure = load_adventure(id)
    gc.freeze()
    return adventure


def party_for(adventure: Adventure, number: int) -> list[Member]:
    """In turn: the suggested one, ready-made characters by lot, and new ones made at random."""
    random, (fewest, most) = Random(number), adventure.party_size
    ready_made = list(find_system(adventure.header.system).ready_made(adventure))
    size = random.randint(fewest, min(most, len(ready_made)))
    if number % 3 == 2:
        made = recruiting(adventure, [CREATE] * size, Dice(number), at_random=True)
        return gather(adventure, made.result)
    return gather(adventure, random.sample(ready_made, size) if number % 3 else None)


class Inspector:
    """Stands between the game and its bot."""

    def __init__(self, trial: BotGame, policy: str, draws: bool) -> None:
        self.run, self.bot, self.draws = trial.run, BOTS[policy](trial.seed), draws
        self.ids, self.clock = [each.id for each in trial.party], self.run.state.clock

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        self.inspect()
        if self.draws:
            draw(self.run, prompt, told)
        return self.bot(prompt, told)

    def inspect(self) -> None:
        run, state = self.run, self.run.state
        assert state.clock >= self.clock, "the clock ran backwards"
        self.clock = state.clock
        assert [each.id for each in run.members] == self.ids, "the party changed"
        assert {state.lead, state.actor, *state.carried} <= {*self.ids}, "a stranger has a part"
        for each in run.members:
            assert each.able <= each.present <= each.standing <= each.alive, f"{each.id} is amiss"
            assert all(g.value <= g.maximum for g in run.system.gauges(each)), "a gauge overflows"

    def finish(self) -> None:
        self.inspect()
        run, state, system = self.run, self.run.snapshot(), self.run.system
        kinds = ({n: type(v) for n, v in each.variables.items()} for each in (state, run.adventure))
        assert next(kinds) == next(kinds), "a variable changed its type"
        assert system.board(run) is None, "a fight outlasted the game"
        assert restore_state(dump_state(state, system), system) == state, "it would not save whole"
        for member in system.careers.leave(run):
            name = run.adventure.header.system
            read = Character.of(Character(name, member).table, name)
            assert read.member == member, f"{member.id} would not go on the roster whole"


def draw(run: Run, prompt: Prompt, told: list[Event]) -> None:
    system, dice = run.system, run.dice
    ids = [each.id for each in prompt.options]
    assert len(set(ids)) == len(ids), "two options share an id"
    for roll in rolls_told(told):
        explanation(system.tutor, roll)
        system.reference(roll if isinstance(roll, Check) else None)
    _ = transcribe(told), [each.detail for each in prompt.options]
    _ = system.statuses(run), system.board(run), system.bestiary(run), system.papers(run)
    _ = system.outlook(run), [system.sheet(each, run) for each in run.members]
    assert run.dice == dice, "looking rolled a die"


def play(id: str, number: int) -> tuple[int, str]:
    """The answers given, and what went wrong."""
    adventure, policy = loaded(id), ("careful", "random")[number % 2]
    try:
        trial = BotGame(adventure, party_for(adventure, number), number)
        inspector = Inspector(trial, policy, draws=number % DRAWN_EVERY == 0)
        trial.play(inspector)
        assert trial.run.state.ending, f"stuck at {trial.node}: {trial.error or 'it never ends'}"
        inspector.finish()
    except Exception:
        return 0, "".join(traceback.format_exc().splitlines(keepends=True)[-5:])
    return len(trial.answers), ""


def soak(games: int, ids: list[str]) -> int:
    numbers, failed = range(-(-games // len(ids))), 0
    with ProcessPoolExecutor() as pool:
        for id in ids:
            began = time.perf_counter()
            results = list(pool.map(play, [id] * len(numbers), numbers, chunksize=25))
            faults = Counter(fault for _, fault in results if fault)
            print(
                f"{id:22} {len(results):6,} games {sum(count for count, _ in results):9,} answers "
                f"{faults.total():4} failed {time.perf_counter() - began:4.0f} s",
                flush=True,
            )
            for fault, count in faults.most_common(5):
                first = next(n for n, (_, each) in enumerate(results) if each == fault)
                print(f"  {count} times, first in game {first}:\n{fault}")
            failed += faults.total()
    return failed


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if sys.argv[1:] else GAMES
    sys.exit(bool(soak(wanted, sys.argv[2:] or list(bundled()))))
