"""The values that each fact can have. A counter is followed exactly only within a window."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gravelight.authoring.explore.marks import SUPPOSED, Fact
from gravelight.authoring.explore.ops import Assign
from gravelight.authoring.explore.terms import (
    NOT_FOLLOWED,
    Compare,
    DiceTotal,
    Either,
    Known,
    Term,
    Unknown,
    parts,
)

SLACK = 20  # how far a counter that can come back is followed past every number written for it
WIDEST = 30_000  # values on each side of 0
_UNKNOWN = (NOT_FOLLOWED, Unknown())


@dataclass(frozen=True)
class PastWindow:
    """A counter that is at `edge` or past it: above if `sign` is 1, below if it is -1."""

    edge: int
    sign: int


class Domain:
    def __init__(self, values: Iterable[Any]) -> None:
        self.values = list(dict.fromkeys(values))
        self._all = set(self.values)
        self._edges = [each for each in self.values if isinstance(each, PastWindow)]

    def nearest(self, value: Any) -> Any:
        """Return what stands for this value."""
        if value in self._all:
            return value
        if isinstance(value, int):
            for past in self._edges:
                if (value - past.edge) * past.sign >= 0:
                    return past
        return NOT_FOLLOWED


class Domains:
    """Works out each fact's domain from how the story reads and writes it."""

    def __init__(
        self, first: Mapping[Fact, Any], conditions: Iterable[Term], writes: Iterable[Assign]
    ) -> None:
        self._first = first
        self._writes: dict[Fact, list[Assign]] = defaultdict(list)
        self.compared_with: dict[Fact, list[Any]] = defaultdict(list)
        self._other_reads: Counter[Fact] = Counter()
        terms = dict.fromkeys(conditions)
        for write in writes:
            terms[write.term] = None
            self._writes[write.fact].append(write)
        for part in (part for term in terms for part in parts(term)):
            match part:
                case Compare(_, Fact() as fact, Known(value)):
                    self.compared_with[fact].append(value)
                    self._other_reads[fact] -= 1
                case Fact():
                    self._other_reads[part] += 1
        numbers = [abs(value) for value in first.values() if type(value) is int]
        self._widest = max([0, *map(_largest, terms), *numbers])
        written = [each for write in terms for each in _outright(write)] + [*first.values()]
        self._words = [each for each in written if isinstance(each, str)]

    def is_only_compared(self, fact: Fact) -> bool:
        return self._other_reads[fact] <= 0

    def of(self, fact: Fact, most: int | None = None) -> Domain:
        """Return the fact's domain. `most` is a gauge's."""
        if fact.kind in SUPPOSED:
            return Domain(_around(fact, self.compared_with[fact]))
        first, writes = self._first[fact], self._writes[fact]
        fixed = [first, *(v for each in writes if not each.adding for v in _outright(each.term))]
        if None not in fixed and not any(each.adding for each in writes):
            return Domain(fixed)
        if isinstance(first, str):
            return Domain([*self._words, *_UNKNOWN])
        if isinstance(first, bool):
            return Domain([False, True, *_UNKNOWN])
        if most is not None and most < WIDEST:
            return Domain([*range(most + 1), *_UNKNOWN])
        return Domain(self._window(fact, fixed))

    def _window(self, fact: Fact, fixed: Sequence[Any]) -> Iterator[Any]:
        """Yield a counter's values. The window is tight on a side from which it never returns."""
        writes = self._writes[fact]
        changes = [amount for each in writes if each.adding for amount in _amounts(each.term)]
        rises, falls = any(each > 0 for each in changes), any(each < 0 for each in changes)
        limits = [each for each in self.compared_with[fact] if isinstance(each, int)]
        low, high = min(limits, default=0) - 1, max(limits, default=0) + 1
        # A counter that is copied or used in a sum may meet any number in the story.
        is_loose = not self.is_only_compared(fact)
        reach = self._widest if is_loose else max(abs(self._first[fact]), -low, high)
        far = SLACK + reach + sum(_largest(each.term) for each in writes)
        low = max(-far if is_loose or rises else low, -WIDEST)
        high = max(low + 1, min(far if is_loose or falls else high, WIDEST))
        are_numbers = all(type(each) is int for each in fixed)
        lowest = min(fixed) if are_numbers and not falls else 0 if fact.kind != "var" else low
        highest = max(fixed) if are_numbers and not rises else high
        yield from range(max(lowest, low + 1), min(highest + 1, high))
        yield from [PastWindow(high, 1)] if highest >= high else []
        yield from [PastWindow(low, -1)] if lowest <= low else []
        is_simple = all(isinstance(each.term, Known) for each in writes)
        yield from () if are_numbers and is_simple and not (rises and falls) else _UNKNOWN


def _around(fact: Fact, limits: Sequence[Any]) -> Sequence[Any]:
    """List enough values to turn every comparison with these limits every way."""
    if all(isinstance(each, bool) for each in limits):
        return [False, True]
    if isinstance(limits[0], str):
        return [*limits, "".join(limits) + "?"]
    near = sorted({each + step for each in limits for step in (-1, 0, 1)})
    return near if fact.kind == "decided" else [max(0, each) for each in near]  # it counts things


def _outright(term: Term) -> list[Any]:
    """List the values that a term gives without reckoning, and None for any others."""
    match term:
        case Known(value):
            return [value]
        case Compare():
            return [False, True]
        case Either(_, then, otherwise):
            return [*_outright(then), *_outright(otherwise)]
        case Unknown():
            return [term]
    return [None]


def _amounts(term: Term) -> list[int]:
    match term:
        case Known(int(amount)):
            return [amount]
        case DiceTotal(_, totals):
            return [totals[0], totals[-1]]
    return [-1, 1]


def _largest(term: Term) -> int:
    numbers = (_amounts(part) for part in parts(term) if isinstance(part, Known | DiceTotal))
    return max((abs(each) for some in numbers for each in some), default=0)
