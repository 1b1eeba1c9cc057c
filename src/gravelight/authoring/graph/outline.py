"""Draws the map as text, one level deep: stories loop, and a long one would run off the page."""

from collections.abc import Iterator

from gravelight.authoring.graph.model import Key, StoryMap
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
        for number, link in enumerate(vertex.links, 1):
            corner = "└─" if number == len(vertex.links) else "├─"
            arrow = "⇄" if link.is_a_visit else "→"
            yield " ".join(filter(None, (f"  {corner}", link.label, arrow, _name(link.to))))


def _name(key: Key) -> str:
    return " ".join(str(key).split())
