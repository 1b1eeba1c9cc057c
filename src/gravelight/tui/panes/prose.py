"""An author's paragraph as lines on the page: prose, verse or a drawing."""

from collections.abc import Iterator

from rich.style import Style
from rich.text import Text

from gravelight.core.events import Drawing, Paragraph, Verse
from gravelight.play.strips import CAPTION, strips
from gravelight.tui import palette
from gravelight.tui.panes.pane import wrapped

_HANG = "    "


def prose_lines(paragraph: Paragraph, style: Style, width: int, widest: int) -> Iterator[Text]:
    """Yield lines of at most `width` columns. A drawing may take up to `widest`."""
    if isinstance(paragraph, Drawing):
        yield from _in_strips(paragraph, style, widest)
        return
    text = Text.assemble((paragraph.text, style))
    for span in paragraph.emphasis:
        text.stylize(span.style, span.start, span.end)
    if not isinstance(paragraph, Verse):
        yield from wrapped(text, width)
        return
    for line in text.split("\n"):
        first, *rest = wrapped(line, width if line.cell_len <= width else width - len(_HANG))
        yield first
        yield from (Text(_HANG) + each for each in rest)


def _in_strips(drawing: Drawing, style: Style, width: int) -> Iterator[Text]:
    for number, rows in enumerate(strips(drawing.text, width)):
        if number:
            yield from wrapped(Text.assemble((CAPTION, palette.QUIET)), width)
        yield from (Text.assemble((row, style)) for row in rows)
