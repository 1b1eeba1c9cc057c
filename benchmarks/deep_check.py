"""Times the deep check on the bundled adventures, the worked example and a hub of flags.

Name other adventures on the command line to time those too.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import story

from gravelight import load_adventure
from gravelight.authoring.explore.search import explore

ROOT = Path(__file__).parents[1]
FLAGS, NODES, REPEATS = 60, 2000, 3


def hub(idle_choices: int) -> str:
    """Write a story whose victory needs every flag, each set by a choice that is taken once."""
    flags = [f"f{n}" for n in range(FLAGS)]
    choices = [f'{{ text = "{each}", once = true, set.{each} = true }}' for each in flags]
    for n in range(idle_choices):
        when = f"{flags[n % FLAGS]} and not {flags[n // FLAGS]}"
        choices.append(f'{{ text = "Look {n}", when = "{when}", say = "Nothing." }}')
    choices.append(f'{{ text = "Win", when = "{" and ".join(flags)}", goto = "win" }}')
    return "\n".join(
        [
            'format = 1\nid = "hub"\ntitle = "Hub"\nsystem = "chill"\nstart = "hub"',
            *(f"vars.{each} = false" for each in flags),
            f'nodes.hub = {{ text = ".", choices = [{", ".join(choices)}] }}',
            'nodes.win = { text = ".", ending = "victory" }',
        ]
    )


def report(name: str, path: Path, aim: str = "") -> None:
    adventure, times = load_adventure(path), []
    for _ in range(REPEATS):
        began = process_time()
        result = explore(adventure)
        times.append(process_time() - began)
    print(f"  {name:36} {min(times):5.2f} s  {result.verdict:12} {aim}".rstrip())


def main(folder: Path) -> None:
    print(f"The deep check, processor time without loading, best of {REPEATS}")
    for path in sorted((ROOT / "adventures").iterdir()):
        if path.is_dir():
            report(path.name, path)
    report("the worked example", ROOT / "docs/authors/example", "(the aim is 10 s)")
    for name, text, aim in (
        (f"{FLAGS} flags", hub(0), "(the aim is 2 s)"),
        (f"{FLAGS} flags, and 900 more choices", hub(900), ""),
        (f"{NODES:,} nodes", "\n".join(story.as_toml(story.build(NODES))), ""),
    ):
        (path := folder / "story.toml").write_text(text, encoding="utf-8")
        report(name, path, aim)
    for name in sys.argv[1:]:
        report(Path(name).name, Path(name))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
