"""What a rule system shows, as data, so that no driver need know its words."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from gravelight.core.frozen import frozen


@frozen
class Gauge:
    id: str
    label: str
    value: int
    maximum: int


@dataclass(frozen=True)
class Status:
    """One character at a glance."""

    id: str
    name: str
    short_name: str
    gauges: tuple[Gauge, ...]
    conditions: tuple[str, ...]
    gear: tuple[str, ...]
    is_near_death: bool = False  # still in the fight, and the next blow may well be the last


@dataclass(frozen=True)
class Readout:
    """One of the story's variables, as the player sees it."""

    id: str
    label: str
    value: int | str
    maximum: int | None = None

    @property
    def amount(self) -> str:
        return f"{self.value}/{self.maximum}" if self.maximum else str(self.value)

    def __str__(self) -> str:
        return f"{self.label}: {self.amount}"


@dataclass(frozen=True)
class Section:
    title: str
    rows: tuple[tuple[str, str], ...]
    in_words: bool = False  # its rows are sentences, which want the whole width


@dataclass(frozen=True)
class Sheet:
    id: str
    name: str
    summary: str
    about: str
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class Reference:
    """The system's table, with the last roll's place in it and the key that reads it."""

    title: str
    corner: tuple[str, ...]
    columns: tuple[tuple[str, ...], ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    key: Section
    lit_cell: tuple[int, int] | None = None  # row and column; row −1 lights the column alone
    lit_codes: tuple[str, ...] = ()

    @property
    def widest_cell(self) -> int:
        return max((len(cell) for row in (*self.columns, *self.cells) for cell in row), default=0)


@dataclass(frozen=True)
class Dial:
    """A number that the calculator takes."""

    name: str
    values: range


@dataclass(frozen=True)
class Query:
    """What the calculator is asked: its two dials, and the kind of roll."""

    score: int
    against: int
    key: str


@dataclass(frozen=True)
class Chance:
    code: str
    odds: Fraction
    meaning: str
    or_better: Fraction | None = None  # only for a degree of success


@dataclass(frozen=True)
class Odds:
    """The exact chance of each result, and the table with the column lit."""

    success: Fraction
    chances: tuple[Chance, ...]
    reference: Reference


@dataclass(frozen=True)
class Lesson:
    """One idea of the rules. `brief` is set in the story; the guide adds `more`."""

    id: str
    title: str
    brief: str
    more: tuple[str, ...] = ()


Role = Literal["floor", "wall", "feature", "friend", "foe", "fallen", "active"]


@dataclass(frozen=True)
class Tile:
    glyph: str
    role: Role


@dataclass(frozen=True)
class Marker:
    """A line of a board's legend."""

    tile: Tile
    name: str
    state: str = ""
    plainly: str = field(default="", repr=False)  # for the story view, if `state` will not serve
    known_as: str = field(default="", repr=False)  # for the story view, in place of `name`


@dataclass(frozen=True)
class Board:
    """A fight from above. The party's tiles are their numbers, from 1. `focus` stays in sight."""

    title: str
    tiles: tuple[tuple[Tile, ...], ...]
    focus: tuple[int, int]
    figures: tuple[Marker, ...]
    features: tuple[Marker, ...]
