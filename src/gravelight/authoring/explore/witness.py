"""Looks for a route that could really be played, since a finding is only as good as its route.

The graph lets each assumption go both ways afresh. Here they must agree with one another, the clock
is kept, and only a party that has been harmed can take an edge that needs harm.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, NamedTuple

from gravelight.authoring.explore import marks as m
from gravelight.authoring.explore.graph import Edge, Graph
from gravelight.authoring.explore.marks import Assumption, Fact, Mark
from gravelight.engine.triggers import first_due
from gravelight.story.clock import DAY

_SPARE_TRIES = 20_000  # beyond one for each state


class _Past(NamedTuple):
    """What a route has assumed so far."""

    assumptions: frozenset[Assumption]
    fresh: frozenset[Assumption]  # those since anything could last have changed
    ways_to_lose: frozenset[str]
    now: int
    until: int
    due: tuple[tuple[int, int, str], ...]  # when, the trigger's place in the file, and its id


@dataclass
class Witness:
    route: list[Edge] | None = None
    refuted: bool = True  # without a route: whether there can be none
    untracked_facts: set[Fact] = field(default_factory=set)


def find(graph: Graph, targets: Collection[int]) -> Witness:
    useful = graph.leading_to(targets, with_harm=True)
    watched: set[str] = set()  # keeping every assumption would double the work at each
    while True:
        found = _Finder(graph, watched).find(targets, useful)
        clashes = _clashes(found.route or ())
        if not clashes:
            return found
        watched |= clashes


def _clashes(route: Iterable[Edge]) -> set[str]:
    """Return the subjects about which a route contradicts itself."""
    clashes: set[str] = set()
    said: dict[str, set[Assumption]] = defaultdict(set)
    for mark in (mark for edge in route for mark in edge.marks):
        if isinstance(mark, m.Harm):
            said.clear()
        elif isinstance(mark, Assumption) and not mark.subject.startswith("clock."):
            said[mark.subject].add(mark)
            if not _agree(said[mark.subject], mark.subject):
                clashes.add(mark.subject)
    return clashes


class _Finder:
    def __init__(self, graph: Graph, watched: set[str]) -> None:
        self.watched = watched
        self.graph = graph
        self.program = graph.program
        self.adventure = graph.program.adventure
        self.witness = Witness()

    def find(self, targets: Collection[int], useful: set[int]) -> Witness:
        graph, witness = self.graph, self.witness
        now = self.adventure.header.clock.time_of_day
        hours = first_due(self.adventure, now)
        due = tuple(sorted((hours[id], place, id) for place, id in enumerate(self.program.timed)))
        start = (0, _Past(frozenset(), frozenset(), frozenset(), now, now, due))
        came: dict[tuple[int, _Past], tuple[tuple[int, _Past], Edge] | None] = {start: None}
        waiting = deque([start])
        while waiting and len(came) < len(useful) + _SPARE_TRIES:
            here = state, past = waiting.popleft()
            if state in targets:
                witness.route = []
                while step := came[here]:
                    here = step[0]
                    witness.route.append(step[1])
                witness.route.reverse()
                return witness
            for edge in graph.out[state]:
                after = self._cross(past, edge) if edge.target in useful else None
                if after and (there := (edge.target, after)) not in came:
                    came[there] = (here, edge)
                    waiting.append(there)
        witness.refuted &= not waiting
        return witness

    def _cross(self, past: _Past, edge: Edge) -> _Past | None:
        for mark in edge.marks:
            after = self._note(past, mark)
            if after is None:
                self.witness.untracked_facts |= edge.untracked_facts()
                return None
            past = after
        return past

    def _note(self, past: _Past, mark: Mark) -> _Past | None:
        match mark:
            case m.Blind() | m.Doubt():
                return self._give_up(refuted=False)
            case m.Harm(ways_to_lose):
                return _Past(frozenset(), frozenset(), past.ways_to_lose | ways_to_lose, *past[3:])
            case m.PartyChange() if past.fresh:
                return past._replace(fresh=frozenset())
            case m.NeedsHarm(way_to_lose) if way_to_lose not in past.ways_to_lose:
                return None
            case m.Assumption() if mark.subject.startswith("clock."):
                return past if mark.fits(self._clock(mark.subject, past.now)) else self._mistimed()
            case m.Assumption() if mark.subject in self.watched:
                if _agree(past.assumptions | {mark}, mark.subject):
                    return past._replace(
                        assumptions=past.assumptions | {mark}, fresh=past.fresh | {mark}
                    )
                at_once = not _agree(past.fresh | {mark}, mark.subject)
                return self._give_up(refuted=at_once or self._is_steady(mark.subject, past))
            case m.Wait(span):
                end = past.now + span.length(past.now)
                return past._replace(now=end, until=max(end, past.until))
            case m.Due(id, spent):
                if not past.due or past.due[0][2] != id or past.due[0][0] > past.until:
                    return self._mistimed()
                (hour, place, _), *later = past.due
                period = self.adventure.triggers[id].every or DAY
                later += [] if spent else [(hour + period, place, id)]
                return past._replace(now=hour, due=tuple(sorted(later)))
            case m.NoneDue():
                if past.due and past.due[0][0] <= past.until:
                    return self._mistimed()
                return past._replace(now=past.until)
        return past

    def _is_steady(self, subject: str, past: _Past) -> bool:
        """Whether the subject cannot have changed. Without harm, only actor and weapons do."""
        if self.program.overview.party_is_steady:
            return True
        arms = any(item.weapon for item in self.adventure.items.values())
        return not (past.ways_to_lose or arms or subject.startswith(("actor.", "lead.")))

    def _mistimed(self) -> _Past | None:
        """Give up a route that misses its hour. Rests and fights take time, so it is no proof."""
        return self._give_up(refuted=False)

    def _give_up(self, *, refuted: bool) -> _Past | None:
        self.witness.refuted &= refuted
        return None

    def _clock(self, name: str, now: int) -> Any:
        scope = SimpleNamespace(adventure=self.adventure, state=SimpleNamespace(clock=now))
        return self.adventure.context.vocabulary.builtins[name].evaluate(scope)


def _agree(said: Iterable[Assumption], subject: str) -> bool:
    """Whether one value could fit all that is said of the subject."""
    assumptions = [each for each in said if each.subject == subject]
    values: list[Any] = [each.value for each in assumptions]
    if isinstance(values[0], bool):
        values = [True, False]
    elif isinstance(values[0], int):  # what is counted of a party is never below 0
        values = [max(0, value + step) for value in values for step in (-1, 0, 1)]
    else:
        values.append("".join(values) + "?")
    return any(all(each.fits(value) for each in assumptions) for value in values)
