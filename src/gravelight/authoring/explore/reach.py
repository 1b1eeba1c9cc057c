"""The states that play may reach."""

from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.graph import Edge, Graph, Worklist
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.space import States


class Reach:
    """Holds every state that play can reach and, if the clock is followed, some that it cannot.

    A prompt is taken to be reached at any hour, since the earliest hour for each set of facts is
    costly to find. So only a route from the start shows that a state can really be reached.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph, self.places = graph, graph.places
        self.encoding, self.space = graph.encoding, graph.encoding.space
        self._found: dict[int, States] = {}
        self._work = Worklist(graph, 1)
        self._open: dict[Edge, States] = {}
        taken = self._search()
        self.states = [self._found.get(n, self.space.none) for n in range(len(self.places))]
        self.out: list[list[Edge]] = [[] for _ in self.places]
        self.into: list[list[Edge]] = [[] for _ in self.places]
        for edge in taken:
            self.out[edge.source].append(edge)
            self.into[edge.target].append(edge)

    def open_in(self, edge: Edge) -> States:
        """Return the states in which the edge can be taken."""
        if edge not in self._open:
            before = edge.backward(self.states[edge.target], Leeway.POSSIBLE)
            self._open[edge] = before & self.states[edge.source]
        return self._open[edge]

    def _search(self) -> list[Edge]:
        """Return the edges that some state can take."""
        taken: dict[Edge, None] = {}
        self._arrive(0, self.encoding.at_first)
        for place, states in self._work:
            for edge in self.graph.edges_from(place):
                if edge.changes_nothing and edge in taken:
                    continue
                if (after := edge.forward(states, Leeway.POSSIBLE)).satisfiable():
                    taken[edge] = None
                    new = self._arrive(edge.target, after)
                    if edge.target == place:
                        states |= new  # so choices that stay at a node all combine in one pass
        return list(taken)

    def _arrive(self, place: int, states: States) -> States:
        if self.encoding.clock and self.places[place].op is Stop.PROMPT:
            states = self.encoding.clock.at_any_hour.forward(states, Leeway.POSSIBLE)
        known = self._found.get(place, self.space.none)
        if (new := known.imp_strict(states)).satisfiable():
            self.graph.meter.check()
            self._found[place] = known | new
            self._work.add(place, new)
        return new
