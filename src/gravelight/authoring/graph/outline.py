"""Draws the map as text, one level deep: stories loop, and a long one would run off the page."""

from collections.abc import Iterator, Sequence

from gravelight.authoring.graph.model import Key, Link, StoryMap
from gravelight.core.grammar import counted


def outline(story: StoryMap) -> Iterator[str]:
    nodes = [key for key in story.vertices if key.kind == "node"]
    endings = sum(bool(vertex.ending) for vertex in story.vertices.values())
    counts = [counted(len(nodes), "node"), counted(endings, "ending")]
    if unreachable := len(story.unreachable.intersection(nodes)):
        counts.append(f"{unreachable:,} unreachable")
    yield f"{story.title}: {', '.join(counts)}"
    for key, vertex in story.vertices.items():
        yield ""
        yield "  ".join(
            filter(None, (_name(key), vertex.title, *map("[{}]".format, story.marks(key))))
        )
        ways = _ways(vertex.links)
        for number, way in enumerate(ways, 1):
            yield f"  {'└─' if number == len(ways) else '├─'} {way}"


def _ways(links: Sequence[Link]) -> list[str]:
    """Write a line for each link. What follows a visit, in the same steps, shares its line."""
    ways: list[str] = []
    for before, link in zip([None, *links], links, strict=False):
        target = f"{'⇄' if link.is_a_visit else '→'} {_name(link.to)}"
        if before and before.is_a_visit and before.label == link.label:
            ways[-1] += f", then {target}"
        else:
            ways.append(f"{link.label} {target}".lstrip())
    return ways


def _name(key: Key) -> str:
    return " ".join(str(key).split())
