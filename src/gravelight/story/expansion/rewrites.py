"""Rewrites shorthand into the plain forms that validation and the engine know.

A rewrite replaces tables in `SourceMap.data` and records where each new part came from. It must
leave the files' own data as it is, and pass over whatever is malformed: validation reports that.
"""

from typing import Any

from gravelight.story.expansion.answers import gather_from_nodes, move_steps_to_routines
from gravelight.story.expansion.copies import copy_for_arguments
from gravelight.story.expansion.decks import gather_decks, offer_decks
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.positions import KeyPath
from gravelight.story.vocabulary import Vocabulary


def expand(source_map: SourceMap, vocabulary: Vocabulary) -> None:
    """Apply each rewrite in turn."""
    gather_decks(source_map)
    for rewrite in (gather_from_nodes, move_steps_to_routines, offer_decks, copy_for_arguments):
        source_map.begin_rewrite()
        rewrite(source_map)
    source_map.begin_rewrite()
    _move_inline_steps(source_map, vocabulary)


def _move_inline_steps(source_map: SourceMap, vocabulary: Vocabulary) -> None:
    """Make a step whose keys stand in a node or a choice the last step of its `do`.

    Like `goto`, `back` may stand beside such a step, and comes after it.
    """
    others = set(vocabulary.steps) - {"goto", "back"}

    def moved(table: Any, path: KeyPath) -> Any:
        return with_step(with_step(table, path, others), path, {"back"})

    def with_step(table: Any, path: KeyPath, keywords: set[str]) -> Any:
        if not isinstance(table, dict) or keywords.isdisjoint(table):
            return table
        models = (vocabulary.steps[keyword] for keyword in keywords & table.keys())
        keys = {key for model in models for key in model.key_names()}
        keys -= {"when", "once"}  # these are the choice's
        rest = {key: value for key, value in table.items() if key not in keys}
        if isinstance(steps := rest.get("do", []), list):
            rest["do"] = [*steps, {key: value for key, value in table.items() if key in keys}]
            source_map.record((*path, "do", len(steps)), path)
        return rest

    nodes = source_map.data["nodes"]
    for id, written in nodes.items():
        nodes[id] = node = moved(written, ("nodes", id))
        if isinstance(node, dict) and isinstance(node.get("choices"), list):
            numbered = enumerate(node["choices"])
            choices = [moved(each, ("nodes", id, "choices", at)) for at, each in numbered]
            nodes[id] = {**node, "choices": choices}
