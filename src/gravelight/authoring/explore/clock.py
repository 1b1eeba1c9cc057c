"""The clock as bits of the state, and what a wait does to them. This mirrors steps/waiting.py."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from gravelight.authoring.explore.actions import Put, Relate, Transform
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.space import Space, States
from gravelight.authoring.explore.timeline import Timeline
from gravelight.story.clock import Span

NOW = Fact("now", "")
LEFT = [Fact("left", str(depth)) for depth in range(3)]  # of each wait that is under way

Number = Sequence[States]  # for each bit, the states in which it is 1; the most significant first


class Clock:
    def __init__(
        self, space: Space, timeline: Timeline, spans: Collection[Span], stops: Iterable[int]
    ) -> None:
        self.space, self.timeline = space, timeline
        longest = max([timeline.end, *(span.seconds // timeline.tick for span in spans)])
        self._width = (2 * longest).bit_length()  # room for a sum
        space.add_numbers([NOW, *LEFT], self._width)
        self._now = space.number(NOW)
        self._values: dict[Fact, Mapping[Any, States]] = {}
        self.at_first = self.is_zero(NOW)
        self._stop = self._next_of(sorted({*stops, timeline.end} - {0}))
        self.begin, self.forget = cache(self._begin), cache(self._forget)
        self.advance = cache(self._advance)
        self.at_any_hour = Put(space, [NOW], self._between(0, timeline.end))

    def values(self, fact: Fact) -> Mapping[Any, States]:
        """Read a built-in of the clock, or whether it is a trigger's hour."""
        if fact not in self._values:
            found: dict[Any, States] = {}
            if fact.kind == "hour":
                hours = self.timeline.hours_of(fact.id)
                found[1] = self.space.union(self._between(each, each + 1) for each in hours)
                found[0] = ~found[1]
            else:
                for value, start, end in self.timeline.stretches(fact.id):
                    found[value] = found.get(value, self.space.none) | self._between(start, end)
            self._values[fact] = found
        return self._values[fact]

    def is_zero(self, fact: Fact) -> States:
        return self.space.common(~bit for bit in self.space.number(fact))

    def _begin(self, depth: int, span: Span | None) -> Transform:
        """Start a wait. Without a span, it can be of any length."""
        space, left = self.space, LEFT[depth]
        if span is None:
            return Put(space, [left], ~space.number(left)[0] & ~self.is_zero(left))
        if not span.is_hour:
            length = self._constant(span.seconds // self.timeline.tick)
            return Put(space, [left], self._equal(space.number(left), length))
        until = self._next_of(self.timeline.ticks_when(span.seconds))
        length, _ = self._minus(until, self._now)
        return Relate(space, [left], self._equal(space.number(left, after=True), length))

    def _forget(self, depth: int) -> Transform:
        """Drop the waits from this depth on."""
        return Put(self.space, LEFT[depth:], self.space.all)

    def _advance(self, depth: int) -> Transform:
        """Move on to the end of the innermost wait or to the next stop, whichever is sooner."""
        space, end = self.space, self.timeline.end
        stop = self._stop
        gap, _ = self._minus(stop, self._now)
        _, ends_first = self._minus(left := space.number(LEFT[depth]), gap)
        step = self._either(ends_first, left, gap)
        then, _ = self._minus(stop, self._minus(gap, step)[0])
        wraps = self._equal(then, self._constant(end))
        then = self._either(wraps, self._constant(self.timeline.loop), then)
        relation = self._between(0, end) & self._equal(space.number(NOW, after=True), then)
        for fact in LEFT[: depth + 1]:
            less, is_over = self._minus(space.number(fact), step)
            less = self._either(is_over, self._constant(0), less)
            relation &= self._equal(space.number(fact, after=True), less)
        return Relate(space, [NOW, *LEFT[: depth + 1]], relation)

    def _next_of(self, ticks: Sequence[int]) -> Number:
        """Return the first of these ticks that is after now."""
        number = self._constant(0)
        for start, tick in pairwise([0, *ticks]):
            number = self._either(self._between(start, tick), self._constant(tick), number)
        return number

    def _constant(self, value: int) -> Number:
        places = reversed(range(self._width))
        return [self.space.all if value >> place & 1 else self.space.none for place in places]

    def _between(self, start: int, end: int) -> States:
        return self._before(end) & ~self._before(start)

    def _before(self, tick: int) -> States:
        less = self.space.none
        for place, bit in enumerate(reversed(self._now)):
            less = bit.imp(less) if tick >> place & 1 else bit.imp_strict(less)
        return less

    def _minus(self, first: Number, second: Number) -> tuple[Number, States]:
        """Return the difference, and the states in which it is below zero."""
        bits, borrow = [], self.space.none
        for a, b in zip(reversed(first), reversed(second), strict=True):
            bits.append(a ^ b ^ borrow)
            borrow = a.ite(b & borrow, b | borrow)
        return bits[::-1], borrow

    def _either(self, condition: States, then: Number, otherwise: Number) -> Number:
        return [condition.ite(a, b) for a, b in zip(then, otherwise, strict=True)]

    def _equal(self, first: Number, second: Number) -> States:
        return self.space.common(a.equiv(b) for a, b in zip(first[::-1], second[::-1], strict=True))
