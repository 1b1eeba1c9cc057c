"""The report as one HTML page, which loads nothing and runs nothing."""

from html import escape

from gravelight.authoring.playtest import layout
from gravelight.authoring.playtest.layout import Bar, Cell, Table
from gravelight.authoring.playtest.report import Figures, Report

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; }
main { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .4rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem 1.2rem .15rem 0; text-align: left; border-bottom: 1px solid #8884; }
.bar { width: 10rem; height: .7rem; background: #8883; }
.bar div { height: 100%; background: #c98a1b; }
pre { background: #8882; padding: .8rem; overflow-x: auto; }
summary { cursor: pointer; margin: .5rem 0; overflow-wrap: anywhere; }
"""


def render(report: Report) -> str:
    title = escape(f"Playtest of {report.title}")
    parts = [f"<h1>{title}</h1>", f"<p>{escape(layout.summary(report))}</p>"]
    parts += [_table(layout.by_party(report)), _figures(report.overall)]
    if report.findings:
        parts.append("<h2>Faults and warnings, each with a flow that shows it</h2>")
        parts += (_folded(f.message, f"<pre>{escape(f.flow)}</pre>") for f in report.findings)
    if len(report.parties) > 1:
        parts.append("<h2>Each party in full</h2>")
        parts += (_folded(layout.party_name(each), _figures(each)) for each in report.parties)
    body = "\n".join(parts)
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<main>\n{body}\n</main>\n</html>\n"
    )


def _folded(summary: str, markup: str) -> str:
    return f"<details><summary>{escape(summary)}</summary>\n{markup}</details>"


def _figures(figures: Figures) -> str:
    return "\n".join(map(_table, layout.tables(figures)))


def _cell(cell: Cell) -> str:
    if isinstance(cell, Bar):
        return f'<td><div class="bar"><div style="width: {cell.share:.1%}"></div></div></td>'
    return f"<td>{escape(cell)}</td>"


def _table(table: Table) -> str:
    heads = "".join(f"<th>{escape(head)}</th>" for head in table.heads)
    rows = ([heads] if heads else []) + ["".join(map(_cell, row)) for row in table.rows]
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f"<h2>{escape(table.title)}</h2>\n<table>\n{body}\n</table>"
