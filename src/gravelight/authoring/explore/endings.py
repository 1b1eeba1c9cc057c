"""Finds the endings that are linked, but that no way of playing reaches."""

from collections import defaultdict

from gravelight.authoring.explore.evidence import Evidence, in_words
from gravelight.authoring.explore.graph import Edge, Trust
from gravelight.authoring.explore.marks import Arrival, route_in_words
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.space import States
from gravelight.authoring.originals import original_owner
from gravelight.story.adventure import owner_id
from gravelight.story.reachability import reachable


def find_unreachable_endings(evidence: Evidence) -> None:
    reach, adventure = evidence.reach, evidence.adventure
    regions: dict[str, dict[int, States]] = defaultdict(dict)
    for place, states in evidence.all_at(lambda place: place.op is Stop.END).items():
        regions[evidence.name(reach.places[place].node)][place] = states
    reached = set()
    for name, region in regions.items():
        if evidence.routes.reaches(region):
            reached.add(name)
        elif route := evidence.likeliest_route(region, Trust.BLIND):
            reached.add(name)
            owner = owner_id("nodes", reach.places[route[-1].target].node)
            evidence.is_confirmed(
                route, region, owner, f"whether the ending '{name}' can be reached"
            )
    endings = (id for id, node in adventure.nodes.items() if node.ending)
    missed = [id for id in endings if evidence.name(id) not in reached]
    if missed and not evidence.all_at(lambda place: place.op is Stop.TOO_DEEP):
        _report(evidence, missed)


def _report(evidence: Evidence, missed: list[str]) -> None:
    adventure, overview = evidence.adventure, evidence.program.overview
    roots = [owner_id("nodes", adventure.header.start), *overview.from_anywhere()]
    linkers = reachable(overview.links, roots)
    arrivals: dict[str, list[Edge]] = {}
    for edge in (edge for edges in evidence.reach.out for edge in edges):
        for mark in edge.marks:
            if isinstance(mark, Arrival):
                arrivals.setdefault(owner_id("nodes", mark.node), []).append(edge)
    for id in missed:
        owner = owner_id("nodes", id)
        if not (linker := linkers.get(owner)):
            continue  # nothing leads there at all, which is plain without a search
        place = adventure.describe(original_owner(adventure, linker))
        route = None
        while linker and (route := _route_into(evidence, linker, arrivals.get(linker, []))) is None:
            linker = linkers[linker]
        message = (
            f"the ending '{evidence.name(id)}' is linked from '{place}', "
            "but no way of playing reaches it"
        )
        evidence.report("unreachable-ending", owner, message, route or [])


def _route_into(evidence: Evidence, owner: str, edges: list[Edge]) -> list[str] | None:
    """Describe a route to the node by one of these edges: the likeliest, if none is certain."""
    for last in sorted(edges, key=lambda edge: (edge.trust, not edge.is_way_out, edge.source)):
        before = evidence.likeliest_route({last.source: evidence.reach.open_in(last)})
        if before is not None:
            evidence.wanted |= last.untracked
            arrival = last.marks.index(Arrival(owner.removeprefix(owner_id("nodes", ""))))
            return in_words(before) + route_in_words(last.marks[:arrival])
    return None
