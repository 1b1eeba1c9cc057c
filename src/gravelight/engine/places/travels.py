"""Where the party has been, and by which ways, retraced a move at a time."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from gravelight.core.matching import loose
from gravelight.engine.places.index import PlaceIndex, Way
from gravelight.engine.state import State
from gravelight.story.adventure import owner_id

Move = tuple[str | None, str]  # from a node, if that is known, to a node


@dataclass(frozen=True)
class Discovery:
    """How a place was first come to."""

    origin: str | None
    ways: list[Way]  # that lead from there to it


class Travels:
    def __init__(self, places: PlaceIndex) -> None:
        self.places = places
        self.found: dict[str, Discovery] = {}  # by place, in order
        self.joined: dict[frozenset[str], None] = {}  # pairs of places, in order
        self.place_of: dict[str, str] = {}  # by node, as of its last visit
        self.nodes_at: dict[str, dict[str, None]] = defaultdict(dict)
        # By node, each as the number of a move:
        self.first: dict[str, int] = {}
        self.last: dict[str, int] = {}
        self.offered: dict[str, int] = {}  # when its choices were last seen
        self.here: str | None = None
        self.is_whole = True  # no move has had to be guessed

    @classmethod
    def of_party(cls, places: PlaceIndex, state: State, route: Sequence[str]) -> Self:
        """Work out the party's travels. `route` is the nodes entered, and may lack its start."""
        nodes, now = places.adventure.nodes, state.node or places.adventure.header.start
        route = [id for id in route if id in nodes]
        if route[-1:] != [now]:
            route.append(now)
        told = Counter(route)
        untold = [id for id, visits in state.visits.items() if visits > told[id] and id in nodes]
        travels = cls(places)
        travels.is_whole = not untold
        guessed = travels._likely_moves([*untold, route[0]])
        for number, move in enumerate([*guessed, *pairwise(route)]):
            travels._move(number, *move)
        if not any(frame.owner == owner_id("nodes", now) for frame in state.frames):
            travels.offered[now] = travels.last[now]
        travels.here = travels.place_of.get(now)
        if untold:
            travels._join_what_is_named()
        return travels

    @classmethod
    def everywhere(cls, places: PlaceIndex) -> Self:
        """Work out the travels of someone who came to every node, by the plainest way."""
        travels, adventure = cls(places), places.adventure
        plain: deque[Move] = deque([(None, adventure.header.start)])
        other: deque[Move] = deque()
        unlinked: deque[Move] = deque((None, id) for id in adventure.nodes)
        while queue := plain or other or unlinked:
            source, node = queue.popleft()
            if node not in travels.first:
                travels._move(len(travels.first), source, node)
                plain += ((node, id) for id in sorted(places.plain_links(node)))
                other += ((node, id) for id in sorted(places.links(node)))
        return travels

    def ways_from(self, place: str) -> Iterator[Way]:
        return (way for node in self.nodes_at[place] for way in self.places.ways(node))

    def are_joined(self, first: str, second: str) -> bool:
        return frozenset((first, second)) in self.joined

    def _likely_moves(self, nodes: list[str]) -> Iterator[Move]:
        """Guess how these nodes were reached, from the order of their first visits."""
        latest_link: dict[str, str] = {}
        previous, seen = None, set()
        for id in nodes:
            yield None if id in seen else latest_link.get(id, previous), id
            latest_link |= dict.fromkeys(self.places.links(id), id)
            previous = id
            seen.add(id)

    def _move(self, number: int, source: str | None, node: str) -> None:
        self.first.setdefault(node, number)
        self.last[node] = number
        if not self.is_whole and not self.places.jumps(node):
            self.offered[node] = number
        if source is not None and node not in self.places.jumps(source):
            self.offered[source] = self.last[source]
        origin = None if source is None else self.place_of.get(source)
        place = self.places.places.get(node) or origin or self.place_of.get(node)
        if place is None:
            return
        if place != origin:
            self._cross(source or "", node, origin, place)
        self.place_of[node] = place
        self.nodes_at[place][node] = None

    def _cross(self, source: str, node: str, origin: str | None, place: str) -> None:
        ways = [way for way in self.ways_from(origin) if place in way.ends] if origin else []
        is_new = place not in self.found
        if origin and (ways or (is_new and node in self.places.links(source))):
            self.joined[frozenset((origin, place))] = None
        if is_new:
            self.found[place] = Discovery(origin, ways)

    def _join_what_is_named(self) -> None:
        """Add the ways that tell the player nothing new, whether or not they were taken."""
        for place in self.found:
            for way in self.ways_from(place):
                if way.choice and not way.choice.when and way.node in self.offered:
                    for end in sorted(way.ends & self.found.keys() - {place}):
                        if loose(end.removeprefix("the ")) in loose(way.label):
                            self.joined[frozenset((place, end))] = None
