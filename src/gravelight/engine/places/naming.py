"""Which nodes are places, and what they are called."""

from collections.abc import Callable, Mapping

from gravelight.story.validation.schema import Node
from gravelight.story.validation.text import Text

_FIRST_WORDS = 4


def place_names(nodes: Mapping[str, Node], links: Callable[[str], set[str]]) -> dict[str, str]:
    """Name the place of each node. `links` gives the nodes that one can go to."""
    if named := {id: node.place for id, node in nodes.items() if node.place}:
        return named
    stops = {id for id, node in nodes.items() if node.choices}
    titles = {id: node.title.fixed_words() for id, node in nodes.items() if node.title}
    if 2 * len(stops & titles.keys()) < len(stops):
        titles = {id: _first_words(nodes[id].text) for id in nodes if id in stops} | titles
    incidents = {id for stop in stops for id in _incidents(nodes, links, stop)}
    incidents |= {id for id, node in nodes.items() if not node.choices and _goes_back(node)}
    return {id: title for id, title in titles.items() if id not in incidents}


def _incidents(nodes: Mapping[str, Node], links: Callable[[str], set[str]], stop: str) -> set[str]:
    """Find the scenes that play out with no choices, and then `goto` back to `stop`."""
    sources: dict[str, list[str]] = {}
    waiting = [stop]
    for id in waiting:
        for onward in (each for each in links(id) if not nodes[each].choices):
            if onward not in sources:
                waiting.append(onward)
            sources.setdefault(onward, []).append(id)
    found = [id for id in sources if _goto(nodes[id]) == stop]
    for id in found:
        found += [each for each in sources[id] if each != stop and each not in found]
    return set(found)


def _goes_back(node: Node) -> bool:
    return any(verb == "goes back" for step in node.do for verb, _ in step.effects())


def _goto(node: Node) -> str | None:
    return next(iter(node.goto.effects())).id if node.goto else None


def _first_words(text: Text) -> str:
    words = text.fixed_words().split()
    cut = "…" if len(words) > _FIRST_WORDS else ""
    return " ".join(words[:_FIRST_WORDS]).rstrip(".,;:…") + cut
