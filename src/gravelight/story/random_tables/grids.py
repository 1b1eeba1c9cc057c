"""Reads a table from rows of cells, as CSV and Markdown both have them."""

from collections.abc import Iterator

from gravelight.core.oracle.tables import key_of
from gravelight.story.random_tables.drafts import Draft, DraftRow, dice_in, is_a_range

Cells = tuple[int, list[str]]  # a line's number, and what is on it
WEIGHT = "weight"  # the heading of a column of weights


def draft_of_grid(blank: Draft, header: list[str], grid: list[Cells]) -> Draft:
    """Fill in a draft that has only its name and place. `header` may be empty."""
    headings = [key_of(cell) for cell in header]
    dice = dice_in(header[0]) if header else ""
    if WEIGHT in headings:
        rows = [_weighted(line, cells, headings.index(WEIGHT)) for line, cells in grid]
    elif has_ranges(grid) or (dice and any(len(cells) > 1 for _, cells in grid)):
        # A long table may be printed in two halves, side by side, under the same headings.
        starts = [at for at, each in enumerate(headings) if each and each == headings[0]]
        rows = [row for each in grid for row in _ranged(each, starts or [0])]
    else:
        rows = [DraftRow(line, _joined(cells)) for line, cells in grid]
    return blank._replace(rows=rows, dice=dice or blank.dice)


def has_ranges(grid: list[Cells]) -> bool:
    return any(len(cells) > 1 and is_a_range(cells[0]) for _, cells in grid)


def _weighted(line: int, cells: list[str], at: int) -> DraftRow:
    return DraftRow(line, _joined(cells[:at] + cells[at + 1 :]), weight="".join(cells[at : at + 1]))


def _ranged(row: Cells, starts: list[int]) -> Iterator[DraftRow]:
    line, cells = row
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        if any(part := cells[start:end]):
            yield DraftRow(line, _joined(part[1:]), part[0])


def _joined(cells: list[str]) -> str:
    return ", ".join(filter(None, cells))
