"""The ground that a fight is on: 5-foot squares, drawn in characters."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from gravelight.core.frozen import replace

Square = tuple[int, int]  # across, down
SQUARE_FEET = 5

WALL, FLOOR = "#", "."
SHUT_DOOR, OPEN_DOOR, STAIRS = "+", "/", "="
FURNITURE, OBSTACLE = "%", "&"
OIL, GLASS = ":", "*"
WATER, CLIMB, GAP = "~", "^", "_"
EXIT, FOES_DOOR = ">", "<"
PARTY_START, FOES_START = "@", "!"
TERRAIN = {
    WALL: "wall",
    FLOOR: "floor",
    SHUT_DOOR: "shut door",
    OPEN_DOOR: "open door",
    STAIRS: "stairs",
    FURNITURE: "furniture",
    OBSTACLE: "obstacle",
    OIL: "oil",
    GLASS: "broken glass",
    WATER: "water",
    CLIMB: "climb",
    GAP: "gap",
    EXIT: "way out",
    FOES_DOOR: "the foes' way in",
    PARTY_START: "where the party starts",
    FOES_START: "where the foes start",
}
DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_AXES = ((1, 0), (0, 1))
_PLAIN_HEIGHT = 7


@dataclass(frozen=True)
class Thing:
    """Something that a goal can be at. `mark` is its letter on the map."""

    id: str
    name: str
    mark: str


@dataclass(frozen=True)
class Arena:
    rows: tuple[str, ...]
    things: tuple[Thing, ...] = ()
    sight: int | None = None  # feet that a person sees without a light; None is as far as need be

    @cached_property
    def ground(self) -> dict[Square, str]:
        """Every square that is not wall."""
        marks = ((x, y, mark) for y, row in enumerate(self.rows) for x, mark in enumerate(row))
        return {(x, y): mark for x, y, mark in marks if mark not in (WALL, " ")}

    @cached_property
    def _found(self) -> dict[str, list[Square]]:
        return {}

    @cached_property
    def _around(self) -> dict[Square, tuple[Square, ...]]:
        return {}

    def at(self, square: Square) -> str:
        return self.ground.get(square, WALL)

    def squares(self, marks: str) -> list[Square]:
        if marks not in self._found:
            self._found[marks] = [square for square, mark in self.ground.items() if mark in marks]
        return list(self._found[marks])

    def thing(self, id: str) -> list[Square]:
        return self.squares("".join(thing.mark for thing in self.things if thing.id == id))

    def around(self, square: Square) -> tuple[Square, ...]:
        if square not in self._around:
            near = [(square[0] + dx, square[1] + dy) for dx, dy in DIRECTIONS]
            self._around[square] = tuple(s for s in near if self.ground.get(s, GAP) != GAP)
        return self._around[square]

    def crossings(self) -> list[Square]:
        """List the squares of water, and of the ground that bridges it."""

        def is_water(x: int, y: int, dx: int, dy: int) -> bool:
            return any(self.at((x + dx * far, y + dy * far)) == WATER for far in (1, 2))

        return [
            (x, y)
            for (x, y), mark in self.ground.items()
            if mark == WATER
            or any(is_water(x, y, *way) and is_water(x, y, -way[0], -way[1]) for way in _AXES)
        ]

    def changed(self, square: Square, mark: str) -> "Arena":
        return _changed(self, square, mark)

    def clear_line(self, one: Square, other: Square) -> bool:
        return all(self.at(square) not in (WALL, SHUT_DOOR) for square in between(one, other))

    def covers(self, target: Square, shooter: Square) -> bool:
        """Whether something to crouch behind stands next to `target`, toward `shooter`."""
        return any(
            self.at(square) in (FURNITURE, OBSTACLE) and feet(square, target) == SQUARE_FEET
            for square in between(target, shooter)
        )


@lru_cache(maxsize=256)  # so that the same door, opened in game after game, is surveyed once
def _changed(arena: Arena, square: Square, mark: str) -> Arena:
    (x, y), rows = square, arena.rows
    return replace(arena, rows=(*rows[:y], rows[y][:x] + mark + rows[y][x + 1 :], *rows[y + 1 :]))


def feet(one: Square, other: Square) -> int:
    """Return the distance between two squares. A diagonal step counts as 5 feet too."""
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return SQUARE_FEET * (across if across > down else down)


@lru_cache(maxsize=4096)
def between(one: Square, other: Square) -> tuple[Square, ...]:
    (x, y), (end_x, end_y) = sorted((one, other))  # the same line from either end
    steps = feet(one, other) // SQUARE_FEET
    return tuple(
        (x + round((end_x - x) * step / steps), y + round((end_y - y) * step / steps))
        for step in range(1, steps)
    )


def toward(start: Square, end: Square) -> Square:
    return end[0] - start[0], end[1] - start[1]


def is_behind(square: Square, facing: Square, other: Square) -> bool:
    """Whether `other` is outside the 180° that someone on `square` can see."""
    dx, dy = toward(square, other)
    return dx * facing[0] + dy * facing[1] < 0


@lru_cache(maxsize=64)
def plain_room(distance: int, things: tuple[str, ...] = ()) -> Arena:
    """Draw a room with the sides that far apart, a door behind each, and things on a wall."""
    gap = FLOOR * (max(1, -(-distance // SQUARE_FEET)) - 1)
    row = f"{FLOOR * 2}{PARTY_START}{gap}{FOES_START}{FLOOR * 2}"
    rows = [WALL + row + WALL] * _PLAIN_HEIGHT
    rows[_PLAIN_HEIGHT // 2] = EXIT + row + FOES_DOOR
    edge = WALL * len(rows[0])
    marked = tuple(Thing(id, id, chr(ord("A") + index)) for index, id in enumerate(things))
    arena = Arena((edge, *rows, edge), marked)
    spots = [(x, y) for x in (len(row), len(row) - 1, 1, 2) for y in (1, 7, 2, 6, 3, 5)]
    for thing, spot in zip(marked, spots, strict=False):
        arena = arena.changed(spot, thing.mark)
    return arena
