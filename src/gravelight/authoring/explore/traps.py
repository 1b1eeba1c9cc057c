"""Finds where play can be left with no option, or with no way to an ending."""

from collections import defaultdict
from collections.abc import Mapping

from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.evidence import Evidence, in_words
from gravelight.authoring.explore.graph import Edge, Region, Trust
from gravelight.authoring.explore.leading import Leading
from gravelight.authoring.explore.marks import Slip
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.space import States
from gravelight.story.adventure import owner_id


def is_sure_way(edge: Edge) -> bool:
    return edge.is_way_out and edge.trust is not Trust.BLIND


def _may_be_a_way(edge: Edge) -> bool:
    return edge.is_way_out or any(isinstance(m, Slip) and m.is_offered for m in edge.marks)


class Traps:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence, self.reach = evidence, evidence.reach
        self.trapped: dict[int, States] = {}

    def find(self) -> None:
        evidence, reach = self.evidence, self.reach
        ends = evidence.all_at(lambda place: place.op in (Stop.END, Stop.DEFEAT))
        sure = Leading(reach, ends, is_sure_way, Leeway.NONE)
        if sure.states == reach.states:
            return
        wider, wanted = sure.widened()
        evidence.wanted |= wanted
        if reach.encoding.program.is_a_sketch:
            return
        beyond = evidence.all_at(lambda place: place.op is Stop.TOO_DEEP)
        known = dict(enumerate(wider.states)) | dict(beyond)
        hopeful = Leading(reach, known, _may_be_a_way, Leeway.HOPEFUL)
        self.trapped = self._outside(hopeful)
        self._report_trapped()
        sure.extend({**self.trapped, **beyond})  # the way into a trap needs no word of its own
        self._doubt(self._outside(sure))

    def _outside(self, leading: Leading) -> dict[int, States]:
        rest = (leading[n].imp_strict(states) for n, states in enumerate(self.reach.states))
        return {place: states for place, states in enumerate(rest) if states.satisfiable()}

    def _doubt(self, unsure: Region) -> None:
        prompts = self._prompts(unsure)
        others = {place: states for place, states in unsure.items() if place not in prompts}
        for node, region in (*self._by_node(prompts).items(), *self._by_node(others).items()):
            question = (
                f"whether play can always go on from '{self.evidence.name(node)}' to an ending"
            )
            if self.evidence.doubt_if_reached(region, owner_id("nodes", node), question):
                break  # the others most often only lead here

    def _report_trapped(self) -> None:
        evidence, reach, trapped = self.evidence, self.reach, self.trapped
        for place, states in trapped.items():  # whether options run out decides which fault it is
            blind = (edge for edge in reach.out[place] if edge.untracked)
            evidence.wanted.update(*(e.untracked for e in blind if self._is_open(e, states)))
        prompts = self._prompts(trapped)
        stuck = {place: self._without_options(place, states) for place, states in prompts.items()}
        explained = Leading(reach, self._report_dead_ends(stuck), _may_be_a_way, Leeway.POSSIBLE)
        asking = Leading(reach, prompts, _may_be_a_way, Leeway.POSSIBLE)
        adrift = {n: states & ~stuck[n] & ~explained[n] for n, states in prompts.items()}
        loops = {n: states & ~asking[n] for n, states in trapped.items() if n not in prompts}
        covered: set[str] = set()
        for node, region in (*self._by_node(adrift).items(), *self._by_node(loops).items()):
            owner = owner_id("nodes", node)
            message = f"play can come to '{evidence.name(node)}' with no way left to any ending"
            if node in covered:
                continue
            if (route := evidence.playable_route(region, owner, f"whether {message}")) is not None:
                covered |= self._nodes_after(route[-1].target if route else 0)
                evidence.report("no-way-to-an-ending", owner, message, in_words(route))

    def _report_dead_ends(self, stuck: Region) -> Region:
        """Return the states that have been reported."""
        evidence, told = self.evidence, dict[int, States]()
        for node, region in self._by_node(stuck).items():
            owner = owner_id("nodes", node)
            message = f"the player can be left with no option at '{evidence.name(node)}'"
            if (route := evidence.playable_route(region, owner, f"whether {message}")) is not None:
                told |= region
                said = in_words(route) + evidence.program.side_choices[node]
                evidence.report("dead-end", owner, message, said)
        return told

    def _without_options(self, place: int, states: States) -> States:
        reach = self.reach
        options = [edge for edge in reach.out[place] if edge.is_way_out]
        stuck = states & ~reach.space.union(map(reach.open_in, options))
        sure = reach.space.union(reach.open_in(edge) for edge in options if is_sure_way(edge))
        if (unsure := states & ~stuck & ~sure).satisfiable():
            node = reach.places[place].node
            question = f"whether any option is left at '{self.evidence.name(node)}'"
            self.evidence.doubt_if_reached({place: unsure}, owner_id("nodes", node), question)
        return stuck

    def _nodes_after(self, start: int) -> set[str]:
        """Return the nodes of the trap that holds this place."""
        found, waiting = {start}, [start]
        for place in waiting:
            for edge in self.reach.out[place]:
                is_new = edge.target not in found and edge.target in self.trapped
                if is_new and edge.is_way_out and self._is_open(edge, self.trapped[place]):
                    found.add(edge.target)
                    waiting.append(edge.target)
        return {self.reach.places[place].node for place in found}

    def _is_open(self, edge: Edge, states: States) -> bool:
        return (self.reach.open_in(edge) & states).satisfiable()

    def _prompts(self, region: Region) -> dict[int, States]:
        return {n: states for n, states in region.items() if self.reach.places[n].op is Stop.PROMPT}

    def _by_node(self, region: Region) -> Mapping[str, Region]:
        """Split a region by node, with the one that play comes to first at the front."""
        groups: dict[str, dict[int, States]] = defaultdict(dict)
        for place, states in sorted(region.items()):
            if states.satisfiable():
                groups[self.reach.places[place].node][place] = states
        return groups
