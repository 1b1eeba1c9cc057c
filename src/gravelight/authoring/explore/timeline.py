"""Game time as a line of ticks that ends in a loop, since from some day on all days are alike."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise
from math import gcd, lcm
from types import SimpleNamespace
from typing import Any

from gravelight.authoring.explore.domains import Domains, PastWindow
from gravelight.authoring.explore.marks import Fact
from gravelight.authoring.explore.terms import NOT_FOLLOWED
from gravelight.engine.triggers import first_due
from gravelight.story.adventure import Adventure
from gravelight.story.clock import DAY, HOUR, MINUTE, Span

MOST_STRETCHES = 50_000  # into which one built-in, or one trigger, may cut the line
CALENDAR_DAYS = 40  # for which dates and moons are followed
_BY_THE_MINUTE = ("clock.minute", "clock.elapsed")
_ONLY_RISE = {"clock.day": DAY, "clock.elapsed": MINUTE}  # and by one in how long
_DAYS_SAMPLED = (1, 2, 3, 10, 17, 45, 200, 400)

Stretch = tuple[Any, int, int]  # a value, its first tick, and the tick after its last


class TooLong(Exception):
    """The story needs more of the clock than can be followed."""


class Timeline:
    """Tick 0 is when play begins. After tick `end - 1` comes tick `loop`."""

    def __init__(
        self,
        adventure: Adventure,
        facts: Collection[Fact],
        spans: Iterable[Span],
        domains: Domains,
    ) -> None:
        self.adventure, self._domains = adventure, domains
        self.start = adventure.header.clock.time_of_day
        due = first_due(adventure, self.start)
        self._hours = {  # of each trigger: the seconds to its first hour, and between its hours
            fact.id: (due[fact.id] - self.start, adventure.triggers[fact.id].every or DAY)
            for fact in facts
            if fact.kind == "hour"
        }
        self._periods = {f.id: self._period(f.id) for f in facts if f.kind == "clock"}
        lengths = [span.seconds for span in spans] + [
            n for two in self._hours.values() for n in two
        ]
        self.tick = gcd(self.start, HOUR, *lengths, *map(_grain, self._periods))
        lead_in = [first - every + 1 for first, every in self._hours.values()]
        lead_in += [self._horizon(name) for name, period in self._periods.items() if not period]
        periods = [*filter(None, self._periods.values()), *(n for _, n in self._hours.values())]
        self.loop = -(-max([0, *lead_in]) // self.tick)
        self.end = self.loop + lcm(DAY, *periods) // self.tick

    def ticks_when(self, time_of_day: int) -> range:
        """List the ticks that fall at this time of day, up to the first after the end."""
        first, day = (time_of_day - self.start - 1) % DAY + 1, DAY // self.tick
        return _not_too_many(range(first // self.tick, self.end + day, day))

    def hours_of(self, trigger: str) -> range:
        first, every = (seconds // self.tick for seconds in self._hours[trigger])
        return _not_too_many(range(first, self.end, every))

    def stretches(self, name: str) -> Iterator[Stretch]:
        """Cut the line wherever this built-in changes in a way that the story can tell."""
        grain, periodic = _grain(name) // self.tick, self._periods[name]
        known = self.end if periodic else self.loop
        changes = range(-self.start % _grain(name) // self.tick or grain, known, grain)
        cuts = [0, *_not_too_many(changes), known] if known else []
        fine = ((self._at(name, start * self.tick), start, end) for start, end in pairwise(cuts))
        for _, alike in groupby(fine, lambda each: self._as_told(name, each[0])):
            run = list(alike)
            yield run[0][0], run[0][1], run[-1][2]
        if name in _ONLY_RISE:
            yield PastWindow(self._at(name, self.loop * self.tick), 1), self.loop, self.end
        elif not periodic:
            yield NOT_FOLLOWED, self.loop, self.end

    def _as_told(self, name: str, value: Any) -> Any:
        """Return all that the story's conditions can tell of this value."""
        fact = Fact("clock", name)
        if not self._domains.is_only_compared(fact):
            return value
        return [(value < each, value > each) for each in self._domains.compared_with[fact]]

    def _at(self, name: str, seconds: int) -> Any:
        state = SimpleNamespace(clock=self.start + seconds)
        scope = SimpleNamespace(adventure=self.adventure, state=state)
        return self.adventure.context.vocabulary.builtins[name].evaluate(scope)

    def _period(self, name: str) -> int | None:
        """Find by trial whether a built-in, perhaps a system's own, repeats daily or weekly."""
        for period in (DAY, 7 * DAY):
            if all(
                self._at(name, hour) == self._at(name, hour + times * period)
                for hour in range(0, period, period // 12)
                for times in _DAYS_SAMPLED
            ):
                return period
        return None

    def _horizon(self, name: str) -> int:
        """Return the seconds for which a built-in that never repeats is followed exactly."""
        fact = Fact("clock", name)
        if name not in _ONLY_RISE:
            return CALENDAR_DAYS * DAY
        limit = (max([0, *self._domains.compared_with[fact]]) + 1) * _ONLY_RISE[name]
        return limit if self._domains.is_only_compared(fact) else max(limit, DAY)


def _grain(name: str) -> int:
    return MINUTE if name in _BY_THE_MINUTE else HOUR


def _not_too_many(ticks: range) -> range:
    if ticks.start + ticks.step * MOST_STRETCHES < ticks.stop:
        raise TooLong
    return ticks
