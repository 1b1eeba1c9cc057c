"""A floor as rows of characters, at the largest scale that fits."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal, NamedTuple

from gravelight.core.grammar import capitalised
from gravelight.core.maps.atlas import Cell, Room, Storey
from gravelight.core.maps.glyphs import UNICODE, Glyphs
from gravelight.core.maps.routing import Lattice

Ink = Literal["line", "name", "here", "stair", "untaken"]
Span = tuple[str, Ink]
Row = list[Span]

_ARTICLE = re.compile(r"^the (?=\S)", re.IGNORECASE)
_NARROWEST_BOX = 11  # holds the marks on either side of a line


class Scale(NamedTuple):
    longest_name: int
    margin: int  # on each side of the name
    room_height: int  # 1 for a name with no box
    gutter_width: int
    gutter_height: int
    even: bool = False  # all columns are as wide as the widest


_SCALES = (
    Scale(32, 4, 5, 9, 3, even=True),
    Scale(32, 3, 3, 7, 2, even=True),
    Scale(28, 2, 3, 5, 1, even=True),
    Scale(24, 2, 3, 3, 1),
    Scale(16, 1, 3, 3, 1),
    Scale(24, 1, 1, 3, 1),
    Scale(13, 1, 1, 3, 1),
    Scale(9, 1, 1, 1, 1),
)


@dataclass(frozen=True)
class Picture:
    rows: list[Row]
    focus: Cell  # where the party is, or else the first room
    footnotes: list[str]  # on lines for which there was no clear course

    def lines(self) -> list[str]:
        return ["".join(text for text, _ in row).rstrip() for row in self.rows]


def draw(storey: Storey, width: int, height: int, glyphs: Glyphs = UNICODE) -> Picture:
    """Draw a storey at the largest scale that fits.

    If none does, it is as wide as may be, and too tall; failing that, too wide as well.
    """
    lattice = Lattice(storey)
    sheets = [_Sheet(lattice, scale, glyphs) for scale in _SCALES]
    narrow = [sheet for sheet in sheets if sum(sheet.widths) <= width] or sheets[-1:]
    lowest = min(sum(sheet.heights) for sheet in narrow)
    sheet = next(each for each in narrow if sum(each.heights) <= max(height, lowest))
    x, y = lattice.points[storey.here or storey.rooms[0]]
    focus = (sum(sheet.widths[:x]) + sheet.widths[x] // 2, sum(sheet.heights[:y]))
    footnotes = [f"{a.name} also joins {b.name}." for a, b in lattice.undrawn]
    return Picture(list(sheet.rows()), focus, footnotes)


def legend(storey: Storey, glyphs: Glyphs = UNICODE) -> Iterator[tuple[Span, str]]:
    """Yield each mark on the floor, and what it means."""
    if storey.here:
        yield (glyphs.here, "here"), f"You are here: {storey.here.name}"
    for room in storey.rooms:
        for stair in room.stairs:
            where = f"{stair.place} ({stair.floor})" if stair.floor else stair.place
            yield (glyphs.stairs[stair.slope], "stair"), f"{room.name}: {stair.slope} to {where}"
    for room in sorted(storey.rooms, key=lambda room: not room.here):
        for label in room.untaken:
            yield (glyphs.untaken, "untaken"), f"{room.name}: {label}"


class _Sheet:
    def __init__(self, lattice: Lattice, scale: Scale, glyphs: Glyphs) -> None:
        self.lattice, self.scale, self.glyphs = lattice, scale, glyphs
        self.widths = [scale.gutter_width] * lattice.width
        self.heights = [scale.gutter_height, scale.room_height] * (lattice.height // 2)
        self.heights.append(scale.gutter_height)
        for (x, _), room in lattice.rooms.items():
            self.widths[x] = max(self.widths[x], self._width_of(room))
        if scale.even:
            self.widths[1::2] = [max(self.widths)] * (lattice.width // 2)
        for axis, sizes in enumerate((self.widths, self.heights)):
            for rim in {0, len(sizes) - 1} - {point[axis] for point in lattice.arms}:
                sizes[rim] = 0

    def rows(self) -> Iterator[Row]:
        for y, height in enumerate(self.heights):
            blocks = [self._block((x, y), w, height) for x, w in enumerate(self.widths) if w]
            yield from ([*chain.from_iterable(row)] for row in zip(*blocks, strict=True))

    def _block(self, point: Cell, width: int, height: int) -> list[Row]:
        arms = self.lattice.arms.get(point, set())
        if room := self.lattice.rooms.get(point):
            return self._box(room, arms, width) if height > 1 else [self._tag(room, arms, width)]
        line, left = self.glyphs.line, width // 2
        right, above = width - left - 1, height // 2
        middle = line("ns" if point in self.lattice.crossings else arms)
        across = self._arm("w", arms) * left + middle + self._arm("e", arms) * right
        north, south = (" " * left + self._arm(way, arms) + " " * right for way in "ns")
        rows = [north] * above + [across] + [south] * (height - above - 1)
        return [[(row, "line")] for row in rows[:height]]

    def _arm(self, way: str, arms: set[str]) -> str:
        return self.glyphs.line("ns" if way in "ns" else "ew") if way in arms else " "

    def _tag(self, room: Room, arms: set[str], width: int) -> Row:
        opening, closing = self.glyphs.brackets
        name: Span = (self._name(room), "here" if room.here else "name")
        row = [*self._party(room), name, *self._stairs(room), *self._untaken(room)]
        spare = width - 2 - sum(_cells(text) for text, _ in row)
        left = spare - spare // 2
        return [
            (self._arm("w", arms) * left + opening, "line"),
            *row,
            (closing + self._arm("e", arms) * (spare - left), "line"),
        ]

    def _box(self, room: Room, arms: set[str], width: int) -> list[Row]:
        line, name = self.glyphs.line, self._name(room)
        inside: Ink = "here" if room.here else "name"
        spare = width - 2 - _cells(name)
        west, east = (line({"n", "s"} | arms & {way}) for way in "we")
        centred = " " * (spare // 2) + name + " " * (spare - spare // 2)
        blank: Row = [(line("ns"), "line"), (" " * (width - 2), inside), (line("ns"), "line")]
        padding = [blank] * (self.scale.room_height // 2 - 1)
        return [
            self._edge("s", arms & {"n"}, self._party(room), self._untaken(room), width),
            *padding,
            [(west, "line"), (centred, inside), (east, "line")],
            *padding,
            self._edge("n", arms & {"s"}, [], self._stairs(room), width),
        ]

    def _edge(self, sides: str, door: set[str], left: Row, right: Row, width: int) -> Row:
        line = self.glyphs.line
        row: Row = [(line("ew"), "line")] * width
        row[0], row[-1] = (line(f"e{sides}"), "line"), (line(f"w{sides}"), "line")
        row[width // 2] = (line({"e", "w"} | door), "line")
        row[2 : 2 + len(left)] = left
        row[width - 2 - len(right) : width - 2] = right
        return row

    def _party(self, room: Room) -> Row:
        return [(self.glyphs.here, "here")] if room.here else []

    def _untaken(self, room: Room) -> Row:
        return [(self.glyphs.untaken, "untaken")] if room.untaken else []

    def _stairs(self, room: Room) -> Row:
        slopes = {stair.slope for stair in room.stairs}
        return [(mark, "stair") for slope, mark in self.glyphs.stairs.items() if slope in slopes]

    def _width_of(self, room: Room) -> int:
        width = _cells(self._name(room)) + 2 * self.scale.margin
        if self.scale.room_height > 1:
            return max(_NARROWEST_BOX, width)
        return width + len(self._stairs(room)) + 2  # so that nothing shifts as @ and ? come and go

    def _name(self, room: Room) -> str:
        name = capitalised(_ARTICLE.sub("", room.name))
        if _cells(name) <= self.scale.longest_name:
            return name
        name = name[: self.scale.longest_name]
        while _cells(name) >= self.scale.longest_name:
            name = name[:-1]
        return name.rstrip() + self.glyphs.cut


def _cells(text: str) -> int:
    """Measure a text's width in a terminal."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(each) in ("W", "F")) for each in spacing)
