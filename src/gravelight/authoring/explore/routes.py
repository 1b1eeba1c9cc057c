"""Finds a route from the start to some states, by searching back from them."""

from collections import defaultdict

from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.graph import Edge, Region, Trust, Worklist
from gravelight.authoring.explore.reach import Reach
from gravelight.authoring.explore.space import States


class Routes:
    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self._start = {0: reach.encoding.at_first}
        self._played = dict(self._start)  # the states along earlier routes with no blind edge

    def to(self, region: Region, trust: Trust) -> list[Edge] | None:
        """Return a route by edges trusted at least so far, with as few blind ones as it can."""
        found = _Search(self._reach, trust).find(region, self._start)
        return None if found is None else [edge for edge, _ in found]

    def reaches(self, region: Region) -> bool:
        """Whether there is a route with no blind edge. It need only join an earlier one."""
        found = _Search(self._reach, Trust.SLIPPED).find(region, self._played)
        for edge, states in found or ():
            self._played[edge.target] = states | self._played.get(edge.target, states)
        return found is not None

    def may_reach(self, region: Region) -> bool:
        return self.reaches(region) or self.to(region, Trust.BLIND) is not None


class _Search:
    def __init__(self, reach: Reach, trust: Trust) -> None:
        self.reach, self.trust = reach, trust
        self.leeway = Leeway.LIKELY if trust is Trust.SURE else Leeway.POSSIBLE
        self._found: dict[int, States] = {}
        # At each place, the states in the order that they were found, with their way on.
        self._ways: dict[int, list[tuple[States, Edge | None]]] = defaultdict(list)
        self._work = Worklist(reach.graph, -1)

    def find(self, region: Region, origins: Region) -> list[tuple[Edge, States]] | None:
        """Return each edge from one of the origins to the region, with the states after it."""
        for place, states in region.items():
            self._add(place, states, None)
        while True:
            blind: dict[Edge, States] = {}
            for place, states in self._work:
                if place in origins and (met := states & origins[place]).satisfiable():
                    return self._route(place, met)
                for edge in self.reach.into[place]:
                    if edge.trust > self.trust or edge.changes_nothing:
                        continue
                    if edge.trust is Trust.BLIND:
                        blind[edge] = blind.get(edge, states) | states
                        continue
                    new = self._add(edge.source, edge.backward(states, self.leeway), edge)
                    states = states | new if edge.source == place else states
            if not blind:
                return None
            for edge, states in blind.items():
                self._add(edge.source, edge.backward(states, self.leeway), edge)

    def _add(self, place: int, states: States, onward: Edge | None) -> States:
        known = self._found.get(place, self.reach.space.none)
        if (new := known.imp_strict(states & self.reach.states[place])).satisfiable():
            self.reach.graph.meter.check()
            self._found[place] = known | new
            self._ways[place].append((new, onward))
            self._work.add(place, new)
        return new

    def _route(self, place: int, states: States) -> list[tuple[Edge, States]]:
        route: list[tuple[Edge, States]] = []
        while True:
            self.reach.graph.meter.check()
            ways = ((states & found, edge) for found, edge in self._ways[place])
            states, edge = next(way for way in ways if way[0].satisfiable())
            if edge is None:
                return route
            place, states = edge.target, edge.forward(states, self.leeway)
            route.append((edge, states))
