"""The map in the languages of Graphviz and Mermaid.

Vertices are numbered, so that no id is taken for a keyword, and the author's words are only ever
written inside an escaped label.
"""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from gravelight.authoring.graph.model import CHECK, FIGHT, Key, StoryMap


class _Look(NamedTuple):
    dot: str
    mermaid: str
    colour: str


_LOOKS = {
    "scene": _Look("box", "[{}]", "#f4f1ea"),
    CHECK: _Look("hexagon", "{{{{{}}}}}", "#fdeeb3"),
    FIGHT: _Look("octagon", "[/{}\\]", "#f8c9a0"),
    "victory": _Look("ellipse", "([{}])", "#bfe5c0"),
    "defeat": _Look("ellipse", "([{}])", "#f0b6b6"),
    "other": _Look("ellipse", "([{}])", "#cfdcf0"),
    "aside": _Look("note", "[[{}]]", "#ffffff"),
}
_WIDTH, _MOST_LINES = 28, 6


def _look(story: StoryMap, key: Key) -> str:
    vertex = story.vertices[key]
    hazard = next((each for each in (FIGHT, CHECK) if each in vertex.hazards), None)
    return vertex.ending or hazard or ("scene" if key.kind == "node" else "aside")


def _lines(*texts: str) -> list[str]:
    return [
        line
        for text in texts
        for line in wrap(text, _WIDTH, max_lines=_MOST_LINES, placeholder="…")
    ]


def _caption(story: StoryMap, key: Key) -> list[str]:
    marks = ", ".join(story.marks(key))
    return _lines(str(key), story.vertices[key].title, marks and f"[{marks}]")


def _names(story: StoryMap) -> dict[Key, str]:
    return {key: f"n{number}" for number, key in enumerate(story.vertices)}


def _for_dot(lines: list[str]) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'


def dot(story: StoryMap) -> Iterator[str]:
    names = _names(story)
    yield "digraph story {"
    yield f'  graph [label={_for_dot(_lines(story.title))}, labelloc=t, fontname="Helvetica"];'
    yield '  node [fontname="Helvetica", fontsize=11, style=filled];'
    yield '  edge [fontname="Helvetica", fontsize=9];'
    for key, name in names.items():
        look = _LOOKS[_look(story, key)]
        style = f'shape={look.dot}, fillcolor="{look.colour}"'
        style += ", penwidth=3" if key == story.start else ""
        style += ', style="filled,dashed"' if key in story.unreachable else ""
        yield f"  {name} [label={_for_dot(_caption(story, key))}, {style}];"
    for key, vertex in story.vertices.items():
        for link in vertex.links:
            label = _for_dot(_lines(link.label))
            style = ", style=dashed, color=firebrick" if link.setback else ""
            style += ", dir=both, arrowtail=odot" if link.is_a_visit else ""
            yield f"  {names[key]} -> {names[link.to]} [label={label}{style}];"
    yield "}"


def _for_mermaid(lines: list[str]) -> str:
    # Even in quotes a label is read for HTML, Markdown, icons and formulas.
    escaped = (re.sub(r"[^\w ,'?›…]|_", lambda mark: f"#{ord(mark[0])};", line) for line in lines)
    return '"' + ("<br>".join(escaped) or " ") + '"'


def mermaid(story: StoryMap) -> Iterator[str]:
    names = _names(story)
    yield "flowchart TD"
    for key, name in names.items():
        look = _look(story, key)
        yield f"  {name}{_LOOKS[look].mermaid.format(_for_mermaid(_caption(story, key)))}:::{look}"
        if key == story.start:
            yield f"  style {name} stroke-width:3px"
        if key in story.unreachable:
            yield f"  style {name} stroke-dasharray:4"
    for key, vertex in story.vertices.items():
        for link in vertex.links:
            label = f"|{_for_mermaid(_lines(link.label))}|" if link.label else ""
            arrow = ("<" if link.is_a_visit else "") + ("-.->" if link.setback else "-->")
            yield f"  {names[key]} {arrow}{label} {names[link.to]}"
    for look, each in _LOOKS.items():
        yield f"  classDef {look} fill:{each.colour},stroke:#333,color:#000"
