"""An author's text: paragraphs, *italic*, **bold**, and values and tags in {braces}."""

from typing import Any

from gravelight.core.errors import StoryError
from gravelight.core.events import Drawing, Paragraph
from gravelight.core.spacing import single_spaced
from gravelight.story.validation.text_parser import Parser, blocks_of
from gravelight.story.validation.text_parser import TextFaults as TextFaults
from gravelight.story.validation.text_parts import Pieces, filled_in, run_together
from gravelight.story.vocabulary import Context


class Text:
    """A compiled text. Filling it in during play counts as showing it: see `Run.count_showing`."""

    __slots__ = ("_fixed", "_pieces", "reads", "source", "varies")

    def __init__(
        self,
        source: str,
        pieces: Pieces | None,
        reads: frozenset[str] = frozenset(),
        varies: bool = False,
    ) -> None:
        """Keep a compiled text. Without `pieces`, the source has no markup or braces."""
        self.source = source
        self.reads = reads  # the variables and built-ins that it names, in any branch
        self.varies = varies
        self._pieces = pieces
        self._fixed: tuple[Paragraph, ...] | None = None

    def paragraphs(self, scope: Any) -> tuple[Paragraph, ...]:
        if self._fixed is not None:
            return self._fixed
        try:
            if self._pieces is None:
                shown = tuple([run_together(each) for each in blocks_of(self.source) if each])
            else:
                shown = filled_in(self._pieces, scope)
        except StoryError as error:
            if not (scope and scope.at_rest):
                raise
            return (Paragraph(f"({error})"),)  # a title that fails must not stop a save
        self._fixed = None if self.varies else shown
        return shown

    def line(self, scope: Any) -> str:
        shown = self._fixed or self.paragraphs(scope)
        if len(shown) == 1 and type(shown[0]) is Paragraph:
            return shown[0].text
        return " ".join(map(on_one_line, shown))

    def fixed_words(self) -> str:
        """Return it on one line, for a label in a tool, with "…" for whatever depends on the game.

        A sequence or a cycle gives its first wording.
        """
        return self.line(None)


def on_one_line(paragraph: Paragraph) -> str:
    """Return a paragraph's words for a place that has no room for verse or a drawing."""
    if type(paragraph) is Paragraph:
        return paragraph.text
    description = paragraph.description if isinstance(paragraph, Drawing) else ""
    return description or single_spaced(paragraph.text).strip()


def compile_text(source: str, context: Context, *, may_roll: bool = False) -> Text:
    """Compile a text. Raises TextFaults."""
    if "{" not in source and "}" not in source and "*" not in source:
        return Text(source, None)
    parser = Parser(source, context, may_roll)
    pieces = parser.parse()
    return Text(source, pieces, frozenset(parser.reads), parser.varies)
