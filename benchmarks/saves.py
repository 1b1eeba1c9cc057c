"""Times the library and the Load screen with few saves and with many. Needs Linux."""

import os
import re
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import GRAVELIGHT
from terminal import Terminal

from gravelight import Game, load_adventure
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

FEW, MANY, REPEATS = 50, 5000, 7
WORK = ("the library, from the start", "Load, from the library", "Load, from a game")


def fill(folder: Path, count: int) -> None:
    """Each is a game of its own, with a log, which is the most that there can be to list."""
    saves = Saves(folder)
    playthrough = Playthrough.begin(Game.start(load_adventure("warwick-house"), seed=1))
    for _ in range(3):
        playthrough.answer(playthrough.game.prompt.options[0])
    saves.autosave(playthrough)
    saves.close()
    save = saves.find("autosave")
    for number in range(1, count):
        id = f"{number:012}"
        progress = replace(
            save.progress, id=id, case=replace(save.case, id=id), log=f"{id}.log.jsonl"
        )
        replace(save, path=folder / f"autosave-{id}.save.toml", progress=progress).write()
        os.link(playthrough.log.path, folder / progress.log)


def timed(terminal: Terminal, key: str, words: str) -> float:
    terminal.settle(1)
    terminal.output, before = b"", terminal.wait_for("")
    terminal.send(key)
    return terminal.wait_for(words) - before


def visit(folder: Path) -> list[float]:
    """Return the seconds for each piece of work, and then the most memory in megabytes."""
    with Terminal(GRAVELIGHT, "--saves", folder) as terminal:
        times = [terminal.wait_for("Continue"), timed(terminal, "l", "Autosave")]
        timed(terminal, "\x1b1", "Leads")
        timed(terminal, "\x1b", "Sheet")
        terminal.press("u"), terminal.press("1")  # so that the folder has changed
        times.append(timed(terminal, "l", "Autosave"))
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        return [*times, int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024]


def report(heading: str, few: list[float], many: list[float]) -> None:
    print(heading)
    for name, a, b in zip(WORK, few, many, strict=False):
        print(f"  {name:28} {a * 1000:4.0f} ms and {b * 1000:4.0f} ms  ratio {b / a:.2f}")
    print(f"  {'most memory':28} {few[-1]:4.0f} MB and {many[-1]:4.0f} MB")


def main(folders: list[Path]) -> None:
    print(f"With {FEW} saves and with {MANY:,} (the aims are a ratio of 1.5, and 150 MB)")
    for folder, count in zip(folders, (FEW, MANY), strict=True):
        fill(folder, count)
    visit(folders[0])  # which compiles the source
    for folder in folders:
        (folder / ".index.json").unlink(missing_ok=True)
    report("The first time, before they are indexed", *map(visit, folders))
    for folder in folders:
        Saves(folder).entries()
    rounds = [list(map(visit, folders)) for _ in range(REPEATS)]
    sides = ([*map(median, zip(*side, strict=True))] for side in zip(*rounds, strict=True))
    report(f"After that, the median of {REPEATS}", *sides)


if __name__ == "__main__":
    with TemporaryDirectory() as few, TemporaryDirectory() as many:
        main([Path(few), Path(many)])
