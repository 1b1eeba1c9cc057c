"""Writes an adventure as Twee 3, for Twine's map: its text and links, without its rules."""

import json
import re
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Sized

from gravelight.authoring.originals import original_node, written_nodes
from gravelight.authoring.twee import escaping
from gravelight.authoring.twee.contents import DETAILS, FURNITURE
from gravelight.authoring.twee.variables import unused
from gravelight.core.grammar import counted
from gravelight.story.adventure import Adventure
from gravelight.story.reachability import reachable
from gravelight.story.validation.schema import place_key
from gravelight.story.validation.steps import Step

_IFIDS = uuid.uuid5(uuid.NAMESPACE_OID, "gravelight")
_RESERVED = {*FURNITURE, *DETAILS, "StoryInit"}
_MARGIN, _PITCH = 100, 150  # a passage is 100 square
_COLOURS = {"victory": "green", "defeat": "red", "ending": "gray"}

Way = tuple[tuple[str, ...], str]  # the words that lead to it, and the node


def as_twee(adventure: Adventure) -> str:
    header = adventure.header
    names = _names(adventure)
    ways = {id: _ways_out(adventure, id) for id in written_nodes(adventure)}
    tags = _tags(adventure)
    data = {
        # Twine's own IFIDs are version 4 UUIDs, and some tools insist on it.
        "ifid": str(uuid.UUID(int=uuid.uuid5(_IFIDS, header.id).int, version=4)).upper(),
        "format": "SugarCube",
        "format-version": "2.37.3",
        "start": names[header.start],
        "tag-colors": _COLOURS,
    }
    title = re.sub("^::", r"\\::", header.title)
    passages = [f":: StoryTitle\n{title}", f":: StoryData\n{json.dumps(data, indent=2)}"]
    for id, (x, y) in _positions(header.start, ways).items():
        tagged = f" [{' '.join(tags[id])}]" if tags[id] else ""
        links = "\n".join(
            f"[[{escaping.link_label(': '.join(words) or 'Continue')}->{names[target]}]]"
            for words, target in ways[id]
        )
        body = "\n\n".join(filter(None, [*_text(adventure, id), links]))
        passages.append(f':: {names[id]}{tagged} {{"position":"{x},{y}","size":"100,100"}}\n{body}')
    return "\n\n\n".join(passages) + "\n"


def left_out(adventure: Adventure) -> list[str]:
    """List what Twee has no room for, such as "3 leads"."""
    places = {place_key(node.place) for node in adventure.nodes.values() if node.place}
    parts: dict[str, Sized] = {
        "place": places,
        "floor": adventure.floors,
        "lead": adventure.leads,
        "handout": adventure.handouts,
        "item": adventure.items,
        "variable": adventure.variables,
    }
    return [counted(len(part), noun) for noun, part in parts.items() if len(part)]


def _names(adventure: Adventure) -> dict[str, str]:
    """Name each passage, with only what is safe in a link, whose target cannot be escaped."""
    taken = {*_RESERVED, *adventure.nodes}
    names = {}
    for id in written_nodes(adventure):
        name = " ".join(re.sub(r"[^\w-]+", " ", id).lstrip("_ ").split()) or "scene"
        names[id] = name if name == id and id not in _RESERVED else unused(name, taken, " ")
        taken.add(names[id])
    return names


def _text(adventure: Adventure, id: str) -> Iterator[str]:
    node, context = adventure.nodes[id], adventure.context
    if node.title and (title := escaping.line(node.title, context)):
        yield "!" + escaping.escaped(title)
    yield from map(escaping.styled, escaping.paragraphs(node.text, context))
    for choice in node.choices:
        if not any(_ways(adventure, choice.steps)):
            yield escaping.escaped(f"({escaping.line(choice.text, context)})")


def _ways_out(adventure: Adventure, id: str) -> list[Way]:
    ways: list[Way] = []
    for each in (id, *adventure.source_map.copies.get(("nodes", id), ())):
        node, known = adventure.nodes[each], {target for _, target in ways}
        own = list(_ways(adventure, node.steps))
        for choice in node.choices:
            label = escaping.line(choice.text, adventure.context)
            own += _ways(adventure, choice.steps, (label,))
        ways += (way for way in own if way[1] not in known)
    return list(dict.fromkeys(ways))


def _ways(
    adventure: Adventure, steps: Sequence[Step], words: tuple[str, ...] = ()
) -> Iterator[Way]:
    called: set[str] = set()
    waiting = [(step, words) for step in reversed(steps)]
    while waiting:
        step, words = waiting.pop()
        inner: list[tuple[Step, tuple[str, ...]]] = []
        for effect in step.effects():
            node = original_node(adventure, effect.id)
            if effect.verb == "goes to":
                yield words, node
            elif effect.verb == "visits":
                yield (*words, f"{step.keyword} {node}, and come back"), node
            elif effect.verb == "calls" and effect.id not in called:
                called.add(effect.id)
                inner += ((each, words) for each in adventure.routines[effect.id].do)
        for name, branch in step.branches().items():
            title = " ".join(step.branch_title(name).split())
            inner += ((each, (*words, title)) for each in branch)
        waiting += reversed(inner)


def _tags(adventure: Adventure) -> dict[str, list[str]]:
    """Tag the endings, and the nodes that play can be sent to from anywhere."""
    tags: dict[str, list[str]] = defaultdict(list)
    for id, node in adventure.nodes.items():
        if node.ending:
            tags[id] += ["ending"] if node.ending == "other" else ["ending", node.ending]
        if id in adventure.within_visits:
            tags[id].append("visited")
    for tag, owners in (("triggered", adventure.triggers), ("by-item", adventure.items)):
        steps = [step for owner in owners.values() for step in owner.do]
        for id in {target for _, target in _ways(adventure, steps)}:
            tags[id].append(tag)
    for tag, target in (("lost", adventure.header.lost), ("refuge", adventure.header.refuge)):
        if target is not None:
            tags[target].append(tag)
    return tags


def _positions(start: str, ways: dict[str, list[Way]]) -> dict[str, tuple[int, int]]:
    """Place each passage in a row for its distance from the start. The unlinked go below."""
    targets = {id: [target for _, target in ways[id]] for id in ways}
    positions: dict[str, tuple[int, int]] = {}
    filled: Counter[int] = Counter()
    y = _MARGIN - _PITCH
    for id, before in reachable(targets, *([root] for root in (start, *ways))).items():
        y = _PITCH + (y if before is None else positions[before][1])
        positions[id] = _MARGIN + _PITCH * filled[y], y
        filled[y] += 1
    return positions
