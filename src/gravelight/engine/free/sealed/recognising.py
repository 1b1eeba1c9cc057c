"""Recognises a question that is the case's to answer, and so not the oracle's.

It compares words, and only with what the player has already read. So whether a question is refused
never depends on the truth, and a refusal gives none of it away.
"""

import re
from collections.abc import Iterable, Iterator

from gravelight.engine.attempts.bystanders import PEOPLE
from gravelight.engine.attempts.wording import phrases, stem
from gravelight.engine.casebook.contents import Clue, Contents, contents
from gravelight.engine.free.command import entries
from gravelight.engine.free.sealed.settings import common, own
from gravelight.engine.free.spelling import stems, words_of
from gravelight.engine.run import Run

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!Mr\.)(?<!Mrs\.)(?<!Dr\.)\s+|\n")
# A capital that does not begin a sentence; or one that does, before another: "Edwin Postle kept".
_NAME = re.compile(r"(?:(?<=[\w,] )|(?<=Mr\. )|(?<=Mrs\. )|(?<=Dr\. )|\b(?=\w+ [A-Z]))[A-Z]\w+")
_ENOUGH_IN_COMMON = 2  # words, with one sentence of a clue


def why_sealed(run: Run, question: str) -> str:
    """Say why the oracle leaves the question to the case; or nothing, if it may answer."""
    onlooker, lists, replies = run.onlooker(), common("words"), common("refusals")
    book, words = contents(onlooker), words_of(question)
    telling = _telling_words(question)
    if any(telling & stems(each.name) for e in book.questions for each in e.candidates):
        return str(replies["candidate"])
    for clue in book.clues:
        is_near = any(len(telling & stems(e)) >= _ENOUGH_IN_COMMON for e in _sentences(clue))
        if is_near or telling & stems(clue.title):
            return str(replies["clue"].format(tag=clue.tag, title=clue.title))
    names = " ".join(_names(onlooker, book))
    # Word for word too, since a name such as Tak has the stem of a commonplace word.
    as_typed = set(words).intersection(words_of(names)).difference(phrases(lists["commonplace"]))
    if telling & stems(names) or any(map(stems, as_typed)):
        return str(replies["name"])
    is_of_the_case = _has_any(words, f"{lists['case']}, {own(run)['words']}")
    if is_of_the_case or _may_mean_the_creature(words) or _foretells(words):
        return str(replies["case"])
    return str(replies["past"]) if _is_of_the_past(words) else ""


def _may_mean_the_creature(words: list[str]) -> bool:
    lists = common("words")
    is_weather = _has_any(words, lists["temperature"]) and _has_any(words, lists["of_the_day"])
    return "it" in words and not (is_weather or _has_any(words, lists["it"]))


def _foretells(words: list[str]) -> bool:
    """Whether it asks what the nights will bring, and not just about bed, board or a timetable."""
    lists = common("words")
    is_arranged = _has_any(words, lists["arrangements"]) and "will" not in words
    return _has_any(words, lists["to_come"]) and not is_arranged


def _is_of_the_past(words: list[str]) -> bool:
    lists, text = common("words"), f" {' '.join(words)} "
    for idiom in phrases(lists["not_past"]):
        text = text.replace(f" {idiom} ", " ")
    words = text.split()
    return _has_any(words, lists["past"]) or words[:1] in (["has"], ["have"])


def passages_near(run: Run, question: str) -> list[tuple[Clue, str]]:
    """List the sentences of the clues found that share a word with the question."""
    telling, clues = _telling_words(question), contents(run.onlooker()).clues
    return [(clue, e) for clue in clues for e in _sentences(clue) if telling & stems(e)]


def _telling_words(question: str) -> frozenset[str]:
    return stems(question) - _stems_of(common("words")["commonplace"])


def _sentences(clue: Clue) -> Iterator[str]:
    return (e for each in clue.paragraphs for e in _SENTENCE_END.split(each.text))


def _stems_of(written: str) -> set[str]:
    return {stem(each) for each in phrases(written)}


def _has_any(words: Iterable[str], written: str) -> bool:
    """Whether the words hold any of the phrases, give or take their endings."""

    def spaced(some: Iterable[str]) -> str:
        return f" {' '.join(map(stem, some))} "

    asked = spaced(words)
    return any(spaced(words_of(each)) in asked for each in phrases(written))


def _names(run: Run, book: Contents) -> Iterator[str]:
    """Yield the names of the case's people, and of any others in what the player has read."""
    adventure, the_players = run.adventure, entries(run, PEOPLE)
    people = adventure.system_tables.get(PEOPLE, {}).items()
    for person in (each for id, each in people if id not in the_players):
        yield from (person.name, getattr(person, "short_name", ""))  # not every system has one
    scenes = [adventure.nodes[id] for id in run.state.visits if id in adventure.nodes]
    read = [each.text for paper in (*book.clues, *book.background) for each in paper.paragraphs]
    read += (each.text for node in scenes for each in node.text.paragraphs(run))
    text = "\n".join(read)
    # The town's own places are no secret, and nor is a word that is also written small.
    ordinary = {
        *re.findall(r"\b[a-z]+\b", text),
        *(e for n in scenes for e in words_of(n.place or "")),
    }
    yield from (each for each in _NAME.findall(text) if each.lower() not in ordinary)
