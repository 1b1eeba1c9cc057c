"""Finds a table of words for the story view that is named after nothing, and so is never used."""

from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.core.matching import suggestion
from gravelight.core.retelling.phrasebook import ANY
from gravelight.story.load_result import LoadResult
from gravelight.story.sources.strings import values_in


def unused_words(loaded: LoadResult) -> Iterator[Fault]:
    if not loaded.tables["words"]:
        return
    names = loaded.context.names
    vocabulary = loaded.context.vocabulary
    sections = {"items", *vocabulary.names, *vocabulary.tables}
    ids = {id for section in sections for id in names[section].ids}
    for section, table in vocabulary.tables.items():
        for id in loaded.tables[section]:
            ids.update(table.part_ids(loaded.context.raw(section, id)))
    for path, _ in values_in(loaded.context.written):
        if "goals" in path[:-1]:
            ids.add(str(path[path.index("goals") + 1]))
    for id in loaded.tables["words"].keys() - ids - {ANY}:
        message = f"the rules and the story have nothing called '{id}'{suggestion(id, sorted(ids))}"
        yield loaded.fault(("words", id), "unused-words", message)
