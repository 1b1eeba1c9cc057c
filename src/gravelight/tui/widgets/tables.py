"""Sheets, sections and reference tables, as Rich renderables."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from gravelight.core.views import Reference, Section, Sheet
from gravelight.tui import palette


def glossary(section: Section, lit: tuple[str, ...] = (), *, titled: bool = True) -> RenderableType:
    """Terms on the left, and what they mean beside them."""
    rows = Table.grid(padding=(0, 2))
    rows.add_column(no_wrap=True)
    for term, meaning in section.rows:
        marked = term in lit
        rows.add_row(
            Text(f"{'▸' if marked else ' '}{term}", palette.TITLE if marked else palette.KEY),
            Text(meaning, Style(bold=True) if marked else palette.QUIET if lit else palette.PROSE),
        )
    return Group(Text(section.title, palette.TITLE), rows) if titled else rows


def _figures(section: Section) -> RenderableType:
    rows = Table.grid(padding=(0, 1), expand=True)
    rows.add_column(ratio=1)
    rows.add_column(justify="right", no_wrap=True)
    for label, value in section.rows:
        rows.add_row(Text(label), Text(value, palette.INK))
    return Group(Text(section.title, palette.TITLE), rows)


def character_sheet(sheet: Sheet) -> RenderableType:
    sides: tuple[list[Section], list[Section]] = ([], [])
    in_words = [section for section in sheet.sections if section.in_words]
    for section in (each for each in sheet.sections if not each.in_words):
        min(sides, key=lambda side: sum(len(each.rows) + 2 for each in side)).append(section)
    columns = Table.grid(padding=(0, 3), expand=True)
    columns.add_column(ratio=1)
    columns.add_column(ratio=1)
    spaced = ([part for each in side for part in (Text(), _figures(each))] for side in sides)
    columns.add_row(*(Group(*parts) for parts in spaced))
    return Group(*_heading(sheet), *_prose(in_words), columns)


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


def reference_grid(reference: Reference, cell_width: int = 5) -> Text:
    """Brackets and arrows mark the last roll as well as colour does."""
    lit_row, lit_column = reference.lit_cell or (-1, -1)
    side = max(map(len, (*reference.corner, *reference.rows))) + 1
    lines = []
    for index, corner in enumerate(reference.corner):
        line = Text.assemble((f" {corner:{side}}", palette.QUIET))
        is_last = index == len(reference.corner) - 1
        for x, column in enumerate(reference.columns):
            label = column[index] + "▾" * (x == lit_column and is_last)
            style = palette.TITLE if x == lit_column else palette.KEY if is_last else palette.QUIET
            line.append(f"{label:^{cell_width}}", style)
        lines.append(line)
    for y, (label, cells) in enumerate(zip(reference.rows, reference.cells, strict=True)):
        marker, style = ("▸", palette.TITLE) if y == lit_row else (" ", palette.KEY)
        line = Text.assemble((f"{marker}{label:{side}}", style))
        for x, cell in enumerate(cells):
            if (y, x) == (lit_row, lit_column):
                line.append(f"{f'[{cell}]':^{cell_width}}", palette.LIT)
            else:
                crossed = y == lit_row or x == lit_column
                line.append(f"{cell:^{cell_width}}", palette.CROSSED if crossed else palette.PROSE)
        lines.append(line)
    return Text("\n").join(lines)
