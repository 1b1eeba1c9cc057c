"""Moves a node's `present` and `try` to an [at_will] table, and each answer's steps to routines.

A node's own steps and choices are left as they are, so adding answers disturbs no save.
"""

from collections import Counter
from typing import Any

from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.positions import KeyPath

SECTION = "at_will"
NODE_KEYS = ("present", "try")
STEP_KEYS = ("success", "failure", "do")


def gather_from_nodes(source_map: SourceMap) -> None:
    if SECTION not in source_map.data:  # the system has no attempts
        return
    nodes = source_map.data["nodes"]
    for id, node in nodes.items():
        if isinstance(node, dict) and (own := {k: node[k] for k in NODE_KEYS if k in node}):
            nodes[id] = {key: value for key, value in node.items() if key not in own}
            source_map.data[SECTION][f"nodes.{id}"] = {"nodes": [id], **own}
            source_map.record((SECTION, f"nodes.{id}"), ("nodes", id))


def move_steps_to_routines(source_map: SourceMap) -> None:
    tables = source_map.data.get(SECTION, {})
    for id, table in tables.items():
        if isinstance(table, dict) and isinstance(table.get("try"), dict):
            tried = {name: _answers(source_map, id, name) for name in table["try"]}
            tables[id] = {**table, "try": tried}


def _answers(source_map: SourceMap, id: str, attempt: str) -> list[Any]:
    """Return an attempt's answers as a list of tables, whose steps are routines' ids."""
    path: KeyPath = (SECTION, id, "try", attempt)
    written = source_map.data[SECTION][id]["try"][attempt]
    twins: Counter[str] = Counter()
    answers = []
    for index, answer in enumerate(written if isinstance(written, list) else [written]):
        origin = (*path, index) if isinstance(written, list) else path
        source_map.record((*path, index), origin)
        table = {"success": answer} if isinstance(answer, str) else {} if answer is True else answer
        if isinstance(table, dict):
            aim = (str(table[key]) for key in ("to", "about") if key in table)
            name = " ".join([f"{id.removeprefix('nodes.')} › try", attempt, *aim])
            twins[name] += 1
            name += f" {twins[name]}" if twins[name] > 1 else ""
            table = dict(table)
            for key in filter(table.__contains__, STEP_KEYS):
                source = origin if isinstance(answer, str) else (*origin, key)
                table[key] = _routine(source_map, f"{name}: {key}", table[key], source)
        answers.append(table)
    return answers


def _routine(source_map: SourceMap, id: str, steps: Any, origin: KeyPath) -> str:
    routines = source_map.data["routines"]
    while id in routines:
        id += "~"
    routines[id] = {"do": [{"say": steps}] if isinstance(steps, str) else steps}
    source_map.record(("routines", id), origin)
    source_map.record(("routines", id, "do"), origin)
    if isinstance(steps, str):
        source_map.record(("routines", id, "do", 0), origin)
        source_map.record(("routines", id, "do", 0, "say"), origin)
    return id
