"""Times `gravelight playtest` beside inkjs, whole process. Needs node and npm, on Linux."""

import json
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import story
from measuring import GRAVELIGHT, INKJS, Measure, install_ink_compiler, measure

NODES, RUNS, REPEATS = 2000, 1000, 5


def playtest(adventure: object, *options: object) -> Measure:
    return measure(GRAVELIGHT, "playtest", adventure, "--json", *options)


def against_inkjs(folder: Path) -> None:
    nodes, modules = story.build(NODES), folder / "node_modules"
    (toml := folder / "story.toml").write_text("\n".join(story.as_toml(nodes)) + "\n")
    (ink := folder / "story.ink").write_text("\n".join(story.as_ink(nodes)) + "\n")
    measure("node", install_ink_compiler(folder), ink, "-o", folder / "story.json")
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
    arguments = ("warwick-house", "--runs", RUNS, "--policy", "careful", "--jobs", 2)
    runs = sorted((playtest(*arguments) for _ in range(REPEATS)), key=lambda run: run.seconds)
    played = runs[REPEATS // 2]
    report = json.loads(played.output)
    print(f"{RUNS:,} careful games of Warwick House, two processes, median of {REPEATS}")
    won, answers = report["victories"]["rate"], report["answers"] / RUNS
    print(f"  {played.seconds:.1f} s, {won:.1%} won, {answers:.0f} answers a game")
    print(f"  the runs took from {runs[0].seconds:.1f} to {runs[-1].seconds:.1f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        against_inkjs(Path(scratch))
    warwick_house()
