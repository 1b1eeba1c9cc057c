"""Searches a story's states, tracking more of its facts each round until the answer is sure."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from oxidd.util import DDMemoryError

from gravelight.authoring.explore.assumptions import assumptions
from gravelight.authoring.explore.budget import Budget, Meter, OutOfBudget
from gravelight.authoring.explore.clock import LEFT
from gravelight.authoring.explore.costs import costliest_facts
from gravelight.authoring.explore.encoding import Encoding
from gravelight.authoring.explore.endings import find_unreachable_endings
from gravelight.authoring.explore.evidence import Evidence
from gravelight.authoring.explore.graph import Graph
from gravelight.authoring.explore.losses import Losses
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.ops import Stop
from gravelight.authoring.explore.overview import Overview
from gravelight.authoring.explore.program import Program
from gravelight.authoring.explore.reach import Reach
from gravelight.authoring.explore.results import Doubt, Exploration
from gravelight.authoring.explore.space import new_manager
from gravelight.authoring.explore.timeline import TooLong
from gravelight.authoring.explore.traps import Traps
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure, owner_id

_SOME_NOTES = "there may be more points of no return than are listed"
_TOO_DEEP = "where play goes when calls or waits are nested this deeply"
_TOO_LONG = "when the triggers and hours fall: there are too many of them to follow"


def explore(
    adventure: Adventure,
    budget: Budget | int | None = None,
    *,
    party: Sequence[Member] = (),
    progress: Callable[[float], None] | None = None,
) -> Exploration:
    """Search the adventure, for any party or for this one. `progress` is told the seconds used."""
    budget = Budget(steps=budget) if isinstance(budget, int) else budget
    meter, result = Meter(budget or Budget(), progress), Exploration(False, 0, [])
    start, program = owner_id("nodes", adventure.header.start), None
    tracked: frozenset[Fact] = frozenset()
    follows_clock = False
    try:
        overview, manager = Overview(adventure, party), new_manager(meter.budget)
        while True:
            program = Program(overview, tracked, follows_clock)
            evidence = _round(Reach(Graph(Encoding(program, manager, meter), meter)))
            wanted = evidence.wanted - program.tracked
            if not (wanted or program.is_a_sketch):
                return _result(evidence, party, is_final=True)
            if not program.is_a_sketch:
                result = _kept(result, _result(evidence, party, is_final=False))
            # The clock costs most, so it is followed only once the other facts are gathered.
            follows_clock |= all(fact.is_of_time for fact in wanted)
            tracked |= program.tracked | wanted
            del evidence
    except (OutOfBudget, DDMemoryError):
        if result.proved:  # only the notes were still being refined
            return result
        tracking = costliest_facts(program) if program else ()
        return replace(result, out_of_budget=True, tracking=tracking, doubts=())
    except (RecursionError, TooLong) as error:
        why = _TOO_LONG if isinstance(error, TooLong) else _TOO_DEEP
        return result if result.proved else replace(result, doubts=(Doubt(start, why, []),))


def _round(reach: Reach) -> Evidence:
    evidence = Evidence(reach)
    for place in evidence.all_at(lambda place: place.op is Stop.TOO_DEEP):
        evidence.doubt(owner_id("nodes", reach.places[place].node), _TOO_DEEP)
    traps = Traps(evidence)
    traps.find()
    losses = Losses(evidence, traps.trapped)
    find_unreachable_endings(evidence)
    losses.find()
    return evidence


def _result(evidence: Evidence, party: Sequence[Member], *, is_final: bool) -> Exploration:
    reach, given = evidence.reach, tuple(assumptions(evidence.program, party))
    return Exploration(
        proved=not evidence.doubts,
        states=reach.space.count(reach.states, LEFT),
        findings=list(evidence.findings.values()),
        notes=tuple(evidence.notes.values()) if is_final else (),
        doubts=tuple(evidence.doubts.values()),
        assumptions=given if is_final and evidence.has_every_note else (*given, _SOME_NOTES),
    )


def _kept(earlier: Exploration, later: Exploration) -> Exploration:
    """Add to a round's result what a coarser round has found, which still holds."""
    found = {(each.code, each.owner): each for each in earlier.findings + later.findings}
    return replace(later, findings=list(found.values()))
