"""The states that play can reach, and which of them lead where."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.marks import Blind, Fact, Marks, NeedsHarm
from gravelight.authoring.explore.moves import Mover, State
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.program import Program


class Edge(NamedTuple):
    source: int
    target: int
    marks: Marks
    blind: bool
    needs_harm: bool

    def untracked_facts(self) -> set[Fact]:
        return {mark.fact for mark in self.marks if isinstance(mark, Blind) and mark.fact}


class Graph:
    """The reachable states and their edges. States are numbered breadth first, from 0."""

    def __init__(self, program: Program, budget: int) -> None:
        mover = Mover(program)
        self.program = program
        self.states: list[State] = [mover.start()]
        self.out: list[list[Edge]] = [[]]
        self.into: list[list[Edge]] = [[]]
        self.unexplored: set[int] = set()
        numbers = {self.states[0]: 0}
        for source, state in enumerate(self.states):
            if len(self.states) >= budget or state.op is Stop.TOO_DEEP:
                if state.op not in (Stop.END, Stop.DEFEAT):
                    self.unexplored.add(source)
                continue
            for after, marks in mover.moves(state):
                target = numbers.setdefault(after, len(self.states))
                if target == len(self.states):
                    self.states.append(after)
                    self.out.append([])
                    self.into.append([])
                kinds = set(map(type, marks))
                edge = Edge(source, target, marks, Blind in kinds, NeedsHarm in kinds)
                self.out[source].append(edge)
                self.into[target].append(edge)

    def leading_to(self, goals: Iterable[int], *, with_harm: bool = False) -> set[int]:
        """Return the states from which a goal may be within reach."""
        found = set(goals)
        waiting = list(found)
        while waiting:
            for edge in self.into[waiting.pop()]:
                if edge.source not in found and (with_harm or not edge.needs_harm):
                    found.add(edge.source)
                    waiting.append(edge.source)
        return found

    def surely_leading_to(self, goals: Iterable[int]) -> set[int]:
        """Return the states from which a goal is within reach, whatever the untracked facts."""
        found = set(goals)
        waiting = list(found)
        while waiting:
            for edge in self.into[waiting.pop()]:
                source = edge.source
                if source in found or edge.needs_harm:
                    continue
                if not edge.blind or self._all_lead_into(source, found):
                    found.add(source)
                    waiting.append(source)
        return found

    def _all_lead_into(self, source: int, found: set[int]) -> bool:
        """Whether play must go on from `source`, unlike at a choice, and only into `found`."""
        must_go_on = isinstance(self.states[source].op, ops.IfTrue | ops.Assign | ops.Rescue)
        return must_go_on and all(edge.target in found for edge in self.out[source])

    def following(self, start: int) -> set[int]:
        found, waiting = {start}, [start]
        while waiting:
            for edge in self.out[waiting.pop()]:
                if edge.target not in found and not edge.needs_harm:
                    found.add(edge.target)
                    waiting.append(edge.target)
        return found

    def clearest_ways(self, roots: Iterable[int], *, forward: bool) -> dict[int, Edge | None]:
        """Map each state to its edge on the way from or to a root with fewest blind edges."""
        ways: dict[int, Edge | None] = {}
        level: deque[tuple[int, Edge | None]] = deque((root, None) for root in sorted(roots))
        while level:
            blinder: deque[tuple[int, Edge | None]] = deque()
            while level:
                state, via = level.popleft()
                if state in ways:
                    continue
                ways[state] = via
                for edge in self.out[state] if forward else self.into[state]:
                    other = edge.target if forward else edge.source
                    if other not in ways and (forward or not edge.needs_harm):
                        (blinder if edge.blind else level).append((other, edge))
            level = blinder
        return ways


def way_back(ways: dict[int, Edge | None], state: int) -> Iterator[Edge]:
    """Yield the edges from the start to `state`, last first."""
    while edge := ways[state]:
        yield edge
        state = edge.source
