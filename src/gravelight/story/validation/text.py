"""An author's text: paragraphs, *italic*, **bold** and {expressions}. The rest is literal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from gravelight.core.errors import StoryError
from gravelight.core.events import Emphasis, Paragraph
from gravelight.story.codes import Code, Invalid, code_of
from gravelight.story.sources.limits import LONGEST_TEXT
from gravelight.story.validation.expressions import Expression, compile_expression
from gravelight.story.vocabulary import Context

Styles = tuple[Literal["italic", "bold"], ...]

_MOST_FAULTS = 50  # of one text, which is then surely something else
_SLOT = "\0"  # stands for an expression while the markup is read; no file can hold one
_BRACES = re.compile(r"""\{\{|\}\}|\{((?:'[^']*+'|"[^"]*+"|[^{}'"]++){0,1000}+)\}|\{""")
_BLANK_LINE = re.compile(r"\n\s*\n")
_SPACES = re.compile(r"[ \t\n]+")
_MARKUP = re.compile(  # it gives up on a star after 100 more, or many stars would take hours
    r"(\*{1,3})(?=[^\s*])((?:[^*]++|\*\*[^*]++\*\*|\*[^*]++\*){1,100}?)(?<=\S)\1(?!\*)"
)
_STYLES: dict[int, Styles] = {1: ("italic",), 2: ("bold",), 3: ("bold", "italic")}


class TextFaults(ValueError):
    """Each fault of one text, with the piece of it that is at fault."""

    def __init__(self, faults: list[tuple[Code, str, range]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


@dataclass(frozen=True)
class _Piece:
    content: str | Expression
    styles: Styles


class Text:
    __slots__ = ("_fixed", "_paragraphs", "source")

    def __init__(self, source: str, paragraphs: tuple[tuple[_Piece, ...], ...] | None) -> None:
        """Keep a compiled text. Without `paragraphs`, the source has no markup or expressions."""
        self.source = source
        self._paragraphs = paragraphs
        self._fixed: tuple[Paragraph, ...] | None = None

    @property
    def varies(self) -> bool:
        if self._paragraphs is None:
            return False
        return any(type(each.content) is Expression for line in self._paragraphs for each in line)

    @property
    def reads(self) -> frozenset[str]:
        """The variables and built-ins that its expressions name."""
        if self._paragraphs is None:
            return frozenset()
        contents = (each.content for line in self._paragraphs for each in line)
        return frozenset().union(*(each.reads for each in contents if isinstance(each, Expression)))

    def paragraphs(self, scope: Any) -> tuple[Paragraph, ...]:
        if self._fixed is not None:
            return self._fixed
        if self._paragraphs is None:
            rendered: Iterator[Paragraph] = map(Paragraph, _lines(self.source))
        else:
            rendered = _render(self._paragraphs, scope)
        try:
            shown = tuple([paragraph for paragraph in rendered if paragraph.text])
        except StoryError as error:
            if not (scope and scope.at_rest):
                raise
            return (Paragraph(f"({error})"),)  # a title that fails must not stop a save
        self._fixed = None if self.varies else shown
        return shown

    def line(self, scope: Any) -> str:
        shown = self._fixed or self.paragraphs(scope)
        return shown[0].text if len(shown) == 1 else " ".join([each.text for each in shown])


def _lines(text: str) -> list[str]:
    if "\n" not in text and "\t" not in text and "  " not in text:
        return [text.strip()]
    return [_SPACES.sub(" ", block).strip() for block in _BLANK_LINE.split(text)]


def compile_text(source: str, context: Context, *, may_roll: bool = False) -> Text:
    if "{" not in source and "}" not in source and "*" not in source:
        return Text(source, None)
    expressions: list[Expression] = []
    faults: list[tuple[Code, str, range]] = []

    def slot(match: re.Match[str]) -> str:
        if match[0] in ("{{", "}}"):
            return match[0][0]
        if len(faults) >= _MOST_FAULTS:
            raise TextFaults(faults)
        try:
            if match[1] is None:
                raise Invalid("bad-expression", "this '{' is never closed; write '{{' for a brace")
            part = range(*match.span(1))
            expressions.append(compile_expression(source, context, may_roll=may_roll, part=part))
        except ValueError as error:
            faults.append((code_of(error), str(error), range(*match.span())))
        return _SLOT

    lines = _lines(_BRACES.sub(slot, source))
    if faults:
        raise TextFaults(faults)
    waiting = iter(expressions)
    return Text(source, tuple(tuple(_pieces(line, (), waiting)) for line in lines if line))


def _pieces(line: str, styles: Styles, expressions: Iterator[Expression]) -> Iterator[_Piece]:
    position = 0
    for match in _MARKUP.finditer(line):
        yield from _unmarked(line[position : match.start()], styles, expressions)
        yield from _pieces(match[2], styles + _STYLES[len(match[1])], expressions)
        position = match.end()
    yield from _unmarked(line[position:], styles, expressions)


def _unmarked(text: str, styles: Styles, expressions: Iterator[Expression]) -> Iterator[_Piece]:
    for index, literal in enumerate(text.split(_SLOT)):
        if index:
            yield _Piece(next(expressions), styles)
        if literal:
            yield _Piece(literal, styles)


def _render(paragraphs: tuple[tuple[_Piece, ...], ...], scope: Any) -> Iterator[Paragraph]:
    room = LONGEST_TEXT
    for pieces in paragraphs:
        text = ""
        emphasis: list[Emphasis] = []
        for piece in pieces:
            content = piece.content
            words = content if isinstance(content, str) else _shown(content, scope)
            if (room := room - len(words)) < 0:
                raise StoryError(f"a text has grown past {LONGEST_TEXT:,} characters")
            if text[-1:] in ("", " "):  # an expression that gives nothing leaves no gap
                words = words.lstrip(" ")
            for style in piece.styles:
                emphasis.append(Emphasis(len(text), len(text) + len(words), style))
            text += words
        if text.endswith(" "):  # before an expression that gave nothing
            end = len(text := text.rstrip(" "))
            emphasis = [Emphasis(min(e.start, end), min(e.end, end), e.style) for e in emphasis]
        yield Paragraph(text, tuple(emphasis))


def _shown(expression: Expression, scope: Any) -> str:
    value = expression.evaluate(scope)
    return str(value).lower() if isinstance(value, bool) else str(value)
