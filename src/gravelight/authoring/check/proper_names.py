"""Finds someone whom the story calls by name, but whom the rules will call "the paxton"."""

import re
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.story.load_result import LoadResult

_PROSE = ("text", "again", "say", "about")
_ARTICLES = r"(?:the|an?|another|each|every|one|his|her|their|your)"


def names_with_an_article(loaded: LoadResult) -> Iterator[Fault]:
    nouns = [
        ((section, id, "name"), noun)
        for section in loaded.context.vocabulary.tables
        for id, table in loaded.tables[section].items()
        if table and (noun := table.as_a_common_noun())
    ]
    if not nouns:
        return
    prose = "\n\n".join(text for path, text in loaded.written_strings if path[-1] in _PROSE)
    for path, noun in nouns:
        if _is_a_proper_name(noun.name, prose):
            message = f"'{noun.name}' will read as \"{noun.reads}\" in mid-sentence; {noun.remedy}"
            yield loaded.fault(path, "name-with-article", message)


def _is_a_proper_name(name: str, prose: str) -> bool:
    """Go by the author's own prose: "Paxton" is a name, and "Porter" is one unless "the porter"."""
    word = re.escape(name)
    if not name[:1].isupper() or name not in prose:
        return False
    if re.search(rf"\b{_ARTICLES}\s+{word}\b", prose, re.IGNORECASE):
        return False
    # In a sentence: alone, or before a comma, it may be a heading or a call of "Porter!"
    return bool(re.search(rf"[a-z] {word}\b|\b{word}(?:['’]s)? [a-z]", prose))
