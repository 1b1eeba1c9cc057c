"""Finding the way across an arena."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, Arena, Square

LONGEST_LEAP = 3  # squares of gap: 15 feet
# Feet taken from a walk; running triples them and sprinting multiplies them by six.
_SLOWS = {
    marks.OPEN_DOOR: 5,
    marks.SHUT_DOOR: 10,
    marks.STAIRS: 10,
    marks.FURNITURE: 10,
    marks.OBSTACLE: 10,
}
CLUTTER = (marks.FURNITURE, marks.OBSTACLE)
SLIPPERY = (marks.OIL, marks.GLASS)
_DETOUR = 30  # feet that anyone would go round rather than risk a fall


class Gait(NamedTuple):  # quick to hash, as part of a cache's key
    speed: int  # feet a round on open ground
    factor: int = 1  # what each deduction is multiplied by
    swim: int = 15
    leaps: bool = False
    flying: bool = False
    incorporeal: bool = False
    climb: int = SQUARE_FEET
    slips: bool = False  # through shut doors

    def cost(self, mark: str) -> int | None:
        """Return the feet of this round's move that it takes to enter such a square."""
        if self.incorporeal or (self.slips if mark == marks.SHUT_DOOR else self.flying):
            return SQUARE_FEET
        if mark == marks.WATER:
            return max(1, self.speed * SQUARE_FEET // self.swim) if self.swim else None
        if mark == marks.CLIMB:
            return max(1, self.speed * SQUARE_FEET // self.climb)
        return SQUARE_FEET + _SLOWS.get(mark, 0) * self.factor

    @property
    def on_foot(self) -> bool:
        return not (self.flying or self.incorporeal)


@frozen
class Stride:
    square: Square
    spent: int  # feet since the start
    leap: bool = False


Route = tuple[Stride, ...]


def routes(arena: Arena, start: Square, gait: Gait, barred: frozenset[Square]) -> Iterator[Route]:
    """Yield the best route to each square that can be reached, the easiest first."""
    frontier: list[tuple[int, Square, int, Route]] = [(0, start, 0, ())]
    best, moves = {start: 0}, _moves(arena, gait)
    while frontier:
        effort, square, spent, route = heappop(frontier)
        if effort > best[square]:
            continue
        yield route
        for end, cost, leap, weight in moves(square):
            total = effort + weight
            if total < best.get(end, total + 1) and end not in barred:
                best[end] = total
                onward = (*route, Stride(end, spent + cost, leap))
                heappush(frontier, (total, end, spent + cost, onward))


@lru_cache(maxsize=64)
def _moves(arena: Arena, gait: Gait) -> Callable[[Square], list[tuple[Square, int, bool, int]]]:
    """Return a cached function that lists the strides from a square, each with its weight."""

    def weight(start: Square, end: Square, cost: int, leap: bool) -> int:
        risky = gait.on_foot and (leap or arena.at(end) in CLUTTER + SLIPPERY)
        # The extra point for a diagonal only breaks ties, in favour of straight lines.
        return 100 * (cost + _DETOUR if risky else cost) + (
            end[0] != start[0] and end[1] != start[1]
        )

    return cache(lambda at: [(*each, weight(at, *each)) for each in _strides(arena, at, gait)])


def _strides(arena: Arena, square: Square, gait: Gait) -> Iterator[tuple[Square, int, bool]]:
    x, y = square
    at = arena.at
    for dx, dy in marks.DIRECTIONS:
        end = (x + dx, y + dy)
        if gait.incorporeal:
            if 0 <= end[1] < len(arena.rows) and 0 <= end[0] < len(arena.rows[end[1]]):
                yield end, SQUARE_FEET, False
            continue
        if dx and dy and marks.WALL in (at((x + dx, y)), at((x, y + dy))):
            continue
        gap = 0
        while gait.on_foot and at(end) == marks.GAP:
            gap, end = gap + 1, (end[0] + dx, end[1] + dy)
        cost = gait.cost(at(end))
        if cost and at(end) != marks.WALL and gap <= (LONGEST_LEAP if gait.leaps else 0):
            yield end, cost + gap * SQUARE_FEET, gap > 0


@lru_cache(maxsize=16384)
def route_to(
    arena: Arena, start: Square, goals: frozenset[Square], gait: Gait, barred: frozenset[Square]
) -> Route | None:
    if not goals:
        return None
    found = (r for r in routes(arena, start, gait, barred) if end_of(r, start) in goals)
    return next(found, None)


def end_of(route: Route, start: Square) -> Square:
    return route[-1].square if route else start
