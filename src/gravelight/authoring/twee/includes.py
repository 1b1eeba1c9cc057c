"""Reads a passage, with each passage or widget that it includes written out in its place."""

import re
from collections.abc import Iterator
from dataclasses import replace

from gravelight.authoring.twee.markup import Markup, verbatim
from gravelight.authoring.twee.parts import (
    SILENT,
    Assign,
    If,
    Include,
    Jump,
    Leftover,
    Link,
    Part,
    Widget,
    rewritten,
    runs_any,
    silenced,
    with_terms,
)
from gravelight.authoring.twee.passages import Passage, Spot
from gravelight.authoring.twee.sugarcube import SugarCube
from gravelight.authoring.twee.terms import Term, Unsupported, constant, variable

_DEEPEST = 40  # well within what the loader can read
_MOST_INCLUDES = 200  # in one passage; each can bring in more
_USUAL_PASSAGE = 5000  # characters; a longer one counts as several
_WIDGET = re.compile(r"""<<widget\s+["']?([\w-]+)["']?\s*>>(.*?)<</widget>>""", re.DOTALL)
_ARGUMENT = re.compile(r"[$_]args\.(\d{1,3})")


def widgets_in(passage: Passage) -> Iterator[Passage]:
    """Yield each widget as a passage, named like "<<greet>>"."""
    for found in _WIDGET.finditer(passage.text):
        line = passage.text_line + passage.text.count("\n", 0, found.start(2))
        yield replace(passage, name=f"<<{found[1]}>>", text=found[2], text_line=line)


def without_widgets(passage: Passage) -> Passage:
    text = re.sub(r"(?s)/\*.*?\*/|<!--.*?-->|<</?nobr>>|\\", "", _WIDGET.sub("", passage.text))
    return replace(passage, text=text.strip())


class Reader:
    def __init__(self, markup: type[Markup], passages: dict[str, Passage]) -> None:
        self.markup = markup
        self.passages = passages
        self.included: set[str] = set()
        self.allowance = 0

    def read(self, passage: Passage, here: Passage | None = None) -> list[Part]:
        self.allowance, included = _MOST_INCLUDES, set(self.included)
        try:
            parts = self.expanded(self.markup(passage, self.passages).read(), (passage.name,), 0)
        except (RecursionError, Unsupported):
            self.included = included
            return self.only_links(passage)
        return with_terms(parts, lambda term: _about(here or passage, term))

    def logic(self, surrounding: list[Passage], here: Passage) -> list[Part]:
        """Read headers or footers for one passage, keeping only what sets a variable or jumps."""

        def kept(part: Part) -> list[Part]:
            if isinstance(part, Widget):
                return part.then
            is_code = isinstance(part, Leftover) and part.why and "$" in part.spot.source
            return [part] if is_code or runs_any([part], Assign, Jump) else []

        return [e for each in surrounding for e in rewritten(self.read(each, here), kept)]

    def only_links(self, passage: Passage) -> list[Part]:
        plain = SugarCube(passage, self.passages)
        written = re.findall(r"\[\[[^\[\]\n<]{1,200}\]\]", passage.text)
        links = (plain.link(Spot(passage.file, passage.line, each), each) for each in written)
        return [
            Leftover(passage.whole, "this passage nests too deeply, so its links are locked"),
            verbatim(passage.name + "\n"),
            *(replace(each, locked=True) for each in links),
        ]

    def expanded(self, parts: list[Part], within: tuple[str, ...], depth: int) -> list[Part]:
        if depth > _DEEPEST:
            raise Unsupported
        result: list[Part] = []
        for part in parts:
            if isinstance(part, If):
                then = self.expanded(part.then, within, depth + 1)
                otherwise = self.expanded(part.otherwise, within, depth + 1)
                kept = replace(part, then=then, otherwise=otherwise)
                result += silenced(then) if part.test == SILENT else [kept]
            elif isinstance(part, Link):
                result.append(replace(part, body=self.expanded(part.body, within, depth + 1)))
            else:
                result += self.inside(part, within, depth) if isinstance(part, Include) else [part]
        return result

    def inside(self, part: Include, within: tuple[str, ...], depth: int) -> list[Part]:
        name = str(part.target.value)
        if part.target.op != "value" or name not in self.passages:
            return [Leftover(part.spot, "this is left out: it names no passage to show")]
        self.allowance -= 1 + len(self.passages[name].text) // _USUAL_PASSAGE
        if name in within or self.allowance < 0:
            return [Leftover(part.spot, "this is left out: the passages show each other too often")]
        self.included.add(name)
        parts = self.markup(self.passages[name], self.passages).read()
        if not name.startswith("<<"):
            return self.expanded(parts, (*within, name), depth + 1)
        # An argument is worked out once, before the widget changes anything.
        kept = {
            index: Assign(part.spot, f"_{name}{part.spot.line} {self.allowance} {index}", each)
            for index, each in enumerate(part.arguments)
            if each.op != "value"
        }
        values = [variable(kept[i].name) if i in kept else e for i, e in enumerate(part.arguments)]
        body = self.expanded(_given(parts, values), (*within, name), depth + 1)
        if kept:
            return [*kept.values(), *body]
        template = _given(parts, [Term("parameter", (e,), i) for i, e in enumerate(values, 1)])
        return [Widget(part.spot, constant(True), body, [], name[2:-2], part.arguments, template)]


def _about(passage: Passage, term: Term) -> Term:
    """Answer a question about the present passage."""
    if term == Term("call", value="passage"):
        return constant(passage.name)
    if term == Term("call", value="tags"):
        return Term("list", tuple(map(constant, passage.tags)))
    return term


def _given(parts: list[Part], values: list[Term]) -> list[Part]:
    """Put the values in place of a widget's `_args`."""

    def filled(term: Term) -> Term:
        if term.op == "length" and term.variables in ({"_args"}, {"$args"}):
            return constant(len(values))
        if term.op == "variable" and (found := _ARGUMENT.fullmatch(str(term.value))):
            return next(iter(values[int(found[1]) :]), constant(False))
        return term

    return with_terms(parts, filled)
