"""Shares the games out among the cores."""

import gc
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import BOTS
from gravelight.authoring.playtest.tally import HarmCounter, Tally
from gravelight.core.dice import LARGEST_SEED
from gravelight.engine.starting_point import StartingPoint
from gravelight.engine.system import Member
from gravelight.storage.library import load_adventure
from gravelight.story.adventure import Adventure

_MOST_BATCHES = 100  # for one party: enough for a smooth bar, and no more however many the games
_SEEDS_APART = 1_000_003

Batch = tuple[int, range]  # a party's place in the list, and the games' numbers


@dataclass(frozen=True)
class Plan:
    """What to play. Game number `n` has the same seed, whichever process plays it."""

    parties: Sequence[Sequence[Member]]
    runs: int  # for each party
    seed: int
    policy: str
    point: StartingPoint | None = None
    known: Sequence[str] = ()

    def new_game(self, adventure: Adventure, number: int) -> BotGame:
        seed = (self.seed * _SEEDS_APART + number) % LARGEST_SEED
        return BotGame(adventure, self.parties[number // self.runs], seed, self.point, self.known)

    def played(self, adventure: Adventure, number: int) -> BotGame:
        game = self.new_game(adventure, number)
        return game.play(BOTS[self.policy](game.seed))

    def batches(self) -> Iterator[Batch]:
        size = -(-self.runs // _MOST_BATCHES)
        for party in range(len(self.parties)):
            numbers = range(party * self.runs, (party + 1) * self.runs)
            yield from ((party, numbers[at : at + size]) for at in range(0, self.runs, size))

    def play(self, adventure: Adventure, numbers: range, tally: Tally) -> None:
        for number in numbers:
            game = self.new_game(adventure, number)
            game.offered = tally.offered
            watch = HarmCounter(tally, game, number)
            game.play(BOTS[self.policy](game.seed), watch)
            if game.run.state.ending:
                watch.close()
            tally.count(game, number)


def play_all(
    adventure: Adventure, plan: Plan, jobs: int, progress: Callable[[int], None]
) -> list[Tally]:
    """Play every game, and return a tally for each party."""
    tallies = [Tally() for _ in plan.parties]
    batches = list(plan.batches())
    gc.freeze()  # the adventure is large and stays, so the collector need not keep walking it
    if min(jobs, len(batches)) == 1:
        for party, numbers in batches:
            plan.play(adventure, numbers, tallies[party])
            progress(len(numbers))
    else:
        for party, tally in _in_workers(adventure, plan, batches, jobs):
            tallies[party].add(tally)
            progress(tally.runs)
    return tallies


_loaded: dict[Path, Adventure] = {}  # a forked worker finds it here; any other loads it once


def _in_workers(
    adventure: Adventure, plan: Plan, batches: list[Batch], jobs: int
) -> Iterator[tuple[int, Tally]]:
    # These are slow to import, and often not needed.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children

    _loaded[adventure.path] = adventure
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to hear
    pool = ProcessPoolExecutor(min(jobs, len(batches)), initializer=deaf)
    try:
        yield from pool.map(partial(_play_batch, adventure.path, plan), batches)
    except BaseException:
        for worker in active_children():  # a batch can take minutes, and no one wants it now
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        del _loaded[adventure.path]


def _play_batch(path: Path, plan: Plan, batch: Batch) -> tuple[int, Tally]:
    if path not in _loaded:
        _loaded[path] = load_adventure(path)
    (party, numbers), tally = batch, Tally()
    plan.play(_loaded[path], numbers, tally)
    return party, tally
