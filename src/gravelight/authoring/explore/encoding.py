"""A program's facts as bits, and its conditions and assignments as actions on sets of states."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from oxidd.bcdd import BCDDManager

from gravelight.authoring.explore.actions import Keep, Leeway, Put, Relate, Transform, Unsettle
from gravelight.authoring.explore.budget import Meter
from gravelight.authoring.explore.cases import Evaluator, unknown_from
from gravelight.authoring.explore.clock import LEFT, NOW, Clock
from gravelight.authoring.explore.domains import PastWindow
from gravelight.authoring.explore.marks import OF_THE_CLOCK, SUPPOSED, Fact, Marks
from gravelight.authoring.explore.program import Program
from gravelight.authoring.explore.space import Space, States
from gravelight.authoring.explore.terms import Term, facts_in

Actions = tuple[Transform, ...]
Way = tuple[Marks, Actions]


class Encoding:
    def __init__(self, program: Program, manager: BCDDManager, meter: Meter) -> None:
        self.program = program
        self.space = space = Space(manager)
        for fact in sorted(program.domains, key=lambda fact: fact.kind == "due"):
            space.add(fact, program.domains[fact].values)
        self.clock = None
        if program.timeline:
            self.clock = Clock(space, program.timeline, program.spans, program.stops)
        self._evaluator = Evaluator(space, self._read, meter)
        # The same few terms are asked about from many places.
        self.branches, self.writes = cache(self._branches), cache(self._writes)
        self.reset, self.unsettle = cache(self._reset), cache(self._unsettle)
        self.untracked_in = cache(lambda term: frozenset(facts_in(term) - program.tracked))
        self.at_first = self._first_values(program.domains)
        self.at_first &= self.clock.at_first if self.clock else space.all

    def bits_of_time(self) -> States:
        dues = [fact for fact in self.program.domains if fact.kind == "due"]
        return self.space.variables([NOW, *LEFT, *dues] if self.clock else [])

    def _read(self, fact: Fact) -> Mapping[Any, States] | None:
        if fact not in self.program.tracked:
            return None
        if self.clock and fact.kind in OF_THE_CLOCK:
            return self.clock.values(fact)
        return self.space.values(fact)

    def _branches(self, condition: Term) -> list[tuple[bool, Marks, Keep]]:
        cases = self._evaluator.of(condition)
        return [(truth, marks, Keep(states)) for truth, marks, states in cases]

    def _writes(self, fact: Fact, term: Term, adding: bool) -> list[Way]:
        space, domain = self.space, self.program.domains[fact]
        by_marks: dict[Marks, list[tuple[Any, States]]] = {}
        cases = self._evaluator.sum_of(fact, term) if adding else self._evaluator.of(term)
        for value, marks, states in cases:
            is_copied = isinstance(value, PastWindow) and not adding  # into another window
            kept = unknown_from(value) if is_copied else value
            by_marks.setdefault(marks, []).append((domain.nearest(kept), states))
        ways: list[Way] = []
        for marks, results in by_marks.items():
            if len(results) == 1:
                value, states = results[0]
                put = Put(space, [fact], space.values(fact)[value])
                ways.append((marks, (put,) if states.valid() else (Keep(states), put)))
            else:
                after = space.values(fact, after=True)
                relation = space.union(states & after[value] for value, states in results)
                ways.append((marks, (Relate(space, [fact], relation),)))
        return ways

    def _reset(self, mask: int) -> Actions:
        """Put back the facts that nothing can read any more, so that they tell no states apart."""
        facts = self.program.facts_of(mask)
        return (Put(self.space, facts, self._first_values(facts)),) if facts else ()

    def _unsettle(self, mask: int, needs: Leeway) -> Actions:
        facts = [fact for fact in self.program.facts_of(mask) if fact.kind in SUPPOSED]
        if needs is Leeway.POSSIBLE:
            facts = [fact for fact in facts if not self.program.overview.is_steady(fact)]
        return (Unsettle(self.space, facts, needs),) if facts else ()

    def _first_values(self, facts: Collection[Fact]) -> States:
        space, program = self.space, self.program
        return space.common(
            space.union(space.values(fact).values())
            if fact.kind in SUPPOSED
            else space.values(fact)[program.domains[fact].nearest(program.first[fact])]
            for fact in facts
        )
