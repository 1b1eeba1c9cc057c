"""Finds where victory is lost: by one piece of bad luck, or at a point of no return."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from gravelight.authoring.explore.actions import Leeway
from gravelight.authoring.explore.evidence import Evidence, in_words
from gravelight.authoring.explore.graph import Edge, Region, Trust
from gravelight.authoring.explore.leading import Leading
from gravelight.authoring.explore.marks import DOUBT, Decision, Failure, route_in_words
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.reliance import (
    doubt_what_is_supposed,
    is_firm_way,
    note_missed_hours,
)
from gravelight.authoring.explore.space import States
from gravelight.authoring.explore.traps import is_sure_way
from gravelight.authoring.originals import original_owner
from gravelight.core.grammar import counted
from gravelight.story.adventure import owner_id

Edges = Mapping[Edge, States]  # each with some of the states that can take it


class Loss(NamedTuple):
    outright: Edges
    when_late: Edges  # where the same facts at another hour would not lose it


class Losses:
    def __init__(self, evidence: Evidence, trapped: Region) -> None:
        self.evidence, self.reach, self._trapped = evidence, evidence.reach, trapped
        reach, nodes = self.reach, evidence.adventure.nodes
        self._wins = evidence.all_at(
            lambda p: p.op is Stop.END and nodes[p.node].ending == "victory"
        )
        self.firm = self.sure = Leading(reach, self._wins, is_firm_way, Leeway.NONE)
        if evidence.program.supposes or any(DOUBT in e.marks for out in reach.out for e in out):
            known = dict(enumerate(self.firm.states))
            self.sure = Leading(reach, known, is_sure_way, Leeway.HOPEFUL)
        self._time = reach.encoding.bits_of_time()
        self.hopeful, wanted = self.sure.widened()
        self.hopeful.extend(evidence.all_at(lambda place: place.op is Stop.TOO_DEEP))
        pairs = zip(self.sure.states, self.hopeful.states, strict=True)
        evidence.has_every_note = all(b.imp(a.exists(self._time)).valid() for a, b in pairs)
        if not evidence.has_every_note:  # facts that only save time are not worth tracking
            evidence.wanted |= wanted

    def find(self) -> None:
        evidence, reach = self.evidence, self.reach
        if self._wins and not (self.hopeful[0] & reach.encoding.at_first).satisfiable():
            owner = owner_id("nodes", reach.places[next(iter(self._wins))].node)
            question = (
                "whether victory is possible at all: no way of playing wins if each step takes "
                "its usual time. It needs harm, or time that no step takes"
            )
            evidence.doubt_if_reached(self._wins, owner, question)
        by_cause: dict[Failure | Decision, list[Edge]] = defaultdict(list)
        for edge in (edge for edges in reach.out for edge in edges):
            if cause := next((m for m in edge.marks if isinstance(m, Failure | Decision)), None):
                by_cause[cause].append(edge)
        by_cause = {
            c: e for c, e in by_cause.items() if not evidence.program.overview.is_meant(c.owner)
        }
        for cause, edges in by_cause.items():
            if isinstance(cause, Failure):
                self._bad_luck(cause, edges)
        if evidence.is_final:
            doubt_what_is_supposed(evidence, self.firm, self._trapped)
            self._points_of_no_return(
                {c: e for c, e in by_cause.items() if isinstance(c, Decision)}
            )

    def _at_risk(self, edges: list[Edge]) -> Edges:
        """Return where victory may be possible before an edge, and is not sure to be after it."""
        reach, sure = self.reach, self.sure
        reach.graph.meter.check()
        risky = (edge for edge in edges if sure[edge.target] != reach.states[edge.target])
        return _some({e: self.hopeful[e.source] & reach.open_in(e) & ~sure.by(e) for e in risky})

    def _split(self, lost: Edges, edges: list[Edge]) -> Loss:
        """Tell apart the losses that come only from the hour."""
        if not (lost and self.reach.encoding.clock):
            return Loss(lost, {})
        safe = {edge: self.hopeful.by(edge) for edge in edges}
        late = _some({e: states & safe[e].exists(self._time) for e, states in lost.items()})
        outright = _some(
            {e: states & ~late[e] if e in late else states for e, states in lost.items()}
        )
        if late and not self.evidence.routes.may_reach(_sources(safe)):
            return Loss(lost, {})  # no one can get there at any of the safe hours
        return Loss(outright, late)

    def _bad_luck(self, cause: Failure, edges: list[Edge]) -> None:
        evidence, at_risk = self.evidence, self._at_risk(edges)
        message = f"one roll can make victory impossible ({cause.title})"
        question = f"whether {message}"
        lost: Edges = {e: s & self.sure[e.source] & ~self.hopeful.by(e) for e, s in at_risk.items()}
        lost = _some({edge: states for edge, states in lost.items() if edge.trust < Trust.BLIND})
        outright, when_late = self._split(lost, edges)
        route = (
            evidence.playable_route(_sources(outright), cause.owner, question) if outright else None
        )
        if route is not None:
            said = _ending_in(cause, route, outright)
            evidence.report("one-failure-locks-victory", cause.owner, message, said)
            return
        timeless = {e: s & ~self.sure.by(e).exists(self._time) for e, s in at_risk.items()}
        if unsure := _some({e: s & ~lost[e] if e in lost else s for e, s in timeless.items()}):
            if evidence.has_every_note:  # or other facts may well settle it
                evidence.wanted.update(*(edge.untracked for edge in unsure))
            evidence.doubt_if_reached(_sources(unsure), cause.owner, question)
        if evidence.is_final and (said := self._route_when_late(cause, when_late)):
            evidence.note("lost-for-time", cause.owner, f"when time is short, {message}", said)

    def _points_of_no_return(self, by_cause: Mapping[Decision, list[Edge]]) -> None:
        evidence, reach = self.evidence, self.reach
        prompts = evidence.all_at(lambda place: place.op is Stop.PROMPT)
        # A trap is a fault, and has been reported as one.
        prompts = {n: s & ~self._trapped.get(n, reach.space.none) for n, s in prompts.items()}
        prompts = {n: states & ~self.hopeful[n] for n, states in prompts.items()}
        goes_on = Leading(
            reach,
            prompts,
            lambda edge: reach.places[edge.source].op is not Stop.PROMPT,
            Leeway.POSSIBLE,
        )
        note_missed_hours(evidence, self.hopeful, goes_on)
        late: dict[str, tuple[Decision, Edges]] = {}
        for cause, edges in by_cause.items():
            at_risk = self._at_risk(edges).items()
            lost = _some({e: s & goes_on.by(e) & ~self.hopeful.by(e) for e, s in at_risk})
            outright, when_late = self._split(lost, edges)
            if said := self._route_for_a_note(cause, outright):
                message = (
                    f"victory can be impossible after this, though play goes on ({cause.title})"
                )
                evidence.note("point-of-no-return", cause.owner, message, said)
            elif when_late:
                late.setdefault(original_owner(evidence.adventure, cause.owner), (cause, when_late))
        for cause, when_late in late.values():
            if said := self._route_when_late(cause, when_late):
                others = (
                    f", and so may {counted(len(late) - 1, 'other choice')}"
                    if len(late) > 1
                    else ""
                )
                message = f"at the wrong hour this can lose victory ({cause.title}){others}"
                evidence.note("lost-for-time", cause.owner, message, said)
                break

    def _route_for_a_note(self, cause: Failure | Decision, edges: Edges) -> list[str]:
        route = self.evidence.likeliest_route(_sources(edges)) if edges else None
        if route is None:
            return []
        self.evidence.wanted |= _after(route, edges).untracked
        return _ending_in(cause, route, edges) or [cause.title]

    def _route_when_late(self, cause: Failure | Decision, edges: Edges) -> list[str]:
        route = self.evidence.routes.to(_sources(edges), Trust.SLIPPED) if edges else None
        return [] if route is None else _ending_in(cause, route, edges)


def _some(edges: Edges) -> Edges:
    return {edge: states for edge, states in edges.items() if states.satisfiable()}


def _sources(edges: Edges) -> Region:
    region: dict[int, States] = {}
    for edge, states in edges.items():
        region[edge.source] = states | region.get(edge.source, states)
    return region


def _after(route: list[Edge], edges: Edges) -> Edge:
    return next(edge for edge in edges if edge.source == (route[-1].target if route else 0))


def _ending_in(cause: Failure | Decision, route: list[Edge], edges: Edges) -> list[str]:
    """Describe the route, and then the losing edge as far as its cause."""
    marks = _after(route, edges).marks
    return in_words(route) + route_in_words(marks[: marks.index(cause)])
