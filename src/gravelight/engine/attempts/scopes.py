"""Which of an author's [at_will] tables and answers hold at a node."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gravelight.story.adventure import Adventure
from gravelight.story.expansion.answers import SECTION
from gravelight.story.validation.attempts import ALL, ANY_TOPIC, Answer, AtWill
from gravelight.story.validation.schema import place_key


class Aim(NamedTuple):
    """An attempt, with whom it is tried on and what it is about."""

    attempt: str
    to: str = ""
    about: str = ""

    @property
    def id(self) -> str:
        """Its option's id, such as "ask:verger:crypt"."""
        return ":".join(filter(None, self))


class Written(NamedTuple):
    """An answer, with the table that holds it."""

    attempt: str
    answer: Answer
    table: AtWill

    def covers(self, aim: Aim) -> bool:
        answer = self.answer
        topics = ("", aim.about, ANY_TOPIC) if aim.about else ("",)
        is_aimed = answer.to in ("", aim.to) and answer.about in topics
        return self.attempt in (ALL, aim.attempt) and is_aimed


def all_tables(adventure: Adventure) -> Mapping[str, AtWill]:
    return adventure.system_tables.get(SECTION, {})


def has_answers(adventure: Adventure) -> bool:
    """Whether any answer has words or steps."""
    return any(table.routines for table in all_tables(adventure).values())


def tables_at(adventure: Adventure, node: str) -> Sequence[Sequence[AtWill]]:
    """Return the tables that name the node, those for its place, and those for everywhere."""
    known, key = adventure.context.compiled, (SECTION, node)
    if key not in known:
        tables = all_tables(adventure).values()
        written = adventure.source_map.original_of("nodes", node)
        place = place_key(adventure.nodes[node].place or "")
        known[key] = (
            [each for each in tables if written in each.nodes],
            [each for each in tables if place in each.place and written not in each.nodes],
            [each for each in tables if not (each.nodes or each.place)],
        )
    found: Sequence[Sequence[AtWill]] = known[key]
    return found


def written_at(adventure: Adventure, node: str) -> Sequence[Written]:
    """List the answers at a node in the order that they are tried: the narrowest first."""
    known, key = adventure.context.compiled, (Written, node)
    if key not in known:
        tiers = (sorted(_within(each), key=_breadth) for each in tables_at(adventure, node))
        known[key] = [each for tier in tiers for each in tier]
    found: Sequence[Written] = known[key]
    return found


def covering(adventure: Adventure, node: str, aim: Aim) -> Sequence[Written]:
    """List the answers at a node that could apply to the attempt, in the same order."""
    known, key = adventure.context.compiled, (Written, node, aim)
    if key not in known:
        known[key] = [each for each in written_at(adventure, node) if each.covers(aim)]
    found: Sequence[Written] = known[key]
    return found


def routines_by_node(adventure: Adventure) -> Iterator[tuple[str, list[str]]]:
    """Yield each node, with the routines that the answers there can run."""
    for node in adventure.nodes if all_tables(adventure) else ():
        yield node, [id for each in written_at(adventure, node) for id in each.answer.routines]


def _within(tables: Sequence[AtWill]) -> Iterator[Written]:
    for table in tables:
        for attempt, answers in table.answers.items():
            yield from (Written(attempt, each, table) for each in answers)


def _breadth(written: Written) -> tuple[bool, int, bool]:
    to, about = written.answer.to, written.answer.about
    return written.attempt == ALL, (not to) + (not about), about == ANY_TOPIC
