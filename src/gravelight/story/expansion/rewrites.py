"""Rewrites shorthand into the plain forms that validation and the engine know.

A rewrite replaces tables in `SourceMap.data` and records where each new part came from. It must
leave the files' own data as it is, and pass over whatever is malformed: validation reports that.
"""

from typing import Any

from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.positions import KeyPath
from gravelight.story.vocabulary import Vocabulary


def expand(source_map: SourceMap, vocabulary: Vocabulary) -> None:
    """Apply each rewrite in turn."""
    _InlineSteps(source_map, vocabulary).expand()


class _InlineSteps:
    """A step whose keys stand in a node or a choice becomes the last step of its `do`."""

    def __init__(self, source_map: SourceMap, vocabulary: Vocabulary) -> None:
        self.source_map = source_map
        self.steps = vocabulary.steps
        self.keywords = set(self.steps) - {"goto"}

    def expand(self) -> None:
        nodes = self.source_map.data["nodes"]
        for id, written in nodes.items():
            nodes[id] = node = self.moved(written, ("nodes", id))
            if isinstance(node, dict) and isinstance(node.get("choices"), list):
                choices = enumerate(node["choices"])
                moved = [self.moved(each, ("nodes", id, "choices", at)) for at, each in choices]
                nodes[id] = {**node, "choices": moved}

    def moved(self, table: Any, path: KeyPath) -> Any:
        if not isinstance(table, dict) or self.keywords.isdisjoint(table):
            return table
        keys = {
            key for word in self.keywords & table.keys() for key in self.steps[word].key_names()
        }
        keys -= {"when", "once"}  # these are the choice's
        rest = {key: value for key, value in table.items() if key not in keys}
        if isinstance(steps := rest.get("do", []), list):
            rest["do"] = [*steps, {key: value for key, value in table.items() if key in keys}]
            self.source_map.record((*path, "do", len(steps)), path)
        return rest
