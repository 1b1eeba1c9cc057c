"""Finds where victory turns on what the search only supposes, or on being there at an hour."""

import operator
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace

from gravelight.authoring.explore import ops
from gravelight.authoring.explore.actions import Keep
from gravelight.authoring.explore.clock import NOW
from gravelight.authoring.explore.evidence import Evidence, in_words
from gravelight.authoring.explore.graph import Edge, Region, Trust
from gravelight.authoring.explore.leading import Leading
from gravelight.authoring.explore.marks import DOUBT, SURVIVORS, Decision, Fact, Supposing
from gravelight.authoring.explore.space import States
from gravelight.authoring.explore.terms import Compare, parts
from gravelight.authoring.explore.traps import is_sure_way
from gravelight.story.adventure import owner_id

_NOT_FOLLOWED = "which the search does not follow"
_BY_THE_MINUTE = [Fact("clock", f"clock.{each}") for each in ("elapsed", "minute", "time")]


def is_firm_way(edge: Edge) -> bool:
    return is_sure_way(edge) and DOUBT not in edge.marks


def doubt_what_is_supposed(evidence: Evidence, firm: Leading, trapped: Region) -> None:
    """Doubt each condition that the rules decide, if victory needs it to fall one way.

    `firm` leads to victory by firm ways, with what is supposed left as it is.
    """
    reach, facts, space = evidence.reach, evidence.program.domains, evidence.reach.space
    supposed = [space.variables([fact]) for fact in facts if fact.kind in ("party", "decided")]
    skills = space.variables(fact for fact in facts if fact.kind == "skill")
    alive = ~space.values(SURVIVORS).get(0, space.none) if SURVIVORS in facts else space.all
    gates = [*_gates(evidence, lambda edge: DOUBT in edge.marks or bool(_supposings(edge)))]

    def doubt(assumed: States) -> bool:
        found = False
        for edge, owner in gates:
            stuck = reach.states[edge.source] & alive & ~firm[edge.source].exists(assumed)
            stuck &= ~trapped.get(edge.source, space.none)  # a fault, and reported as one
            guards = [each.states for each in edge.actions if isinstance(each, Keep)]
            read = (bits for bits in supposed if any(g.exists(bits) != g for g in guards))
            if (stuck := stuck & firm.by(edge).exists(space.common(read))).satisfiable():
                what = " and ".join(_supposings(edge)) or "a condition here"
                if _needs_someone_spared(edge, evidence.program.overview.decided_by_fights):
                    if route := evidence.likeliest_route({edge.source: stuck}):
                        message = f"victory can be impossible once a fight has made {what} true"
                        evidence.note("point-of-no-return", owner, message, in_words(route))
                    continue
                question = f"whether victory stays possible: it turns on {what}, {_NOT_FOLLOWED}"
                found |= evidence.doubt_if_reached({edge.source: stuck}, owner, question)
        return found

    # What only costs time is a risk like any delay, unless it leaves too little from the start.
    always_wins = (reach.encoding.at_first & alive).imp(firm[0].exists(skills)).valid()
    if not doubt(skills & reach.encoding.bits_of_time()) and not always_wins:
        doubt(skills)


def note_missed_hours(evidence: Evidence, hopeful: Leading, goes_on: Leading) -> None:
    """Note each way to victory that the clock shuts for good, though play goes on."""
    reach = evidence.reach
    if not reach.encoding.clock:
        return
    now = reach.space.variables([NOW])
    for edge, owner in _gates(evidence, lambda edge: bool(edge.actions)):
        if not (always_open := _at_any_hour(edge, now)):
            continue
        missed = goes_on[edge.source] & ~hopeful[edge.source] & ~reach.open_in(edge)
        if not (missed := missed & hopeful.by(edge).exists(now)).satisfiable():
            continue
        if not (missed := missed & _would_lead(hopeful, always_open, now)).satisfiable():
            continue
        if (route := evidence.routes.to({edge.source: missed}, Trust.SLIPPED)) is None:
            continue
        message = "victory is impossible once the hour for this is missed, though play goes on"
        evidence.note("point-of-no-return", owner, message, in_words(route))
        if minute := _exact_minute(evidence, owner):
            question = f"whether the party can be here just when {minute}, as victory needs"
            evidence.doubt(owner, question, route)


def _gates(evidence: Evidence, test: Callable[[Edge], bool]) -> Iterator[tuple[Edge, str]]:
    """Yield each way on that a condition may shut, with its owner, unless that is meant."""
    for place, edges in zip(evidence.reach.places, evidence.reach.out, strict=True):
        if not isinstance(place.op, ops.IfTrue | ops.OneOf) and place.op is not ops.Stop.PROMPT:
            continue
        home = place.op.owner if isinstance(place.op, ops.IfTrue) else ""
        for edge in filter(is_sure_way, filter(test, edges)):
            chosen = (mark.owner for mark in edge.marks if isinstance(mark, Decision))
            owner = home or next(chosen, owner_id("nodes", place.node))
            if not evidence.program.overview.is_meant(owner):
                yield edge, owner


def _needs_someone_spared(edge: Edge, decided_by_fights: set[str]) -> bool:
    """Whether it needs only that a fight has not felled someone, which is part of winning it."""
    marks = [mark for mark in edge.marks if isinstance(mark, Supposing)]
    is_spared = (not e.truth and e.text.partition("(")[0] in decided_by_fights for e in marks)
    return bool(marks) and DOUBT not in edge.marks and all(is_spared)


def _supposings(edge: Edge) -> list[str]:
    return list(dict.fromkeys(mark.text for mark in edge.marks if isinstance(mark, Supposing)))


def _at_any_hour(edge: Edge, now: States) -> Edge | None:
    """Return the edge as it would be if its condition ignored the clock, if that differs."""
    for index, action in enumerate(edge.actions):
        if isinstance(action, Keep):
            wider = action.states.exists(now)
            if wider == action.states:
                return None
            actions = (*edge.actions[:index], Keep(wider), *edge.actions[index + 1 :])
            return replace(edge, actions=actions)
    return None


def _would_lead(hopeful: Leading, edge: Edge, now: States) -> States:
    """Return where the edge leads to victory, even by steps that play never takes at that hour."""
    reach, ahead = copy(hopeful.reach), [edge.target]
    reach.states, reach.into = list(reach.states), [[] for _ in reach.places]
    goals = {}
    for place in ahead:  # as far as the next prompts, which are reached at every hour
        op = reach.places[place].op
        goals[place] = hopeful[place].exists(now) if op is ops.Stop.END else hopeful[place]
        reach.states[place] = reach.states[place].exists(now)
        for onward in () if op is ops.Stop.PROMPT else filter(is_sure_way, reach.out[place]):
            reach.into[onward.target].append(onward)
            ahead += [] if onward.target in ahead else [onward.target]
    return Leading(reach, goals, is_sure_way, hopeful.leeway).by(edge)


def _exact_minute(evidence: Evidence, owner: str) -> str:
    """Return the owner's test for one minute, if it has one. Any time lost can step over it."""
    for part in (part for term in evidence.program.conditions[owner] for part in parts(term)):
        if isinstance(part, Compare) and part.test is operator.eq and part.left in _BY_THE_MINUTE:
            return part.text
    return ""
