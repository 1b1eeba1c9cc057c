"""Searches of a directed graph. None recurses, since a story can be thousands of nodes long."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def reachable(edges: Mapping[T, Collection[T]], *groups: Iterable[T]) -> dict[T, T | None]:
    """Map all that can be reached to the vertex before it, nearest first. A root has None.

    Each group of roots is searched from in turn, for what the groups before it did not reach.
    """
    before: dict[T, T | None] = {}
    for roots in groups:
        queue = [root for root in roots if root not in before]
        before |= dict.fromkeys(queue)
        for vertex in queue:
            for onward in edges.get(vertex, ()):
                if onward not in before:
                    before[onward] = vertex
                    queue.append(onward)
    return before


def reverse(edges: Mapping[T, Collection[T]]) -> dict[T, list[T]]:
    backward: dict[T, list[T]] = defaultdict(list)
    for origin, targets in edges.items():
        for target in targets:
            backward[target].append(origin)
    return backward


def cycles(edges: Mapping[T, Collection[T]]) -> Iterator[list[T]]:
    """Yield cycles that share no vertex: at least one wherever there is any."""
    seen: set[T] = set()
    reported: set[T] = set()
    for root in edges:
        trail = {} if root in seen else {root: iter(edges[root])}
        seen.add(root)
        while trail:
            onward = next(next(reversed(trail.values())), None)
            if onward is None:
                trail.popitem()
            elif onward in trail and onward not in reported:
                path = list(trail)
                cycle = path[path.index(onward) :]
                if reported.isdisjoint(cycle):
                    reported.update(cycle)
                    yield cycle
            elif onward in edges and onward not in seen:
                seen.add(onward)
                trail[onward] = iter(edges[onward])
