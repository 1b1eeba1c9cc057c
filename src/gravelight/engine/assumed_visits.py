"""Gives a game that starts within a visited scene somewhere to go back to."""

from collections.abc import Collection, Iterator

from gravelight.engine.state import Caller, Frame
from gravelight.story.adventure import Adventure
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import LEADS_TO, walk


def assumed_callers(adventure: Adventure, node: str) -> tuple[Caller, ...]:
    """Return the visits that would be under way, had play come by the first that leads here."""
    callers: list[Caller] = []
    while node in adventure.within_visits and node not in (each.node for each in callers[1:]):
        if not (caller := _first_caller(adventure, node)):
            break
        callers.insert(0, caller)
        node = caller.node
    return tuple(callers)


def _first_caller(adventure: Adventure, node: str) -> Caller | None:
    """Search back along the links, to the nearest node that is visited."""
    scene: list[KeyPath] = [("nodes", node)]
    # A node with parameters may be visited only as its copies.
    scene += [("nodes", id) for id in adventure.source_map.copies.get(("nodes", node), ())]
    for entry in scene:
        for path, after in _links_to(adventure, entry, ["visits"]):
            # A trigger, an item or a routine has no node of its own.
            return Caller(str(path[1]) if path[0] == "nodes" else adventure.header.start, (after,))
        sources = (path[:2] for path, _ in _links_to(adventure, entry, ["goes to", "calls"]))
        scene += [each for each in dict.fromkeys(sources) if each not in scene]
    return None


def _links_to(
    adventure: Adventure, entry: KeyPath, verbs: Collection[str]
) -> Iterator[tuple[KeyPath, Frame]]:
    """Yield each owner of a step that leads to the entry, and the steps after that one."""
    for owner, (path, steps) in adventure.owners.items():
        for index, top in enumerate(steps):
            effects = (effect for step in walk([top]) for effect in step.effects())
            if any(verb in verbs and (LEADS_TO[verb], id) == entry for verb, id in effects):
                yield path, Frame(owner, index=index + 1)
