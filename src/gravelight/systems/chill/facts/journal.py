"""Finding facts, by skill or by luck, and writing them up for the journal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from textwrap import shorten

from gravelight.core.events import Check, Document, Emphasis, Paragraph
from gravelight.engine.origins import record_origin
from gravelight.engine.run import Run
from gravelight.systems.chill import lore, unscripted
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.facts.casebook import casebook, change_casebook, works_on
from gravelight.systems.chill.facts.tables import LUCK, facts, is_a_legend, subjects
from gravelight.systems.chill.world import envoy_named

_OPENING = 32  # characters of a fact, to tell it from the others on its subject


def find(
    run: Run, ids: Sequence[str], *, sifted: bool = False, background: str | None = None
) -> bool:
    """Record and tell those facts, after a subject's background. Return whether any was told."""
    pages: dict[str, list[Paragraph]] = {}
    text = subjects(run)[background].background if background else None
    if background and text and background not in casebook(run).backgrounds:
        change_casebook(run, backgrounds=(*casebook(run).backgrounds, background))
        pages[background] = [*text.paragraphs(run)]
    for id in ids:
        fact = facts(run)[id]
        change_casebook(run, found=tuple(dict.fromkeys((*casebook(run).found, id))))
        record_origin(run, id)
        if sifted:
            change_casebook(run, sifted=tuple(dict.fromkeys((*casebook(run).sifted, id))))
        pages.setdefault(fact.subject, []).extend(_lines(run, id))
        if fact.teaches and (sifted or not is_a_legend(run, fact.subject)):  # never mere hearsay
            lore.study(run, fact.teaches, fact.about or lore.TOPICS)
    for subject, lines in pages.items():
        if run.script.is_free:  # where a fact has no words until the player writes them
            unscripted.tell_of_facts(run, subjects(run)[subject].title, len(lines))
        else:
            run.tell(_page(run, subject, tuple(lines)))
    return bool(pages)


def papers(run: Run) -> list[Document]:
    pages = (_page(run, id, tuple(_all_known(run, id))) for id in subjects(run))
    return [page for page in pages if page.paragraphs]


def clue(run: Run, id: str) -> Document:
    """Return one fact by itself. If it has no title, its subject and first words serve."""
    fact = facts(run)[id]
    opening = shorten(fact.text.line(run), _OPENING, placeholder="…")
    title = fact.title or f"{subjects(run)[fact.subject].title}: {opening}"
    return Document(id, title, tuple(_lines(run, id)))


def _page(run: Run, subject: str, paragraphs: tuple[Paragraph, ...]) -> Document:
    return Document(f"subject:{subject}", subjects(run)[subject].title, paragraphs)


def _all_known(run: Run, subject: str) -> Iterator[Paragraph]:
    background = subjects(run)[subject].background
    if background and subject in casebook(run).backgrounds:
        yield from background.paragraphs(run)
    for id, fact in facts(run).items():
        if fact.subject == subject and id in casebook(run).found and not run.script.is_free:
            yield from _lines(run, id)
    for work in works_on(run, subject):
        line = methods_of("use")[work.skill].journal
        if line and work.holds(run.state.clock):
            yield Paragraph(line.format(who=envoy_named(run, work.who).subject))


def _lines(run: Run, id: str) -> Sequence[Paragraph]:
    fact = facts(run)[id]
    paragraphs = fact.text.paragraphs(run)
    if not paragraphs or not is_a_legend(run, fact.subject):
        return paragraphs
    verdict = ("False:" if fact.untrue else "True:") if id in casebook(run).sifted else "Hearsay:"
    if type(paragraphs[0]) is not Paragraph:  # verse or a drawing keeps its lines to itself
        return Paragraph(verdict, (Emphasis(0, len(verdict), "bold"),)), *paragraphs
    return _headed(verdict, paragraphs[0]), *paragraphs[1:]


def _headed(word: str, paragraph: Paragraph) -> Paragraph:
    shift = len(word) + 1
    moved = (replace(e, start=e.start + shift, end=e.end + shift) for e in paragraph.emphasis)
    return Paragraph(f"{word} {paragraph.text}", (Emphasis(0, len(word), "bold"), *moved))


def watch_for_luck(run: Run, check: Check) -> None:
    """Count a roll that equals the roller's Luck, and reveal a fact if one waits for that."""
    envoy = envoy_named(run, check.who)
    if check.roll != envoy.abilities.luck:
        return
    change_casebook(run, strokes_of_luck=casebook(run).strokes_of_luck + 1)
    for id, fact in facts(run).items():
        if fact.only == LUCK and id not in casebook(run).found and run.holds(fact.when):
            run.note(f"By a stroke of luck, {envoy.short_name} stumbles on something.", "good")
            find(run, [id])
            return
