"""Finds where each name is defined, and where it is used."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.references import Reference
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Location
from gravelight.story.sources.strings import values_in


class NameIndex:
    """A name is a section and an id: ("nodes", "hall"), ("vars", "lit"), ("skills", "boxing")."""

    def __init__(self, source_map: SourceMap, references: Iterable[Reference]) -> None:
        self._source_map = source_map
        self.references: dict[tuple[str, str], list[Reference]] = defaultdict(list)
        for each in references:
            self.references[each.mention[:2]].append(each)

    def definitions(self, section: str, id: str) -> list[Location]:
        """Locate the id in each header or key that defines it. A rule system's own has none."""
        file = self._source_map.definitions.get(section, {}).get(id)
        return file.locate_keys((section, id)) if file else []

    def uses(self, section: str, id: str) -> list[Location]:
        """Locate each reference to the name, in the order of the files."""
        references = self.references.get((section, id), ())
        places = (place for each in references for place in self.places(each))
        locate = self._source_map.locate
        return sorted({locate(path, at_key=is_key, near=part) for path, is_key, part in places})

    def places(self, reference: Reference) -> Iterator[tuple[KeyPath, bool, range]]:
        """Yield a reference's path, whether it is in the key there, and its part of that text.

        A list may repeat a name, and a step that the loader made is written nowhere.
        """
        mention, entry, table, key = reference
        source_map = self._source_map
        root = source_map.data[entry[0]][entry[1]] if entry else source_map.main.data
        above = next((path for path, each in values_in(root, entry) if each is table), None)
        if above is None or key not in table:
            return
        texts = list(_texts_in(table[key], (*above, key)))
        # A name is a whole value, or else a whole key, or else part of a value: "hard-swing 2".
        fitting = [each for each in texts if each[1:] == (mention.text, mention.is_key)]
        fitting = fitting or [each for each in texts if each[1] == mention.text]
        for path, text, is_key in fitting or [each for each in texts if mention.text in each[1]]:
            start = text.index(mention.text)
            part = mention.part or range(start, start + len(mention.text))
            yield path, is_key, part


def _texts_in(
    value: Any, path: KeyPath, nested: bool = False
) -> Iterator[tuple[KeyPath, str, bool]]:
    """Yield each text, and whether it is a key. A nested table has references of its own."""
    if isinstance(value, str):
        yield path, value, False
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from _texts_in(each, (*path, index), nested=True)
    elif isinstance(value, dict) and not nested:
        for key, each in value.items():
            yield (*path, key), key, True
            yield from _texts_in(each, (*path, key), nested=True)
