"""Sends the app seeded bursts of keys, clicks and resizes through a pty, and fails at any internal
error or if the app stops answering. Needs Linux or macOS."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from terminal import Stopped, Terminal, click

WATCHED_APP = Path(__file__).with_name("watched_app.py").resolve()
INPUTS_A_START = 500
ESCAPE, ENTER, DONE = "\x1b", "\r", "\x1b[24~"  # the watched app reports each F12
ARROWS = [f"\x1b[{each}" for each in ("A", "B", "C", "D", "H", "F", "5~", "6~", "3~", "Z")]
KEYS = (  # each kind, with its weight
    (list("1234"), 22),
    (list("567890"), 4),
    ([ENTER], 12),
    ([ESCAPE], 10),
    (ARROWS, 10),
    (list("abcdefghijklmnoprstuwxy/? \t\x7f"), 28),
    (list("q"), 1),
    ([*"UCJNY\N{FULLWIDTH DIGIT ONE}\N{FULLWIDTH LATIN SMALL LETTER C}жé[]-^", "門"], 3),
    (["\x10", "\x1b[20~", "\x1bOQ", "\x03", "\x1b[200~pasted [/]\n1\x1b[201~"], 3),
)
SIZES = [(80, 24), (80, 24), (120, 40), (200, 60), (110, 32), (79, 23), (40, 10), (12, 4), (1, 1)]
SHORT_STORY = """
format = 1
id = "short"
title = "Short"
system = "chill"
start = "hall"
party = ["paul-wysocki"]
vars = { knocks = 0 }
nodes.out = { text = "Out.", ending = "victory" }
[nodes.hall]
text = "A hall."
choices = [
  { text = "Knock", do = [{ add.knocks = 1 }, { check = "luck" }] },
  { text = "Speak", ask = "Well?", on.open = "out", on.other = [{ say = "No." }] },
  { text = "Leave", goto = "out" },
  { text = "Break the story", add.knocks = "1 / 0" },
]
"""
# Keys that some starts begin with, since chance seldom reaches those screens.
OPENINGS = {(): "rs", ("play", "short.toml", "--watch"): "\x1bOQj"}
STARTS = (
    (),
    ("play", "short.toml"),
    ("play", "warwick-house"),
    ("play", "short.toml", "--watch"),
    ("play", "cast-offs", "--real-dice"),
    ("play", "low-water", "--ironman"),
    ("play", "lych-way"),
    ("create",),
    ("play", "the-quiet-hour"),
    ("play", "all-hands-out"),
)


def send_one(terminal: Terminal, chance: Random) -> None:
    width, height = terminal.size
    x, y, kind = chance.randrange(width), chance.randrange(height), chance.random()
    if kind < 0.02:
        terminal.resize(chance.choice(SIZES))
    elif kind < 0.16:
        terminal.send(click(x, chance.choice((y, height - 1))) * chance.choice((1, 1, 2)))
    elif kind < 0.2:  # a move, a drag, or the wheel
        terminal.send(f"\x1b[<{chance.choice((35, 32, 64, 65))};{x + 1};{y + 1}M")
    else:
        (keys,) = chance.choices(*zip(*KEYS, strict=True))
        terminal.send(chance.choice(keys))


def one_start(folder: Path, seed: int, inputs: int) -> int:
    """Return how many inputs the app took before they ran out, or one of them quit it."""
    chance, start, taken = Random(seed), STARTS[seed % len(STARTS)], 0
    fresh = ["--fresh"] if "play" in start else []  # the roster's party may be unfit to go
    arguments = (*start, *fresh, *(("--seed", seed) if start else ()), "--saves", folder)
    with Terminal(
        sys.executable, WATCHED_APP, *arguments, size=(80, 24), folder=folder
    ) as terminal:
        try:
            terminal.wait_for("\x1b[?1049h")
            terminal.send(OPENINGS.get(start, ""))
            while taken < inputs:
                burst = min(inputs - taken, chance.choice((1, 1, 2, 3, 5, 20)))
                terminal.output = b""
                for _ in range(burst):
                    send_one(terminal, chance)
                terminal.send(DONE)
                terminal.wait_for("<done>")
                taken += burst
        except Stopped as stop:
            if terminal.process.poll() is None and not terminal.has_closed:
                sys.exit(f"seed {seed}: the app stopped answering after {taken} inputs")
            if terminal.process.wait() and not any(folder.glob("error-*.txt")):
                sys.exit(f"seed {seed}: {stop}")
    for report in folder.glob("error-*.txt"):
        sys.exit(f"seed {seed}, after {taken} inputs:\n{report.read_text('utf-8')}")
    return taken


def one_player(first_seed: int, inputs: int) -> Counter[str]:
    """Start the app again and again with the same saves. Return how often each screen opened."""
    with TemporaryDirectory() as name:
        (folder := Path(name)).joinpath("short.toml").write_text(SHORT_STORY, "utf-8")
        seed = first_seed
        while inputs:
            inputs -= one_start(folder, seed, min(inputs, INPUTS_A_START))
            seed += 1
        return Counter((folder / "screens").read_text("utf-8").split())


def main(inputs: int, seed: int, jobs: int) -> None:
    from watched_app import every_screen

    shares = [min(5000, inputs - done) for done in range(0, inputs, 5000)]
    seeds = [seed + 1001 * index for index in range(len(shares))]
    with ProcessPoolExecutor(jobs) as pool:
        opened = sum(pool.map(one_player, seeds, shares), Counter())
    print(f"{inputs:,} inputs, and no internal error")
    print("  Opened: " + ", ".join(f"{name} {times}" for name, times in opened.most_common()))
    print("  Never opened: " + (", ".join(sorted(every_screen() - opened.keys())) or "none"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", type=int, nargs="?", default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    main(**vars(parser.parse_args()))
