"""The states from which play can lead to a goal."""

from collections.abc import Callable
from copy import copy

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.graph import Edge, Region, Trust, Worklist
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.reach import Reach
from gravelight.authoring.explore.space import States


class Leading:
    """Searches back from the goals, by the edges that it `takes`.

    Where play must go on, unlike at a choice, it also counts a state all of whose edges lead in.
    """

    def __init__(
        self, reach: Reach, goals: Region, takes: Callable[[Edge], bool], leeway: Leeway
    ) -> None:
        self.reach, self._takes, self.leeway = reach, takes, leeway
        self.states = [reach.space.none] * len(reach.places)
        self._work = Worklist(reach.graph, -1)
        self.extend(goals)

    def __getitem__(self, place: int) -> States:
        return self.states[place]

    def by(self, edge: Edge) -> States:
        """Return the states from which this edge leads in."""
        return edge.backward(self.states[edge.target], self.leeway) & self.reach.states[edge.source]

    def extend(self, goals: Region) -> None:
        for place, states in goals.items():
            self._add(place, states)
        for place, states in self._work:
            for edge in self.reach.into[place]:
                source = edge.source
                if self.states[source] == self.reach.states[source] or edge.changes_nothing:
                    continue
                if self._takes(edge):
                    new = self._add(source, edge.backward(states, self.leeway))
                    states = states | new if source == place else states
                elif isinstance(self.reach.places[source].op, ops.IfTrue | ops.Assign | ops.Rescue):
                    before = edge.backward(states, self.leeway)
                    for other in self.reach.out[source]:
                        before &= self.reach.open_in(other).imp(self.by(other))
                    self._add(source, before)

    def widened(self) -> tuple["Leading", set[Fact]]:
        """Return a copy that also takes blind edges, and the untracked facts that they need."""
        wanted: set[Fact] = set()
        wider = copy(self)
        wider.states = list(self.states)
        wider._takes = lambda edge: edge.is_way_out and edge.untracked <= wanted
        blind = [
            edge
            for edges in self.reach.out
            for edge in edges
            if edge.trust is Trust.BLIND and edge.is_way_out
        ]
        while True:
            gains: dict[int, States] = {}
            for edge in blind:
                if wider[edge.source] != self.reach.states[edge.source]:
                    gain = wider[edge.source].imp_strict(wider.by(edge))
                    if gain.satisfiable():
                        gains[edge.source] = gain | gains.get(edge.source, gain)
                        wanted |= edge.untracked
            if not gains:
                return wider, wanted
            wider.extend(gains)

    def _add(self, place: int, states: States) -> States:
        new = self.states[place].imp_strict(states & self.reach.states[place])
        if new.satisfiable():
            self.reach.graph.meter.check()
            self.states[place] |= new
            self._work.add(place, new)
        return new
