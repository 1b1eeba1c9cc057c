"""Keeps counters finite. Past its window a counter is known only to be past it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from gravelight.authoring.explore.marks import Blind, Slot
from gravelight.authoring.explore.ops import Assign
from gravelight.authoring.explore.terms import Compare, Known, Roll, Term, Unknown, parts
from gravelight.authoring.explore.values import LOST_COUNT, Beyond, Results, blurred

SLACK = 20  # how far a counter that can come back is followed past every number written for it
_LONGEST_WAY_BACK = 200


class Window(NamedTuple):
    low: int
    high: int

    def clamp(self, value: Any) -> Any:
        if type(value) is not int or self.low < value < self.high:
            return value
        return Beyond(self.high, 1) if value >= self.high else Beyond(self.low, -1)


def windows(
    first: dict[Slot, Any], conditions: Iterable[Term], writes: Iterable[Assign]
) -> dict[Slot, Window]:
    """Tight where that loses nothing: on a side from which the counter never comes back."""
    limits: dict[Slot, list[int]] = defaultdict(list)
    loose_reads: Counter[Slot] = Counter()  # reads other than a comparison with a number
    changes: dict[Slot, list[int]] = defaultdict(list)
    sizes: dict[Slot, int] = defaultdict(int)
    terms = set(conditions)
    for write in writes:
        terms.add(write.term)
        sizes[write.slot] += _largest(write.term)
        if write.adding:
            changes[write.slot] += _amounts(write.term)
    for term in terms:
        for part in parts(term):
            match part:
                case Compare(_, Slot() as slot, Known(int(limit))):
                    limits[slot].append(limit)
                    loose_reads[slot] -= 1
                case Slot():
                    loose_reads[part] += 1
    numbers = {slot: value for slot, value in first.items() if type(value) is int}
    # A counter that is copied or reckoned with may meet any number in the story.
    widest = max([0, *map(_largest, terms), *map(abs, numbers.values())])
    found = {}
    for slot, value in numbers.items():
        low, high = min(limits[slot], default=0) - 1, max(limits[slot], default=0) + 1
        is_loose = loose_reads[slot] > 0
        far = SLACK + sizes[slot] + (widest if is_loose else max(abs(value), -low, high))
        found[slot] = Window(
            -far if is_loose or any(change > 0 for change in changes[slot]) else low,
            far if is_loose or any(change < 0 for change in changes[slot]) else high,
        )
    return found


def added(value: Any, amount: Any) -> Results:
    if isinstance(value, Unknown) or not isinstance(amount, int):
        return [(blurred(value, amount), ())]
    if not isinstance(value, Beyond):
        return [(value + amount, ())]
    if amount * value.sign >= 0:
        return [(value, ())]
    if abs(amount) > _LONGEST_WAY_BACK:
        return [(LOST_COUNT, ())]
    back = range(value.edge + amount, value.edge, value.sign)
    return [(each, (Blind(),)) for each in (value, *back)]


def _amounts(term: Term) -> list[int]:
    match term:
        case Known(int(amount)):
            return [amount]
        case Roll(_, totals):
            return [totals[0], totals[-1]]
    return [-1, 1]


def _largest(term: Term) -> int:
    numbers = (_amounts(part) for part in parts(term) if isinstance(part, Known | Roll))
    return max((abs(each) for some in numbers for each in some), default=0)
