"""Gathers each deck's nodes, and turns `offer` into a choice for each."""

from typing import Any

from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.positions import KeyPath


def gather_decks(source_map: SourceMap) -> None:
    for id, node in source_map.data["nodes"].items():
        if isinstance(node, dict) and "deck" in node:
            decks = node["deck"] if isinstance(node["deck"], list) else [node["deck"]]
            for deck in dict.fromkeys(each for each in decks if isinstance(each, str)):
                source_map.decks.setdefault(deck, []).append(id)


def offer_decks(source_map: SourceMap) -> None:
    """Put a choice that visits each node of the deck above a node's own choices."""
    nodes = source_map.data["nodes"]
    for id, node in nodes.items() if source_map.decks else ():
        if not isinstance(node, dict) or str(node.get("offer")) not in source_map.decks:
            continue
        if not isinstance(own := node.get("choices", []), list):
            continue
        cards = sorted(source_map.decks[str(node["offer"])], key=lambda id: -_priority(nodes[id]))
        source_map.count_made(len(cards), ("nodes", id, "offer"))
        choices: KeyPath = ("nodes", id, "choices")
        offered = [_choice(source_map, (*choices, at), card) for at, card in enumerate(cards)]
        for index in range(len(own)):
            source_map.record((*choices, len(offered) + index), (*choices, index))
        nodes[id] = {**node, "choices": [*offered, *own]}


def _priority(card: dict[str, Any]) -> int:
    priority = card.get("priority")
    return priority if isinstance(priority, int) else 0


def _choice(source_map: SourceMap, path: KeyPath, id: str) -> dict[str, Any]:
    card = source_map.data["nodes"][id]
    label = "label" if "label" in card else "title"
    choice = {"id": id, "text": card.get(label, id), "visit": id}
    if "when" in card:
        choice["when"] = card["when"]
    if card.get("once") is True and card.get("when") is not False:
        unvisited, when = f"not visited({id!r})", card.get("when")
        choice["when"] = f"({when}) and {unvisited}" if isinstance(when, str) else unvisited
    source_map.record(path, (*path[:2], "offer"))
    source_map.record((*path, "text"), ("nodes", id, label))
    source_map.record((*path, "when"), ("nodes", id, "when"))
    return choice
