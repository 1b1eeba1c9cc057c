"""Works out how much of an imported story a player can still get to."""

from collections.abc import Iterator
from typing import NamedTuple

from gravelight.authoring.twee.scenes import LOCKED, Choice, Scene, Step
from gravelight.core.grammar import counted, listed
from gravelight.story.reachability import reachable

_MOST_NAMED = 5


class Reach(NamedTuple):
    """The names of the passages, by whether a path leads to them from the start."""

    open: list[str]
    locked: list[str]
    cut_off: list[str]

    def lines(self) -> Iterator[str]:
        total = len(self.open) + len(self.locked) + len(self.cut_off)
        if self.locked:
            yield f"Behind locked links: {_some(self.locked)}."
        if self.cut_off:
            yield f"No imported link leads to {_some(self.cut_off)}."
        share = (
            f"{len(self.open):,} of {counted(total, 'passage')} ({100 * len(self.open) // total}%)"
        )
        yield f"Play can reach at most {share}, if every condition that was imported can be met."


def reach_of(scenes: list[Scene]) -> Reach:
    """Follow the links from the first scene."""
    start = [scenes[0].id]
    open = reachable({each.id: list(_exits(each, locked=False)) for each in scenes}, start)
    linked = reachable({each.id: list(_exits(each, locked=True)) for each in scenes}, start)
    reach = Reach([], [], [])
    for each in (scene for scene in scenes if scene.passage):
        group = (
            reach.open if each.id in open else reach.locked if each.id in linked else reach.cut_off
        )
        group.append(each.passage)
    return reach


def _exits(scene: Scene, *, locked: bool) -> Iterator[str]:
    ways: list[Scene | Choice] = [scene, *(e for e in scene.choices if locked or not e.locked)]
    for way in ways:
        yield from _targets([*way.do, {"goto": way.goto}], locked=locked)


def _targets(steps: list[Step], *, locked: bool) -> Iterator[str]:
    for step in steps:
        if locked or LOCKED not in (step.get("when"), step.get("if")):
            yield from (step[key] for key in ("goto", "visit") if step.get(key))
            yield from _targets([*step.get("then", ()), *step.get("else", ())], locked=locked)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    rest = [f"{more:,} more"] if more > 0 else []
    return listed([*(f"'{name}'" for name in names[:_MOST_NAMED]), *rest])
