"""What the party has come across and can ask about, and what the books know of a creature."""

from collections.abc import Sequence
from typing import NamedTuple

from gravelight.engine.attempts import answers
from gravelight.engine.attempts.scopes import all_tables
from gravelight.engine.run import Run
from gravelight.story.validation.attempts import ANY_TOPIC
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.at_will.scene import people_here
from gravelight.systems.chill.catalog import BESTIARY
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.people.acquaintance import society
from gravelight.systems.chill.world import learn_weak_spots


class Topic(NamedTuple):
    id: str
    section: str  # "subjects", "creatures", "people" or "items"
    name: str


def topic(run: Run, id: str) -> Topic:
    """Return the topic with that id. One that an edit has removed is a nameless subject."""
    tables = run.adventure.system_tables
    if id in tables["subjects"]:
        return Topic(id, "subjects", tables["subjects"][id].title)
    if id in run.adventure.context.names["creatures"].ids:
        return Topic(id, "creatures", bestiary.creature(run.adventure, id).name)
    for section in ("people", "items"):
        if id in tables[section]:
            return Topic(id, section, tables[section][id].name)
    return Topic(id, "", id)


def known_topics(run: Run) -> list[Topic]:
    """List the creatures, subjects, people and things that the party has come across.

    An author who lists `topics` has the whole say.
    """
    if any(table.topics for table in all_tables(run.adventure).values()):
        listed = (id for table in answers.open_tables(run) for id in table.topics)
        return [topic(run, id) for id in dict.fromkeys(listed)]
    ids = (
        *(each.entry for each in lore.encountered(run)),
        *(page.id.removeprefix("subject:") for page in journal.papers(run.what_if())),
        *society(run).people,
        *people_here(run),
        *(id for held in run.state.carried.values() for id in held),
    )
    return [topic(run, id) for id in dict.fromkeys(ids)]


def with_answered(run: Run, known: Sequence[Topic], attempt: str, to: str = "") -> list[Topic]:
    """Add the topics that the author's answers to an attempt name here. Their order is no hint."""
    written = (e.answer for e in answers.open_answers(run, attempt) if e.answer.about != ANY_TOPIC)
    named = (topic(run, each.about) for each in written if each.about and each.to in ("", to))
    return sorted(
        {*known, *named}, key=lambda each: (each.section == "items", each.name.casefold())
    )


def learn_of(run: Run, id: str, headings: Sequence[str], most: int | None = None) -> bool:
    """Tell and record what is not yet known under those headings. Return whether there was any.

    Only what is true of its whole kind is in any book. What an author has added stays secret.
    """
    creature = bestiary.creature(run.adventure, id)
    common = set(lore.lore_lines(None, creature.kind)) if creature.kind in BESTIARY else set()
    unlearnt = [each for each in lore.unlearnt(run, creature) if each in common]
    lines = [each for heading in headings for each in unlearnt if each.topic == heading][:most]
    for each in lines:
        lore.notice(run, creature.kind, each.id)
        run.note(f"{creature.subject}: {each.text}", "good")
        if each.id == "weak_spot":
            learn_weak_spots(run, [creature.kind])
    return bool(lines)
