"""Gives a game that starts or jumps within a visited scene somewhere to go back to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravelight.engine.state import Caller, Frame, Path
from gravelight.story.adventure import Adventure
from gravelight.story.reachability import reachable
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import LEADS_TO, Step, Verb


class _Link(NamedTuple):
    """A step that leads to a node or a routine."""

    verb: Verb
    source: KeyPath  # the section and id of the entry that has the step
    after: tuple[Frame, ...]  # the steps that follow it, in each branch that it is within


_Links = dict[KeyPath, list[_Link]]  # by where they lead


def assumed_callers(adventure: Adventure, node: str) -> tuple[Caller, ...]:
    """Return the visits that would be under way, had play come by the first that leads here."""
    callers: list[Caller] = []
    links = _all_links(adventure) if node in adventure.within_visits else {}
    while node in adventure.within_visits and node not in (each.node for each in callers[1:]):
        scene = _scene_of(adventure, links, node)
        if not (visit := next(_among(links, scene, "visits"), None)):
            break
        callers.insert(0, _caller(adventure, links, visit))
        node = callers[0].node
    return tuple(callers)


def is_only_visited(adventure: Adventure, node: str) -> bool:
    """Whether the node can come to a `back`, and play gets there only by way of a visit."""
    if node not in adventure.within_visits:
        return False
    links, header = _all_links(adventure), adventure.header
    scene = _scene_of(adventure, links, node)
    ways_in = [("nodes", id) for id in (header.start, header.lost, header.refuge)]
    # No step leads to a trigger, an item or an answer, so one may run outside any visit.
    is_open = any(e in ways_in or (e[0] != "nodes" and not links.get(e)) for e in scene)
    return not is_open and any(_among(links, scene, "visits"))


def _scene_of(adventure: Adventure, links: _Links, node: str) -> Sequence[KeyPath]:
    """List the node and all that leads to it without a visit, the nearest first."""
    sources = {
        entry: [link.source for link in leading if link.verb != "visits"]
        for entry, leading in links.items()
    }
    # A node with parameters may be visited only as its copies.
    ids = [node, *adventure.source_map.copies.get(("nodes", node), ())]
    return list(reachable(sources, [("nodes", id) for id in ids]))


def _among(links: _Links, entries: Sequence[KeyPath], verb: Verb) -> Iterator[_Link]:
    return (link for entry in entries for link in links.get(entry, ()) if link.verb == verb)


def _caller(adventure: Adventure, links: _Links, visit: _Link) -> Caller:
    """Follow a visit in a routine back through the first call of it, to a node."""
    source, frames, seen = visit.source, visit.after, {visit.source}
    while call := next((e for e in _among(links, [source], "calls") if e.source not in seen), None):
        source, frames = call.source, (*call.after, *frames)
        seen.add(source)
    if source[0] == "nodes":
        return Caller(str(source[1]), frames)
    # A trigger or an item has no node of its own, so it takes one where the player can go on.
    start, nodes = adventure.header.start, adventure.nodes
    hubs = (id for id in (start, *nodes) if nodes[id].choices and id not in adventure.within_visits)
    return Caller(next(hubs, start), frames)


def _all_links(adventure: Adventure) -> _Links:
    links: _Links = defaultdict(list)
    for owner, (path, steps) in adventure.owners.items():
        for step, after in _with_what_follows(owner, steps, ()):
            for verb, id in step.effects():
                if verb in LEADS_TO:
                    links[LEADS_TO[verb], id].append(_Link(verb, path[:2], after))
    return links


def _with_what_follows(
    owner: str, steps: Sequence[Step], path: Path
) -> Iterator[tuple[Step, tuple[Frame, ...]]]:
    for index, step in enumerate(steps):
        after = Frame(owner, path, index + 1)
        yield step, (after,)
        for name, branch in step.branches().items():
            for inner, frames in _with_what_follows(owner, branch, (*path, (index, name))):
                yield inner, (after, *frames)
