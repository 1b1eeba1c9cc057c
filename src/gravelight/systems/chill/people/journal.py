"""The journal's page on everyone whom the envoys have dealt with."""

from collections.abc import Iterator

from gravelight.core.events import Document, Emphasis, Paragraph
from gravelight.core.grammar import listed
from gravelight.engine.run import Run
from gravelight.systems.chill import unscripted
from gravelight.systems.chill.people.acquaintance import (
    acquaintance,
    belief,
    friends_of,
    is_felled,
    society,
    table_of,
)
from gravelight.systems.chill.people.recruiting import BELIEFS
from gravelight.systems.chill.people.tables import ATTITUDES, PersonTable
from gravelight.systems.chill.world import world


def papers(run: Run) -> list[Document]:
    met = ((id, table_of(run, id)) for id in society(run).people)
    entries = tuple(_entry(run, id, table) for id, table in met if table)
    title = "How people feel" if run.script.is_free else "People"  # the oracle has a list of them
    return [Document("people:", title, entries)] if entries else []


def _entry(run: Run, id: str, table: PersonTable) -> Paragraph:
    standing = listed(list(_standing(run, id)))
    text = f"{table.name} {standing}." if standing else f"{table.name}."
    return Paragraph(f"{text} {table.about}".strip(), (Emphasis(0, len(table.name), "bold"),))


def _standing(run: Run, id: str) -> Iterator[str]:
    now = acquaintance(run, id)
    if is_felled(run, id):
        yield "was struck down"
        return
    if friends := friends_of(run, id):
        yield f"is a friend for life to {listed([envoy.short_name for envoy in friends])}"
    elif now.attitude:
        yield unscripted.how_they_seem(run, ATTITUDES[now.attitude])
    yield from (f"is in love with {e.short_name}" for e in world(run).party if e.id == now.admires)
    if now.recruited:
        yield "wears the indalo"
    elif belief(run, id):
        yield BELIEFS[belief(run, id)]
