"""What a story's map holds, however it is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

CHECK, FIGHT = "check", "fight"


class Key(NamedTuple):
    kind: str  # "node", "routine", "trigger", "item", "deck", or "rule" for `lost` and `refuge`
    id: str

    def __str__(self) -> str:
        if self.kind == "node":
            return self.id
        return f"({self.id})" if self.kind == "rule" else f"({self.kind} {self.id})"


class Link(NamedTuple):
    to: Key
    label: str
    setback: bool = False  # it follows from a fight that was not won
    is_a_visit: bool = False


@dataclass
class Vertex:
    title: str = ""
    ending: str | None = None
    hazards: set[str] = field(default_factory=set)  # CHECK and FIGHT
    links: list[Link] = field(default_factory=list)
    goes_back: bool = False
    wares: dict[str, list[str]] = field(default_factory=dict)  # items, under "buy" and "sell"


@dataclass(frozen=True)
class StoryMap:
    title: str
    start: Key
    vertices: Mapping[Key, Vertex]  # nearest the start first
    unreachable: frozenset[Key]

    def marks(self, key: Key) -> list[str]:
        vertex = self.vertices[key]
        return [
            *(["start"] if key == self.start else []),
            *sorted(vertex.hazards),
            *(f"{verb}: {', '.join(dict.fromkeys(ids))}" for verb, ids in vertex.wares.items()),
            *(["goes back"] if vertex.goes_back else []),
            *([f"ending: {vertex.ending}"] if vertex.ending else []),
            *(["unreachable"] if key in self.unreachable else []),
        ]
