"""Searches a story's states, tracking more of its facts each round until the answer is sure."""

from gravelight.authoring.explore.costs import costliest_facts
from gravelight.authoring.explore.graph import Graph
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.overview import Overview
from gravelight.authoring.explore.program import Program
from gravelight.authoring.explore.results import Code, DeepFault, Exploration
from gravelight.authoring.explore.verdict import Verdict
from gravelight.story.adventure import Adventure

BUDGET = 200_000  # states, over all rounds


def explore(adventure: Adventure, budget: int = BUDGET) -> Exploration:
    overview, states = Overview(adventure), 0
    tracked: frozenset[Fact] = frozenset()
    known: dict[tuple[Code, str], DeepFault] = {}
    while True:
        graph = Graph(Program(overview, tracked), budget - states)
        verdict = Verdict(graph)
        states += len(graph.states)
        found = {(each.code, each.owner): each for each in verdict.findings}
        tracked = graph.program.tracked
        if not graph.unexplored and verdict.wanted <= tracked:
            return Exploration(verdict.certain, states, list(found.values()))
        known |= found  # what a coarser round has found still holds
        if graph.unexplored:
            spent = states >= budget
            tracking = costliest_facts(graph) if spent else ()
            return Exploration(False, states, list(known.values()), spent, tracking)
        tracked |= verdict.wanted
