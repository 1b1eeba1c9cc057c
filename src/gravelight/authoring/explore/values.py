"""Works out every value that a term can have, and what each of them takes for granted."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gravelight.authoring.explore.marks import DOUBT, Assumption, Blind, Fact, Marks
from gravelight.authoring.explore.terms import (
    NOT_FOLLOWED,
    Compare,
    DiceTotal,
    Either,
    Known,
    Term,
    Unknown,
)

Results = list[tuple[Any, Marks]]
_MOST_RESULTS = 2000


@dataclass(frozen=True)
class PastWindow:
    """A counter that is at `edge` or past it: above if `sign` is 1, below if it is -1."""

    edge: int
    sign: int


def evaluate(term: Term, read: Callable[[Fact], Any]) -> Results:
    if isinstance(term, Fact):
        return [(read(term), ())]
    if isinstance(term, Known):
        return [(term.value, ())]
    if isinstance(term, Unknown):
        return [(term, ())]
    if isinstance(term, DiceTotal):
        return [(total, (f"{term.dice} rolls {total}",)) for total in term.totals]
    results: Results = []
    if isinstance(term, Either):
        for truth, marks in evaluate(term.condition, read):
            taken = evaluate(term.then if truth else term.otherwise, read)
            results += [(value, marks + more) for value, more in taken]
        return _distinct(results)
    if isinstance(term, Compare):
        for left, right, marks in _pairs(evaluate(term.left, read), evaluate(term.right, read)):
            results += [(truth, marks + more) for truth, more in _compare(term, left, right)]
        return _distinct(results)
    results = evaluate(term.first, read)
    for apply, operand in term.rest:
        results = _distinct(_applied(apply, results, evaluate(operand, read)))
    return results


def _pairs(lefts: Results, rights: Results) -> Iterator[tuple[Any, Any, Marks]]:
    if len(lefts) * len(rights) > _MOST_RESULTS:
        lefts, rights = [(NOT_FOLLOWED, ())], rights[:1]
    return ((left, right, first + second) for left, first in lefts for right, second in rights)


def _applied(apply: Callable[[Any, Any], Any], lefts: Results, rights: Results) -> Results:
    results: Results = []
    for left, right, marks in _pairs(lefts, rights):
        if _is_exact(left) and _is_exact(right):
            with suppress(ZeroDivisionError):  # play stops there, with an error of its own
                results.append((apply(left, right), marks))
        else:
            results.append((unknown_from(left, right), marks))
    return results


def unknown_from(*values: Any) -> Unknown:
    """Return the unknown value that combining these gives. It is blind if any of them is."""
    for value in values:
        if isinstance(value, Unknown) and isinstance(value.why, Blind):
            return value
    return (
        NOT_FOLLOWED if any(isinstance(value, PastWindow) for value in values) else Unknown(DOUBT)
    )


def _is_exact(value: Any) -> bool:
    return isinstance(value, int | str)


def _compare(term: Compare, left: Any, right: Any) -> Results:
    if _is_exact(right):
        if _is_exact(left):
            return [(term.test(left, right), ())]
        if isinstance(left, PastWindow) and (left.edge - right) * left.sign > 0:
            return [(term.test(left.edge, right), ())]
        if isinstance(left, Unknown) and left.subject:
            return [
                (truth, (Assumption(left.subject, term.test, right, truth, term.text),))
                for truth in (True, False)
            ]
    marks = (unknown_from(left, right).why,)
    return [(True, marks), (False, marks)]


def _distinct(results: Results) -> Results:
    """Keep one result for each value and its assumptions. A sole value needs no marks."""
    if len(results) < 2:
        return results
    kept: dict[tuple[Any, Marks], Marks] = {}
    for value, marks in results:
        grounds = tuple(dict.fromkeys(mark for mark in marks if not isinstance(mark, str)))
        kept.setdefault((value, grounds), marks)
    values = {value for value, _ in kept}
    if len(values) == 1:
        return [(values.pop(), ())]
    if len(kept) > _MOST_RESULTS:
        return [(value, (Blind(),)) for value in dict.fromkeys(value for value, _ in kept)]
    return [(value, marks) for (value, _), marks in kept.items()]
