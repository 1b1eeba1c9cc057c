"""Keeps counters finite: each is followed exactly only within a window of values."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from gravelight.authoring.explore.marks import Blind, Fact
from gravelight.authoring.explore.ops import Assign
from gravelight.authoring.explore.terms import (
    NOT_FOLLOWED,
    Compare,
    DiceTotal,
    Known,
    Term,
    Unknown,
    parts,
)
from gravelight.authoring.explore.values import PastWindow, Results, unknown_from

SLACK = 20  # how far a counter that can come back is followed past every number written for it
_LONGEST_WAY_BACK = 200


class Window(NamedTuple):
    low: int
    high: int

    def clamp(self, value: Any) -> Any:
        if type(value) is not int or self.low < value < self.high:
            return value
        return PastWindow(self.high, 1) if value >= self.high else PastWindow(self.low, -1)


def windows(
    first: dict[Fact, Any], conditions: Iterable[Term], writes: Iterable[Assign]
) -> dict[Fact, Window]:
    """Choose each counter's window: tight on a side from which it never comes back."""
    limits: dict[Fact, list[int]] = defaultdict(list)
    loose_reads: Counter[Fact] = Counter()  # reads other than a comparison with a number
    changes: dict[Fact, list[int]] = defaultdict(list)
    sizes: dict[Fact, int] = defaultdict(int)
    terms = set(conditions)
    for write in writes:
        terms.add(write.term)
        sizes[write.fact] += _largest(write.term)
        if write.adding:
            changes[write.fact] += _amounts(write.term)
    for term in terms:
        for part in parts(term):
            match part:
                case Compare(_, Fact() as fact, Known(int(limit))):
                    limits[fact].append(limit)
                    loose_reads[fact] -= 1
                case Fact():
                    loose_reads[part] += 1
    numbers = {fact: value for fact, value in first.items() if type(value) is int}
    # A counter that is copied or used in a sum may meet any number in the story.
    widest = max([0, *map(_largest, terms), *map(abs, numbers.values())])
    found = {}
    for fact, value in numbers.items():
        low, high = min(limits[fact], default=0) - 1, max(limits[fact], default=0) + 1
        is_loose = loose_reads[fact] > 0
        far = SLACK + sizes[fact] + (widest if is_loose else max(abs(value), -low, high))
        found[fact] = Window(
            -far if is_loose or any(change > 0 for change in changes[fact]) else low,
            far if is_loose or any(change < 0 for change in changes[fact]) else high,
        )
    return found


def added(value: Any, amount: Any) -> Results:
    if isinstance(value, Unknown) or not isinstance(amount, int):
        return [(unknown_from(value, amount), ())]
    if not isinstance(value, PastWindow):
        return [(value + amount, ())]
    if amount * value.sign >= 0:
        return [(value, ())]
    if abs(amount) > _LONGEST_WAY_BACK:
        return [(NOT_FOLLOWED, ())]
    back = range(value.edge + amount, value.edge, value.sign)
    return [(each, (Blind(),)) for each in (value, *back)]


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
