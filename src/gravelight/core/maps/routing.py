"""Finds a course for each line of a floor.

It works on a lattice with rooms at its odd points and gutters between them, so a line takes the
same course at every scale.
"""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import pairwise

from gravelight.core.maps.atlas import Cell, Room, Storey

_STEPS = {"e": (1, 0), "s": (0, 1), "w": (-1, 0), "n": (0, -1)}
_HEADINGS = {step: heading for heading, step in _STEPS.items()}
_ACROSS = {"e": {"n", "s"}, "w": {"n", "s"}, "n": {"e", "w"}, "s": {"e", "w"}}
_TURN, _RIM, _CROSSING, _SHARING = 2, 1, 4, 6  # what each costs, in steps
_WIDEST_DETOUR = 5


class Lattice:
    def __init__(self, storey: Storey) -> None:
        # Only what has a room in it is kept: a gap would show that something is still to be found.
        xs, ys = (sorted({room.cell[axis] for room in storey.rooms}) for axis in (0, 1))
        self.width, self.height = 2 * len(xs) + 1, 2 * len(ys) + 1
        self.points = {
            room: (2 * xs.index(room.cell[0]) + 1, 2 * ys.index(room.cell[1]) + 1)
            for room in storey.rooms
        }
        self.rooms = {point: room for room, point in self.points.items()}
        self.arms: dict[Cell, set[str]] = defaultdict(set)
        self.crossings: set[Cell] = set()
        self.undrawn: list[tuple[Room, Room]] = []
        self._owners: dict[Cell, Cell] = {}  # lines from one room may run together
        for link in sorted(storey.links, key=lambda link: self._length(*link) > 2):
            if course := self._course(*(self.points[room] for room in link)):
                self._lay(course)
            else:
                self.undrawn.append(link)

    def _length(self, first: Room, second: Room) -> int:
        return _distance(self.points[first], self.points[second])

    def _lay(self, course: list[Cell]) -> None:
        for point in course[1:-1]:
            if self._owners.setdefault(point, course[0]) != course[0]:
                self.crossings.add(point)
        for a, b in pairwise(course):
            self.arms[a].add(_HEADINGS[b[0] - a[0], b[1] - a[1]])
            self.arms[b].add(_HEADINGS[a[0] - b[0], a[1] - b[1]])

    def _course(self, start: Cell, end: Cell) -> list[Cell]:
        longest = _distance(start, end) + 2 * _WIDEST_DETOUR
        waiting, tried = [(0, 0, "", [start])], set()
        while waiting:
            _, cost, heading, course = heappop(waiting)
            point = course[-1]
            if point == end:
                return course
            if (point, heading) in tried or len(course) + _distance(point, end) > longest:
                continue
            tried.add((point, heading))
            is_crossing = self._owners.get(point, start) != start
            for onward in heading if is_crossing else _STEPS:
                to = (point[0] + _STEPS[onward][0], point[1] + _STEPS[onward][1])
                toll = 0 if to == end else self._toll(to, onward, start)
                if toll is not None and to not in course:
                    total = cost + 1 + toll + _TURN * (heading not in ("", onward))
                    heappush(waiting, (total + _distance(to, end), total, onward, [*course, to]))
        return []

    def _toll(self, point: Cell, heading: str, start: Cell) -> int | None:
        """Return the cost of a line through that point, or None where one cannot go."""
        x, y = point
        if point in self.rooms or point in self.crossings:
            return None
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        if point not in self._owners:
            return _RIM * (x in (0, self.width - 1) or y in (0, self.height - 1))
        if self._owners[point] == start:
            return _SHARING
        return _CROSSING if self.arms[point] == _ACROSS[heading] else None


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
