"""Sheets, sections and reference tables, as Rich renderables."""

import re
from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from gravelight.core.odds import percent
from gravelight.core.views import Odds, Reference, Section, Sheet
from gravelight.tui import palette

_SHORT_ROW = 13
_LONG_PAIR = re.compile(r"(?<=\w{9})/")  # of words, which may then break at the slash


def glossary(section: Section, lit: tuple[str, ...] = (), *, titled: bool = True) -> RenderableType:
    """Lay out terms on the left, with what they mean beside them."""
    rows = Table.grid(padding=(0, 2))
    rows.add_column(no_wrap=True)
    for term, meaning in section.rows:
        marked = term in lit
        rows.add_row(
            Text(f"{'▸' if marked else ' '}{term}", palette.TITLE if marked else palette.KEY),
            Text(meaning, Style(bold=True) if marked else palette.QUIET if lit else palette.PROSE),
        )
    return Group(Text(section.title, palette.TITLE), rows) if titled else rows


def odds_table(odds: Odds) -> RenderableType:
    rows = Table(box=None, padding=(0, 1), header_style=palette.QUIET + Style(bold=False))
    rows.add_column("Result", no_wrap=True, style=palette.KEY)
    rows.add_column("Odds", no_wrap=True, justify="right", style=palette.INK + Style(bold=True))
    or_better = "or better" if any(each.or_better is not None for each in odds.chances) else ""
    rows.add_column(or_better, no_wrap=True, justify="right", style=palette.INK)
    rows.add_column(Text(odds.reference.key.title), style=palette.PROSE)
    for each in odds.chances:
        better = "" if each.or_better is None else percent(each.or_better)
        rows.add_row(Text(each.code), percent(each.odds), better, Text(each.meaning))
    return rows


def _figures(section: Section) -> RenderableType:
    return Group(Text(section.title, palette.TITLE), _rows(section.rows))


def _side_by_side(left: RenderableType, right: RenderableType, gap: int) -> RenderableType:
    columns = Table.grid(padding=(0, gap), expand=True)
    columns.add_column(ratio=1)
    columns.add_column(ratio=1)
    columns.add_row(left, right)
    return columns


def _rows(figures: Iterable[tuple[str, str]]) -> RenderableType:
    rows = Table.grid(padding=(0, 1), expand=True)
    rows.add_column(ratio=1, overflow="fold")
    rows.add_column(justify="right", no_wrap=True)
    for label, value in figures:
        rows.add_row(Text(_LONG_PAIR.sub("/ ", label)), Text(value, palette.INK))
    return rows


def character_sheet(sheet: Sheet) -> RenderableType:
    sides: tuple[list[Section], list[Section]] = ([], [])
    in_words = [section for section in sheet.sections if section.in_words]
    for section in (each for each in sheet.sections if not each.in_words):
        min(sides, key=lambda side: sum(len(each.rows) + 2 for each in side)).append(section)
    left, right = (Group(*(p for each in side for p in (Text(), _figures(each)))) for side in sides)
    first = [each for each in in_words if each is sheet.sections[0]]
    columns, rest = _side_by_side(left, right, gap=3), in_words[len(first) :]
    return Group(*_heading(sheet), *_prose(first), columns, *_prose(rest))


def worksheet(sheet: Sheet) -> RenderableType:
    """Lay out a sheet for a narrow column, with short figures two to a line."""
    parts: list[RenderableType] = [*_heading(sheet)]
    for section in sheet.sections:
        half = -(-len(section.rows) // 2)
        if section.in_words:
            parts += [Text(section.title, palette.TITLE), *(Text(row[0]) for row in section.rows)]
        elif half > 2 and all(len(label + value) <= _SHORT_ROW for label, value in section.rows):
            sides = (_rows(section.rows[:half]), _rows(section.rows[half:]))
            parts += [Text(section.title, palette.TITLE), _side_by_side(*sides, gap=2)]
        else:
            parts.append(_figures(section))
    return Group(*parts)


def bestiary_page(sheet: Sheet) -> RenderableType:
    return Group(*_heading(sheet), *_prose(sheet.sections))


def _heading(sheet: Sheet) -> Iterator[Text]:
    yield Text.assemble((sheet.name, "bold"), (f"  {sheet.summary}", palette.QUIET))
    if sheet.about:
        yield Text(sheet.about, palette.QUIET + Style(italic=True))


def _prose(sections: Iterable[Section]) -> Iterator[Text]:
    for section in sections:
        yield Text()
        yield Text(section.title, palette.TITLE)
        yield from (Text(line) for line, _ in section.rows)


def reference_grid(reference: Reference, narrowest: int, most_rows: int | None = None) -> Text:
    return Text("\n").join(grid_lines(reference, narrowest, most_rows))


def grid_lines(reference: Reference, narrowest: int, most_rows: int | None = None) -> list[Text]:
    """Draw a table, or `most_rows` around the lit one, which has marks as well as colour."""
    lit_row, lit_column = reference.lit_cell or (-1, -1)
    cell_width = max(narrowest, reference.widest_cell + 1)
    side = max(map(len, (*reference.corner, *reference.rows))) + 1
    lines = []
    for index, corner in enumerate(reference.corner):
        line = Text.assemble((f" {corner:{side}}", palette.QUIET))
        is_last = index == len(reference.corner) - 1
        for x, column in enumerate(reference.columns):
            label = column[index] + ("▾" if x == lit_column and is_last else "")
            style = palette.TITLE if x == lit_column else palette.KEY if is_last else palette.QUIET
            line.append(f"{label:^{cell_width}}", style)
        lines.append(line)
    count = min(most_rows or len(reference.rows), len(reference.rows))
    first = max(0, min(lit_row - count // 2, len(reference.rows) - count))
    for y in range(first, first + count):
        label, cells = reference.rows[y], reference.cells[y]
        marker, style = ("▸", palette.TITLE) if y == lit_row else (" ", palette.KEY)
        line = Text.assemble((f"{marker}{label:{side}}", style))
        for x, cell in enumerate(cells):
            if (y, x) == (lit_row, lit_column):
                line.append(f"{f'[{cell}]':^{cell_width}}", palette.LIT)
            else:
                crossed = y == lit_row or x == lit_column
                line.append(f"{cell:^{cell_width}}", palette.CROSSED if crossed else palette.PROSE)
        lines.append(line)
    return lines
