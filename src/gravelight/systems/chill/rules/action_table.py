"""The Action Table."""

from bisect import bisect
from typing import Literal, cast

from gravelight.core.frozen import frozen

Degree = Literal["S", "L", "M", "H", "C"]
DEGREES: tuple[Degree, ...] = ("S", "L", "M", "H", "C")
LAST_COLUMN = 10
COLUMN_WIDTH = 15

# The least margin of each row, then its cells in columns 1 to 10.
_ROWS = {
    0: "  LK L  L  L  L  S  S  S  S  S ",
    1: "  M  M  L  LK L  LK L  S  S  S ",
    5: "  H  MK M  L  L  L  L  L  LK S ",
    10: " C  H  MK M  M  M  LK L  L  L ",
    30: " C  C  H  M  MK M  M  MK L  LK",
    50: " CK CK C  H  H  H  M  M  M  M ",
    70: " CK CK CK CK H  H  H  H  M  M ",
    90: " CK CK CK CK CK HK H  H  H  H ",
    95: " CK CK CK CK CK CK HK HK H  H ",
    100: "CK CK CK CK CK CK CK HK HK H ",
}
MARGINS = tuple(_ROWS)


@frozen
class Cell:
    degree: Degree
    knockdown: bool = False

    def __str__(self) -> str:
        return f"{self.degree}K" if self.knockdown else self.degree


CELLS = tuple(
    tuple(Cell(cast(Degree, code[0]), code.endswith("K")) for code in row.split())
    for row in _ROWS.values()
)


def row_for(margin: int) -> int:
    return bisect(MARGINS, margin) - 1


def column_for(score: int) -> int:
    return within_table((score - 1) // COLUMN_WIDTH + 1)


def within_table(column: int) -> int:
    return max(1, min(LAST_COLUMN, column))


def read(score: int, roll: int, column: int) -> Cell | None:
    """Return the cell for that roll, or None if the roll fails."""
    return CELLS[row_for(score - roll)][column - 1] if roll <= score else None
