"""What an author's text is compiled to, and how that is filled in to make paragraphs."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple
from zlib import crc32

from gravelight.core.dice import Dice
from gravelight.core.errors import StoryError
from gravelight.core.events import Drawing, Emphasis, Paragraph, Verse
from gravelight.core.spacing import between_unspaced, may_be_unspaced
from gravelight.story.sources.limits import LONGEST_TEXT
from gravelight.story.validation.expressions import Expression

Styles = tuple[Literal["italic", "bold"], ...]

# A single line end of the source, until it is known what stands on each side. No file can hold
# this character, and Python takes it for a space.
LINE_END = "\x1f"
GAPS = f" {LINE_END}"
_NEEDLESS_LINE_END = between_unspaced(LINE_END)
_UNKNOWN = "…"


class Piece(NamedTuple):
    content: "Content"
    styles: Styles = ()


Pieces = tuple[Piece, ...]


@dataclass(frozen=True)
class Conditional:
    branches: tuple[tuple[Expression | None, Pieces], ...]  # `else` has no condition

    def pick(self, scope: Any) -> Pieces:
        for condition, pieces in self.branches:
            if condition is None or condition.evaluate(scope):
                return pieces
        return ()


@dataclass(frozen=True)
class Variation:
    """A sequence, cycle or shuffle. The state counts its showings under `key`."""

    order: str
    wordings: tuple[Pieces, ...]
    key: str

    def pick(self, scope: Any) -> Pieces:
        earlier, count = scope.count_showing(self.key), len(self.wordings)
        if self.order == "sequence":
            return self.wordings[min(earlier, count - 1)]
        lap, place = divmod(earlier, count)
        if self.order == "cycle":
            return self.wordings[place]
        return self.wordings[self._without_a_repeat(scope.dice.seed, lap)[place]]

    def _without_a_repeat(self, seed: int, lap: int) -> list[int]:
        """Return the order for one lap, which does not begin as the lap before it ended."""
        if lap == 0 or len(self.wordings) == 2:  # two can only take turns
            return self._shuffled(seed, 0)
        order = self._shuffled(seed, lap)
        if order[0] == self._shuffled(seed, lap - 1)[-1]:
            order[:2] = order[1], order[0]
        return order

    def _shuffled(self, seed: int, lap: int) -> list[int]:
        # Each has its own stretch of flavour, so that a count is all that a save needs to hold.
        count = len(self.wordings)
        dice = Dice(seed, flavoured=(crc32(self.key.encode()) << 32) + lap * count)
        order: list[int] = []
        for index in range(count):
            place, dice = dice.flavour(index + 1)
            order.insert(place, index)
        return order


@dataclass(frozen=True)
class Stanzas:
    pieces: Pieces


Content = str | Expression | Conditional | Variation | Stanzas | Drawing | None
NEW_PARAGRAPH = Piece(None)


def filled_in(pieces: Pieces, scope: Any) -> tuple[Paragraph, ...]:
    """Return the paragraphs that are not empty. With no scope, what needs one is left as "…"."""
    writer = _Writer(scope)
    writer.write(pieces, ())
    writer.end_paragraph()
    return tuple(writer.paragraphs)


class _Writer:
    def __init__(self, scope: Any) -> None:
        self.scope = scope
        self.paragraphs: list[Paragraph] = []
        self.text = ""
        self.emphasis: list[Emphasis] = []
        self.in_verse = False
        self.room = LONGEST_TEXT

    def write(self, pieces: Pieces, around: Styles) -> None:
        for content, own in pieces:
            styles = tuple(dict.fromkeys(around + own)) if around else own
            if isinstance(content, str):
                self.add(content, styles)
            elif isinstance(content, Expression):
                self.add(_shown(content.evaluate(self.scope)) if self.scope else _UNKNOWN, styles)
            elif isinstance(content, Conditional | Variation):
                self.write(content.pick(self.scope) if self.scope else _at_first(content), styles)
            else:
                self.end_paragraph()
                if isinstance(content, Drawing):
                    self.paragraphs.append(content)
                elif isinstance(content, Stanzas):
                    self.in_verse = True
                    self.write((*content.pieces, NEW_PARAGRAPH), styles)
                    self.in_verse = False

    def add(self, words: str, styles: Styles) -> None:
        text = self.text
        self.room -= len(words)
        if self.room < 0:
            raise StoryError(f"a text has grown past {LONGEST_TEXT:,} characters")
        if text[-1:] in GAPS:  # what gives nothing leaves no gap
            if text and words.startswith(LINE_END):
                text = text[:-1] + LINE_END
            words = words.lstrip(GAPS)
        for style in styles:
            self.emphasis.append(Emphasis(len(text), len(text) + len(words), style))
        self.text = text + words

    def end_paragraph(self) -> None:
        text, emphasis = self.text, self.emphasis
        self.text, self.emphasis = "", []
        if not text:
            return
        if text[-1] in GAPS:  # before something that gave nothing
            end = len(text := text.rstrip(GAPS))
            emphasis = [Emphasis(min(e.start, end), min(e.end, end), e.style) for e in emphasis]
        if self.in_verse:
            self.paragraphs.append(Verse(text.replace(LINE_END, "\n"), tuple(emphasis)))
        else:
            self.paragraphs.append(run_together(text, tuple(emphasis)))


def run_together(text: str, emphasis: tuple[Emphasis, ...] = ()) -> Paragraph:
    """Join a paragraph's lines: with a space, except in Chinese and Japanese."""
    if LINE_END in text and may_be_unspaced(text):
        cuts = [found.start() for found in re.finditer(_NEEDLESS_LINE_END, text)]
        text = re.sub(_NEEDLESS_LINE_END, "", text)
        emphasis = tuple(
            Emphasis(
                e.start - bisect_left(cuts, e.start), e.end - bisect_left(cuts, e.end), e.style
            )
            for e in emphasis
        )
    return Paragraph(text.replace(LINE_END, " "), emphasis)


def _at_first(content: Conditional | Variation) -> Pieces:
    """Return what every player sees the first time, if that is known."""
    if isinstance(content, Variation) and content.order != "shuffle":
        return content.wordings[0]
    return (Piece(_UNKNOWN),)


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
