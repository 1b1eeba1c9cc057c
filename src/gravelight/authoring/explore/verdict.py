"""Reads findings from a graph, and says what else would have to be tracked to be sure."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

from gravelight.authoring.explore import witness
from gravelight.authoring.explore.graph import Edge, Graph, way_back
from gravelight.authoring.explore.marks import Arrival, Fact, Failure, route_in_words
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.results import Code, DeepFault
from gravelight.authoring.originals import original_node, original_owner
from gravelight.story.adventure import owner_id
from gravelight.story.reachability import reachable

_MOST_WITNESSES = 50  # each costs a search of its own


class Verdict:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.adventure = graph.program.adventure
        self._name = partial(original_node, self.adventure)
        self.findings: list[DeepFault] = []
        self.certain = not graph.unexplored
        self.wanted: set[Fact] = set()
        self._witnesses = 0
        self._from_start = graph.clearest_ways([0], forward=True)
        self._ends = [n for n, s in enumerate(graph.states) if s.op in (Stop.END, Stop.DEFEAT)]
        self._traps()
        self._failures()
        self._endings()  # last, since these alone can do without a witness

    def _endings(self) -> None:
        reached = set()
        for state in self._from_start:  # the clearest first
            op, _, node, *_ = self.graph.states[state]
            if op is Stop.END and node not in reached:
                reached.add(node)
                self._unsure_of(way_back(self._from_start, state))
        reached = set(map(self._name, reached))
        endings = (id for id, node in self.adventure.nodes.items() if node.ending)
        missed = [id for id in endings if self._name(id) not in reached]
        if not missed or self.graph.unexplored:
            return
        overview = self.graph.program.overview
        roots = [owner_id("nodes", self.adventure.header.start), *overview.from_anywhere()]
        linkers, arrivals = reachable(overview.links, roots), self._arrivals()
        for id in missed:
            owner = owner_id("nodes", id)
            if not (linker := linkers.get(owner)):
                continue  # nothing leads there at all, which is plain without a search
            place = self.adventure.describe(original_owner(self.adventure, linker))
            while linker and linker not in arrivals:
                linker = linkers[linker]
            route = self._route_into(linker, arrivals[linker]) if linker else []
            message = (
                f"the ending '{self._name(id)}' is linked from '{place}', "
                "but no way of playing reaches it"
            )
            self._report("unreachable-ending", owner, message, route)

    def _arrivals(self) -> dict[str, list[Edge]]:
        """Map each node's owner id to the edges that pass through it, the clearest first."""
        arrivals: dict[str, list[Edge]] = {}
        for state in self._from_start:
            for edge in self.graph.out[state]:
                for mark in edge.marks:
                    if isinstance(mark, Arrival):
                        arrivals.setdefault(owner_id("nodes", mark.node), []).append(edge)
        return arrivals

    def _route_into(self, owner: str, edges: list[Edge]) -> list[str]:
        """Describe a route to the node by one of these edges: the likeliest, if none is certain."""
        last = min(edges, key=lambda edge: (edge.needs_harm, edge.blind))
        before = [*way_back(self._from_start, last.source)][::-1]
        self.wanted.update(*(edge.untracked_facts() for edge in (*before, last)))
        plain = {edge.source: edge for edge in edges if not (edge.blind or edge.needs_harm)}
        found = self._witness(plain)
        if found.route is not None:
            before, last = found.route, plain[found.route[-1].target if found.route else 0]
        elif any(edge.needs_harm for edge in before):
            self.wanted |= found.untracked_facts
        arrival = last.marks.index(Arrival(owner.removeprefix(owner_id("nodes", ""))))
        return _route(before) + route_in_words(last.marks[:arrival])

    def _traps(self) -> None:
        graph, states = self.graph, self.graph.states
        hopeful = graph.leading_to([*self._ends, *graph.unexplored])
        self._ask_for_facts(hopeful, graph.surely_leading_to(self._ends))
        trapped = [state for state in range(len(states)) if state not in hopeful]
        for state in trapped:  # whether options run out there decides which finding it is
            self.wanted.update(*(edge.untracked_facts() for edge in graph.out[state]))
        prompts = [state for state in trapped if states[state].op is Stop.PROMPT]
        for edges in (graph.out[state] for state in prompts):
            if all(edge.blind or edge.needs_harm for edge in edges):  # they may all be closed
                self._unsure_of(edges)
        stuck = [state for state in prompts if all(edge.needs_harm for edge in graph.out[state])]
        told: list[int] = []
        for node, group in self._by_node(stuck).items():
            if (route := self._route_to(group)) is not None:
                told += group
                said = _route(route) + graph.program.side_choices[node]
                message = f"the player can be left with no option at '{self._name(node)}'"
                self._report("dead-end", owner_id("nodes", node), message, said)
        explained, asking = graph.leading_to(told) | set(stuck), graph.leading_to(prompts)
        loops = [state for state in trapped if state not in asking]  # no prompt ever comes
        covered: set[str] = set()
        for node, group in self._by_node(s for s in prompts + loops if s not in explained).items():
            if node not in covered and (route := self._route_to(group)) is not None:
                covered |= {
                    states[s].node for s in graph.following(route[-1].target if route else 0)
                }
                message = f"play can come to '{self._name(node)}' with no way left to any ending"
                self._report("no-way-to-an-ending", owner_id("nodes", node), message, _route(route))

    def _failures(self) -> None:
        graph, nodes = self.graph, self.adventure.nodes
        ends = ((state, graph.states[state]) for state in self._ends)
        wins = [n for n, end in ends if end.op is Stop.END and nodes[end.node].ending == "victory"]
        hopeful = graph.leading_to([*wins, *graph.unexplored])
        sure = graph.surely_leading_to(wins)
        locks: dict[Failure, list[Edge]] = defaultdict(list)
        relied_on = set()
        for source in sorted(hopeful):
            for edge in graph.out[source]:
                failure = next((mark for mark in edge.marks if isinstance(mark, Failure)), None)
                if failure and edge.target in hopeful:
                    relied_on.add(edge.target)
                elif failure and source in sure:
                    locks[failure].append(edge)
                elif failure:
                    relied_on.add(source)
        self._ask_for_facts(relied_on, sure)
        told = set()
        for failure, edges in locks.items():
            by_source = {edge.source: edge for edge in edges}
            if failure.owner not in told and (route := self._route_to(by_source)) is not None:
                told.add(failure.owner)
                last = by_source[route[-1].target if route else 0]
                said = _route(route) + route_in_words(last.marks[: last.marks.index(failure)])
                message = f"one roll can make victory impossible ({failure.title})"
                self._report("one-failure-locks-victory", failure.owner, message, said)

    def _report(self, code: Code, owner: str, message: str, route: list[str]) -> None:
        """Add a finding, unless another copy of the same owner has it already."""
        owner = original_owner(self.adventure, owner)
        if all((each.code, each.owner) != (code, owner) for each in self.findings):
            self.findings.append(DeepFault(code, owner, message, route))

    def _ask_for_facts(self, states: set[int], sure: set[int]) -> None:
        """Ask the next round to track the facts between these states and the sure ones."""
        if not (unsure := states - sure):
            return
        self.certain = False
        ways, seen = self.graph.clearest_ways(sure, forward=False), set()
        for state in unsure:
            while state not in seen and (edge := ways.get(state)):
                seen.add(state)
                self.wanted |= edge.untracked_facts()
                state = edge.target

    def _unsure_of(self, edges: Iterable[Edge]) -> bool:
        """Ask for the facts that these edges are blind to. Return whether there are any."""
        blind = [edge for edge in edges if edge.blind]
        spots = {fact for edge in blind for fact in edge.untracked_facts()}
        self.certain &= not blind
        self.wanted |= spots
        return bool(spots)

    def _route_to(self, targets: Collection[int]) -> list[Edge] | None:
        nearest = next(state for state in self._from_start if state in targets)
        if self._unsure_of(way_back(self._from_start, nearest)):
            return None
        found = self._witness(targets)
        if found.route is None and not found.refuted:
            self.certain = False
            self.wanted |= found.untracked_facts
        return found.route

    def _witness(self, targets: Collection[int]) -> witness.Witness:
        self._witnesses += 1
        if self._witnesses > _MOST_WITNESSES:
            return witness.Witness(refuted=False)
        return witness.find(self.graph, targets)

    def _by_node(self, states: Iterable[int]) -> dict[str, set[int]]:
        groups: dict[str, set[int]] = defaultdict(set)
        for state in states:
            groups[self.graph.states[state].node].add(state)
        return groups


def _route(edges: Iterable[Edge]) -> list[str]:
    return route_in_words(mark for edge in edges for mark in edge.marks)
