"""A floor of the map, at the largest scale that there is room for."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.widgets import Static

from gravelight.core.maps.atlas import Storey
from gravelight.core.maps.glyphs import Glyphs
from gravelight.core.maps.picture import Ink, Picture, Span, draw
from gravelight.tui import palette


def inked(span: Span) -> tuple[str, Style]:
    styles: dict[Ink, Style] = {
        "line": palette.QUIET,
        "name": palette.PROSE,
        "here": palette.LIT,
        "stair": palette.INK,
        "untaken": palette.TITLE,
    }
    return span[0], styles[span[1]]


class FloorView(ScrollableContainer, can_focus=False):
    DEFAULT_CSS = """
    FloorView { width: 100%; height: 1fr; align: center middle; }
    FloorView > Static { width: auto; height: auto; }
    """

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, storey: Storey, width: int, height: int, glyphs: Glyphs) -> Picture:
        picture = draw(storey, width - 1, height, glyphs)  # a column is kept for a scrollbar
        rows = (Text.assemble(*map(inked, row)) for row in picture.rows)
        self.query_one(Static).update(Text("\n", no_wrap=True).join(rows))
        x, y = picture.focus
        self.call_after_refresh(self.scroll_to, x - width // 2, y - height // 2, animate=False)
        return picture
