"""Reads the one table of a CSV file, which is named after the file."""

import csv
import re
from io import StringIO

from gravelight.core.oracle.tables import as_formula, key_of
from gravelight.story.random_tables.drafts import Draft, dice_in, is_a_range, refusal
from gravelight.story.random_tables.grids import WEIGHT, Cells, draft_of_grid, has_ranges

_DELIMITERS = ",;\t|"
_NOT_A_ROW = re.compile(r"^(?:# |```).*", re.MULTILINE)  # a comment, or a fence from a web page
_DECLARED_DELIMITER = re.compile(r'\A"?sep=(.)"?(?=\n)')  # as Excel writes it


def read_csv(text: str, blank: Draft) -> list[Draft]:
    """Raises FileRefused."""
    text = _NOT_A_ROW.sub("", text)
    declared = _DECLARED_DELIMITER.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter_of(text)
    grid = _grid(text, delimiter, blank.file)
    header, grid = _header_and_body(_with_ranges_first(grid), blank.name)
    widths = {len(cells) for _, cells in grid}
    if not header and not has_ranges(grid) and len(widths) == 1 and widths != {1}:
        message = (
            "this has several columns, and the first has no ranges, such as 1-3; "
            "add them, or keep to one column and put quotes around a row with a comma"
        )
        raise refusal(blank.file, grid[0][0], message)
    return [draft_of_grid(blank, header, grid)]


def _delimiter_of(text: str) -> str:
    """Choose the mark that most often stands beside a number. Prose may hold any of them."""

    def count(mark: str) -> int:
        mark = re.escape(mark)
        beside = rf'^[{mark}" \']*[-−]?\d[^{_DELIMITERS}\n]{{0,20}}{mark}|{mark}[" ]*\d*[" ]*$'
        return len(re.findall(beside, text, re.MULTILINE))

    return max(_DELIMITERS, key=count)


def _grid(text: str, delimiter: str, file: str) -> list[Cells]:
    """Split the text into cells, without empty rows and the empty columns on either side."""
    # A space after a closing quote is harmless, so the reader is not strict.
    reader = csv.reader(StringIO(text + "\n\0"), delimiter=delimiter, skipinitialspace=True)
    grid: list[Cells] = []
    line = 1
    try:
        for cells in reader:
            grid.append((line, [_tidy(cell) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise refusal(file, line, f"this is not CSV: {error}", "syntax") from None
    if (last := grid.pop())[1] != ["\0"]:
        raise refusal(file, last[0], "a quote on this row is never closed", "unclosed-string")
    grid = [(line, cells) for line, cells in grid if any(cells)]
    filled = [[at for at, cell in enumerate(cells) if cell] for _, cells in grid]
    first = min((each[0] for each in filled), default=0)
    return [
        (line, cells[first : at[-1] + 1]) for (line, cells), at in zip(grid, filled, strict=True)
    ]


def _tidy(cell: str) -> str:
    """Trim a cell, and the marks with which people keep a spreadsheet from making 1-3 a date."""
    cell = " ".join(cell.split())
    bare = cell.lstrip("'=").strip('"')
    return bare if is_a_range(bare) else cell


def _with_ranges_first(grid: list[Cells]) -> list[Cells]:
    """Move the last column to the front, if it is headed by dice and the first has no ranges."""
    if not grid or has_ranges(grid) or not as_formula(grid[0][1][-1]):
        return grid
    return [(line, [cells[-1], *cells[:-1]]) for line, cells in grid]


def _header_and_body(grid: list[Cells], name: str) -> tuple[list[str], list[Cells]]:
    """Find the header, if there is one. Any titles above it are passed over."""
    for at, (_, cells) in enumerate(grid):
        if len(cells) > 1 and WEIGHT in map(key_of, cells):
            return cells, grid[at + 1 :]
        if len(cells) > 1 and is_a_range(cells[0]):
            return _above_the_ranges(grid, at)
    first = grid[0][1] if grid else []
    if first and (as_formula(first[0]) or key_of(first[0]) == key_of(name)):
        return first, grid[1:]
    return [], grid


def _above_the_ranges(grid: list[Cells], at: int) -> tuple[list[str], list[Cells]]:
    # A row whose range is spoilt is no header, and must not be passed over in silence.
    while at and len(cells := grid[at - 1][1]) > 1 and any(map(str.isdigit, cells[0])):
        if dice_in(cells[0]):
            break
        at -= 1
    header = grid[at - 1][1] if at else []
    return header, [row for row in grid[at:] if row[1] != header]
