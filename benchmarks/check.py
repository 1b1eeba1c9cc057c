"""Times `gravelight check` beside inkjs's compiler, and on ten times the nodes."""

from collections.abc import Iterable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import story
from measuring import GRAVELIGHT, INKJS, install_ink_compiler, measure

NODES, REPEATS = 2000, 5


def write(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w") as file:
        file.writelines(f"{line}\n" for line in lines)
    return path


def compare(folder: Path) -> None:
    small = write(folder / "small.toml", story.as_toml(story.build(NODES)))
    large = write(folder / "large.toml", story.as_toml(story.build(10 * NODES)))
    ink = write(folder / "story.ink", story.as_ink(story.build(NODES)))
    commands = {
        f"gravelight, {NODES:,} nodes": (GRAVELIGHT, "check", small, "--strict"),
        f"gravelight, {10 * NODES:,} nodes": (GRAVELIGHT, "check", large, "--strict"),
        f"{INKJS}, {NODES:,} nodes": (
            "node",
            install_ink_compiler(folder),
            ink,
            "-o",
            f"{ink}.json",
        ),
    }
    # In turn, so that a busy spell slows all three.
    rounds = [[measure(*command) for command in commands.values()] for _ in range(REPEATS)]
    seconds = [median(each.seconds for each in side) for side in zip(*rounds, strict=True)]
    megabytes = [median(each.megabytes for each in side) for side in zip(*rounds, strict=True)]
    print(f"Checking a story, whole process, median of {REPEATS}")
    for name, time, memory in zip(commands, seconds, megabytes, strict=True):
        print(f"  {name:26} {time:5.2f} s  {memory:4.0f} MB")
    print(f"  ratio to inkjs {seconds[0] / seconds[2]:.2f} (the aim is 0.5 or less)")
    print(
        f"  ten times the nodes: {seconds[1] / seconds[0]:.1f} times the time, "
        f"{megabytes[1] / megabytes[0]:.1f} times the memory (the aim is 12 or less)"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        compare(Path(scratch))
