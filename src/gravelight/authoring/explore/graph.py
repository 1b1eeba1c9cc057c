"""The places that play comes to, numbered as they are met, and the edges between them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from heapq import heappop, heappush

from gravelight.authoring.explore import marks as m
from gravelight.authoring.explore.actions import Keep, Leeway
from gravelight.authoring.explore.budget import Meter
from gravelight.authoring.explore.encoding import Actions, Encoding
from gravelight.authoring.explore.places import Mover, Place
from gravelight.authoring.explore.space import States

Region = Mapping[int, States]  # some states at each of some places


class Trust(IntEnum):
    """How far an edge, or a route, is known to be playable."""

    SURE = 0
    DOUBTED = 1  # it turns on something that the rules decide, and the search does not follow
    SLIPPED = 2  # it needs time to pass that no step of the story takes
    BLIND = 3  # it turns on a fact that is not tracked, or cannot be


@dataclass(eq=False, slots=True)
class Edge:
    source: int
    target: int
    marks: m.Marks
    actions: Actions
    trust: Trust = Trust.SURE
    is_way_out: bool = True  # it needs neither harm nor lost time
    untracked: frozenset[m.Fact] = field(default_factory=frozenset)
    changes_nothing: bool = False

    def __post_init__(self) -> None:
        for mark in self.marks:
            if isinstance(mark, m.Blind):
                self.trust, self.untracked = Trust.BLIND, self.untracked | mark.facts
            elif isinstance(mark, m.Slip):
                self.trust, self.is_way_out = max(self.trust, Trust.SLIPPED), False
            elif isinstance(mark, m.NeedsHarm):
                self.is_way_out = False
            elif mark is m.DOUBT or (isinstance(mark, m.Supposing) and not mark.is_trusted):
                self.trust = max(self.trust, Trust.DOUBTED)
        is_a_loop = self.source == self.target
        self.changes_nothing = is_a_loop and all(isinstance(each, Keep) for each in self.actions)

    def forward(self, states: States, leeway: Leeway) -> States:
        for action in self.actions:
            states = action.forward(states, leeway)
        return states

    def backward(self, states: States, leeway: Leeway) -> States:
        for action in reversed(self.actions):
            states = action.backward(states, leeway)
        return states


class Graph:
    """A place's edges are worked out only when some state reaches it. Play starts at place 0."""

    def __init__(self, encoding: Encoding, meter: Meter) -> None:
        self.encoding, self.meter = encoding, meter
        self.places: list[Place] = []
        self.ranks: list[int] = []  # of each place's node, in the order that nodes are met
        self._nodes: dict[str, int] = {}
        self._mover = Mover(encoding)
        self._numbers: dict[Place, int] = {}
        self._edges: dict[int, list[Edge]] = {}
        self._number(self._mover.start)

    def edges_from(self, place: int) -> list[Edge]:
        if place not in self._edges:
            self.meter.check(len(self.places))
            moves = self._mover.moves(self.places[place])
            self._edges[place] = [
                Edge(place, self._number(to), marks, actions) for to, marks, actions in moves
            ]
        return self._edges[place]

    def _number(self, place: Place) -> int:
        number = self._numbers.setdefault(place, len(self.places))
        if number == len(self.places):
            self.places.append(place)
            self.ranks.append(self._nodes.setdefault(place.node, len(self._nodes)))
        return number


class Worklist:
    """The states still to be followed from each place.

    It sweeps over the nodes, and at each node over its places until they have nothing new.
    """

    def __init__(self, graph: Graph, direction: int) -> None:
        self._graph, self._direction = graph, direction
        self._waiting: dict[int, States] = {}
        self._heap: list[tuple[int, int, int, int]] = []
        self._now = (0, 0, 0, 0)  # the sweep and its node; the sweep within that, and its place

    def add(self, place: int, states: States) -> None:
        if place in self._waiting:
            self._waiting[place] |= states
            return
        self._waiting[place] = states
        sweep, node_now, inner, place_now = self._now
        node, place = self._graph.ranks[place] * self._direction, place * self._direction
        if node == node_now:
            heappush(self._heap, (sweep, node, inner + (place <= place_now), place))
        else:
            heappush(self._heap, (sweep + (node < node_now), node, 0, place))

    def __iter__(self) -> Iterator[tuple[int, States]]:
        while self._heap:
            self._graph.meter.step()
            self._now = heappop(self._heap)
            place = self._now[3] * self._direction
            yield place, self._waiting.pop(place)
