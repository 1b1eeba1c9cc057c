"""Works out every value that a term can have, in which states, and what it takes for granted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from gravelight.authoring.explore.budget import Meter
from gravelight.authoring.explore.domains import PastWindow
from gravelight.authoring.explore.marks import BLIND, SUPPOSED, Fact, Marks, Roll, Supposing
from gravelight.authoring.explore.space import Space, States
from gravelight.authoring.explore.terms import (
    NOT_FOLLOWED,
    Arithmetic,
    Compare,
    DiceTotal,
    Either,
    Known,
    Term,
    Unknown,
)

Case = tuple[Any, Marks, States]
Cases = list[Case]

_MOST_PAIRS = 300_000
_MOST_WORDINGS = 200  # of the ways to one value
_LONGEST_WAY_BACK = 2000


class Evaluator:
    def __init__(
        self, space: Space, read: Callable[[Fact], Mapping[Any, States] | None], meter: Meter
    ) -> None:
        self.space, self.meter = space, meter
        self._read = read  # None for a fact that is not tracked
        self._known: dict[Term, Cases] = {}

    def of(self, term: Term) -> Cases:
        if (cases := self._known.get(term)) is None:
            cases = self._known[term] = self._cases(term)
            self.meter.check()
        return cases

    def sum_of(self, fact: Fact, amount: Term) -> Cases:
        pairs = self._pairs(self.of(fact), self.of(amount))
        return [
            (total, _joined(marks, more), states)
            for value, change, marks, states in pairs
            for total, more in _added(value, change)
        ]

    def _cases(self, term: Term) -> Cases:
        anywhere = self.space.all
        match term:
            case Fact():
                values = self._read(term) or {NOT_FOLLOWED: anywhere}
                return [(value, (), states) for value, states in values.items()]
            case Known(value):
                return [(value, (), anywhere)]
            case Unknown():
                return [(term, (), anywhere)]
            case DiceTotal(dice, totals):
                return [(total, (Roll(f"{dice} rolls {total}"),), anywhere) for total in totals]
            case Either():
                return self._settled(self._merged(self._either(term)))
            case Compare():
                return self._settled(self._merged(self._compared(term)))
        return self._reckoned(term)

    def _either(self, term: Either) -> Iterator[Case]:
        for truth, marks, states in self.of(term.condition):
            for value, more, within in self.of(term.then if truth else term.otherwise):
                yield value, _joined(marks, more), states & within

    def _compared(self, term: Compare) -> Iterator[Case]:
        kind = term.left.kind if isinstance(term.left, Fact) else ""
        for left, right, marks, states in self._pairs(self.of(term.left), self.of(term.right)):
            if isinstance(left, PastWindow) and isinstance(right, int):
                left = left.edge if (left.edge - right) * left.sign > 0 else left
            if _is_exact(left) and _is_exact(right):
                truth = term.test(left, right)
                if kind in SUPPOSED:
                    marks = (Supposing(term.text, truth, is_trusted=kind != "decided"),)
                yield truth, marks, states
            else:
                marks = _joined(marks, (unknown_from(left, right).why,))
                yield from ((truth, marks, states) for truth in (True, False))

    def _reckoned(self, term: Arithmetic) -> Cases:
        cases = self.of(term.first)
        for apply, operand in term.rest:
            results: Cases = []
            for left, right, marks, states in self._pairs(cases, self.of(operand)):
                if _is_exact(left) and _is_exact(right):
                    with suppress(ZeroDivisionError):  # play stops there, with an error of its own
                        results.append((apply(left, right), marks, states))
                else:
                    results.append((unknown_from(left, right), marks, states))
            cases = self._merged(results)
        return cases

    def _pairs(self, lefts: Cases, rights: Cases) -> Iterator[tuple[Any, Any, Marks, States]]:
        if len(lefts) * len(rights) > _MOST_PAIRS:
            yield NOT_FOLLOWED, NOT_FOLLOWED, (), self.space.all
            return
        self.meter.check()
        for left, first, states in lefts:
            for right, second, within in rights:
                if (both := states & within).satisfiable():
                    yield left, right, _joined(first, second), both

    def _merged(self, cases: Iterable[Case]) -> Cases:
        """Keep one case for each value and its marks, and one roll for each state."""
        found: dict[Any, dict[Marks, States]] = {}
        rolled: dict[tuple[Any, Marks], States] = {}
        none = self.space.none
        for value, marks, states in cases:
            if marks and (grounds := _without_rolls(marks)) != marks:
                covered = rolled.get((value, grounds), none)
                rolled[value, grounds], states = covered | states, states & ~covered
            if states.satisfiable():
                ways = found.setdefault(value, {})
                ways[marks] = ways[marks] | states if marks in ways else states
        for value, ways in found.items():
            if len(ways) > _MOST_WORDINGS:
                found[value] = {(BLIND,): self.space.union(ways.values())}
        return [(value, *way) for value, ways in found.items() for way in ways.items()]

    def _settled(self, cases: Cases) -> Cases:
        """Where only one value is possible, drop the marks of what could not have changed it."""
        if all(isinstance(mark, Supposing) for _, marks, _ in cases for mark in marks):
            return cases
        by_value: dict[Any, States] = {}
        for value, _, states in cases:
            by_value[value] = by_value.get(value, self.space.none) | states
        seen = is_open = self.space.none
        for states in by_value.values():
            seen, is_open = seen | states, is_open | (seen & states)
        unsettled = [(value, marks, states & is_open) for value, marks, states in cases]
        settled = [
            (value, tuple(each for each in marks if isinstance(each, Supposing)), states & ~is_open)
            for value, marks, states in cases
        ]
        return self._merged(settled + unsettled)


def unknown_from(*values: Any) -> Unknown:
    """Return the unknown value that combining these gives. It is blind if any of them is."""
    is_blind = any(each == NOT_FOLLOWED or isinstance(each, PastWindow) for each in values)
    return NOT_FOLLOWED if is_blind else Unknown()


def _added(value: Any, amount: Any) -> list[tuple[Any, Marks]]:
    if isinstance(value, Unknown) or not isinstance(amount, int):
        return [(unknown_from(value, amount), ())]
    if not isinstance(value, PastWindow):
        return [(value + amount, ())]
    if amount * value.sign >= 0:
        return [(value, ())]
    if abs(amount) > _LONGEST_WAY_BACK:
        return [(NOT_FOLLOWED, ())]
    back = range(value.edge + amount, value.edge, value.sign)
    return [(each, (BLIND,)) for each in (value, *back)]


def _is_exact(value: Any) -> bool:
    return isinstance(value, int | str)


def _joined(first: Marks, second: Marks) -> Marks:
    if not (first and second):
        return first or second
    return first + tuple(mark for mark in second if mark not in first or isinstance(mark, Roll))


def _without_rolls(marks: Marks) -> Marks:
    return tuple(mark for mark in marks if not isinstance(mark, Roll))
