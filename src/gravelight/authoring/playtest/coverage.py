"""Finds what no game reached. A node with parameters is reached if any copy of it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gravelight.authoring.originals import original_owner, written_nodes
from gravelight.authoring.playtest.tally import Tally
from gravelight.engine.state import Path
from gravelight.story.adventure import Adventure, owner_id
from gravelight.story.validation.steps import Step


@dataclass(frozen=True)
class UntakenChoice:
    node: str
    choice: str
    ever_open: bool


@dataclass(frozen=True)
class UnreachedOutcome:
    where: str
    step: str
    outcome: str


def unvisited(adventure: Adventure, tally: Tally) -> list[str]:
    return [id for id in written_nodes(adventure) if owner_id("nodes", id) not in tally.reached]


def untaken_choices(adventure: Adventure, tally: Tally) -> Iterator[UntakenChoice]:
    """List the choices that no game took, at the nodes that were visited."""
    offered = {
        original_owner(adventure, owner_id("nodes", id, key))
        for id, keys in tally.offered.items()
        for key in keys
    }
    for id, node in adventure.nodes.items():
        for key in node.keyed_choices if owner_id("nodes", id) in tally.reached else ():
            if (owner := owner_id("nodes", id, key)) not in tally.reached:
                yield UntakenChoice(id, key, owner in offered)


def unreached_outcomes(adventure: Adventure, tally: Tally) -> Iterator[UnreachedOutcome]:
    def within(owner: str, path: Path, steps: Sequence[Step]) -> Iterator[UnreachedOutcome]:
        for index, step in enumerate(steps):
            for name, branch in step.branches().items():
                inner = owner, (*path, (index, name))
                if inner in tally.reached:
                    yield from within(*inner, branch)
                elif branch:
                    outcome = step.branch_title(name)
                    yield UnreachedOutcome(adventure.describe(owner), step.keyword, outcome)

    for id, owner in adventure.owners.items():
        if id in tally.reached:
            yield from within(id, (), owner.steps)
        elif owner.path[0] == "triggers":
            yield UnreachedOutcome(adventure.describe(id), "trigger", "firing")
        elif owner.path[0] == "items":
            yield UnreachedOutcome(adventure.describe(id), "item", "being used")
