"""Times `gravelight playtest` beside inkjs, whole process. Needs node and npm, on Linux."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import story

INKJS = "inkjs@2.4.0"
NODES, RUNS, REPEATS = 2000, 1000, 5
GRAVELIGHT = Path(sys.executable).with_name("gravelight")


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command: object, **environment: str) -> Measure:
    began = time.perf_counter()
    words, variables = list(map(str, command)), os.environ | environment
    with subprocess.Popen(words, env=variables, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(words)}")
    return Measure(time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def playtest(adventure: object, *options: object) -> Measure:
    return measure(GRAVELIGHT, "playtest", adventure, "--json", *options)


def against_inkjs(folder: Path) -> None:
    nodes, modules = story.build(NODES), folder / "node_modules"
    (toml := folder / "story.toml").write_text("\n".join(story.as_toml(nodes)) + "\n")
    (ink := folder / "story.ink").write_text("\n".join(story.as_ink(nodes)) + "\n")
    measure("npm", "install", "--silent", "--prefix", folder, INKJS)
    measure("node", modules / "inkjs/bin/inkjs-compiler.js", ink, "-o", folder / "story.json")
    driver = ("node", Path(__file__).with_name("ink_random.js"), folder / "story.json", RUNS)
    ours, theirs = [], []
    for _ in range(REPEATS):  # in turn, so that a busy spell slows both
        ours.append(playtest(toml, "--runs", RUNS, "--jobs", 1))
        theirs.append(measure(*driver, NODE_PATH=str(modules)))
    our_time, their_time = (median(each.seconds for each in side) for side in (ours, theirs))
    print(f"{RUNS:,} random games of a {NODES:,}-node story, one process, median of {REPEATS}")
    print(f"  gravelight {our_time:5.2f} s  {json.loads(ours[0].output)['answers']:,} answers")
    print(f"  {INKJS} {their_time:5.2f} s  {int(theirs[0].output):,} answers")
    print(f"  ratio {our_time / their_time:.2f} (the aim is 0.33 or less)")
    many = playtest(toml, "--runs", 30 * RUNS, "--jobs", 1)
    print(f"  memory {ours[0].megabytes:.0f} MB; with {30 * RUNS:,} games, {many.megabytes:.0f} MB")


def warwick_house() -> None:
    played = playtest("warwick-house", "--runs", RUNS, "--policy", "careful", "--jobs", 2)
    report = json.loads(played.output)
    print(f"{RUNS:,} careful games of Warwick House, two processes")
    won, answers = report["victories"]["rate"], report["answers"] / RUNS
    print(f"  {played.seconds:.1f} s, {won:.1%} won, {answers:.0f} answers a game")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        against_inkjs(Path(scratch))
    warwick_house()
