"""The report as text."""

from collections.abc import Iterator
from textwrap import indent

from gravelight.authoring.playtest import layout
from gravelight.authoring.playtest.layout import Bar, Cell, Table
from gravelight.authoring.playtest.report import Report
from gravelight.core.grammar import counted

_BAR = 14
_MOST_ROWS = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"


def render(report: Report) -> str:
    parts = [f"{report.title}\n{layout.summary(report)}", _table(layout.by_party(report))]
    parts += map(_table, layout.tables(report.overall))
    for finding in report.findings:
        games = f" ({counted(finding.games, 'game')})" if finding.kind == "stuck" else ""
        parts.append(f"{finding.message}{games}\n{indent(finding.flow.rstrip(), '    ')}")
    if report.more_warnings:
        parts.append(f"… and {counted(report.more_warnings, 'more warning')}; see --write-flows.")
    return "\n\n".join(parts)


def _text(cell: Cell) -> str:
    if not isinstance(cell, Bar):
        return cell
    whole, part = divmod(round(cell.share * _BAR * 8) or int(cell.share > 0), 8)
    return ("█" * whole + _EIGHTHS[part].strip()).ljust(_BAR, "·")


def _table(table: Table) -> str:
    return "\n".join([table.title, *_lines(table)])


def _lines(table: Table) -> Iterator[str]:
    body = [list(map(_text, row)) for row in table.rows[:_MOST_ROWS]]
    rows = [list(table.heads), *body] if table.heads else body
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    is_a_figure = [
        bool(table.heads) and x > 0 and cell[:1].isdigit() for x, cell in enumerate(body[0])
    ]
    for row in rows:
        columns = zip(row, widths, is_a_figure, strict=True)
        cells = (
            cell.rjust(width) if right else cell.ljust(width) for cell, width, right in columns
        )
        yield ("  " + "  ".join(cells)).rstrip()
    if len(table.rows) > _MOST_ROWS:
        yield f"  … and {len(table.rows) - _MOST_ROWS:,} more; see --html or --json."
