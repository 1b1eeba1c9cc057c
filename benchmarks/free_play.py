"""Times free play through a pty, in a new game and in a long one. Needs Linux or macOS.

Usage: python benchmarks/free_play.py [ENTRIES [LINES]]
"""

import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from app import confirm, report
from measuring import GRAVELIGHT
from terminal import Terminal

from gravelight import Game
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.library import free_adventure
from gravelight.storage.settings import Settings, SettingsFile

ENTRIES, LINES = 5000, 60
NEW_PERSON_EVERY = 50  # entries
PROSE = "The lamp had gone out again, and none of us cared to be the one to relight it."
TYPED = (PROSE, "check perception -10", "roll 2d6+1", PROSE, "time 10m", "check luck each")
LONGEST_TIMED = 24  # keys of each line; the rest arrive together


def saved_game(folder: Path, entries: int) -> None:
    playthrough = Playthrough.begin(Game.start(free_adventure("chill"), seed=1))
    for number, line in enumerate(islice(cycle(TYPED), entries), 1):
        playthrough.answer(line if number % NEW_PERSON_EVERY else f"person Witness{number}")
    SettingsFile(folder).write(Settings(motion=False))
    saves = Saves(folder)
    saves.save(playthrough, "start")
    saves.close()


def timed(folder: Path, entries: int, lines: int) -> tuple[list[float], list[float]]:
    """Return the times of the letters, and of each Enter with its autosave."""
    saved_game(folder, entries)
    letters, enters = [], []
    with Terminal(GRAVELIGHT, "play", "--load", "start", "--saves", folder) as terminal:
        terminal.wait_for("Sheet")
        terminal.settle(0.4)
        for line in islice(cycle(TYPED), lines):
            letters += map(terminal.press, line[:LONGEST_TIMED])
            if rest := line[LONGEST_TIMED:]:
                terminal.press(rest)
            enters.append(terminal.press("\r"))
    confirm(folder, entries + lines)
    return letters, enters


def main(entries: int = ENTRIES, lines: int = LINES) -> None:
    print(
        "Key to paint in free play (the aim is under 50 ms at the 95th percentile, and no slower)"
    )
    medians = []
    with TemporaryDirectory() as folder:
        for count in (len(TYPED) * 10, entries):  # the first has a full page, too
            letters, enters = timed(Path(folder) / str(count), count, lines)
            report(f"a letter, after {count:,}", letters)
            report(f"Enter, after {count:,}", enters)
            medians.append(median(enters))
    print(f"  Enter takes {medians[1] / medians[0]:.2f} times as long in the long game")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
