"""The map, a floor at a time."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gravelight.core.maps.atlas import Atlas
from gravelight.core.maps.glyphs import UNICODE, Glyphs
from gravelight.core.maps.picture import legend
from gravelight.tui import palette
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.atlas import FloorView, inked

_FRAME = (4, 3)  # the columns and rows that the border, its padding and the footer take
_WIDEST, _TALLEST = 132, 42
_PAN = (12, 4)


class MapPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("m", "dismiss", "Close", show=False),
        Binding("pageup", "turn(1)", "Floor above", priority=True),
        Binding("pagedown", "turn(-1)", "Floor below", priority=True),
        Binding("up", "pan(0, -1)", "Look north", show=False, priority=True),
        Binding("down", "pan(0, 1)", "Look south", show=False, priority=True),
        Binding("left", "pan(-1, 0)", "Look west", show=False, priority=True),
        Binding("right", "pan(1, 0)", "Look east", show=False, priority=True),
        Binding("space", "read_on", "More", priority=True),
    ]
    heading = "Map"

    def __init__(self, atlas: Atlas, glyphs: Glyphs = UNICODE) -> None:
        super().__init__()
        self.atlas, self.glyphs, self.index = atlas, glyphs, atlas.present

    def contents(self) -> ComposeResult:
        if not self.atlas.storeys:
            yield Static("The places that you go to are drawn here.")
            return
        yield FloorView()
        with VerticalScroll(id="notes", can_focus=False):
            yield Static()

    def on_resize(self) -> None:
        if self.atlas.storeys:
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "read_on":
            return any(notes.max_scroll_y for notes in self.query("#notes"))
        return len(self.atlas.storeys) > {"turn": 1, "pan": 0}.get(action, -1)

    def action_turn(self, step: int) -> None:
        self.index = (self.index + step) % len(self.atlas.storeys)
        self._draw()

    def action_pan(self, east: int, south: int) -> None:
        """Scroll the map; where there is nothing to scroll, go from floor to floor."""
        view = self.query_one(FloorView)
        if view.max_scroll_x if east else view.max_scroll_y:
            view.scroll_relative(east * _PAN[0], south * _PAN[1], animate=False)
        elif len(self.atlas.storeys) > 1:
            self.action_turn(east - south)

    def action_read_on(self) -> None:
        notes = self.query_one("#notes")
        at_the_end = notes.scroll_y >= notes.max_scroll_y
        notes.scroll_to(y=0 if at_the_end else notes.scroll_y + notes.size.height, animate=False)

    def _draw(self) -> None:
        storeys, box = self.atlas.storeys, self.query_one(".panel")
        storey = storeys[self.index]
        width, height = min(_WIDEST, self.size.width), min(_TALLEST, self.size.height)
        box.styles.max_width, box.styles.height = width, height - 1
        width, height = width - _FRAME[0], height - _FRAME[1]
        lines = [
            Text.assemble(inked(mark), (f" {words}", palette.PROSE))
            for mark, words in legend(storey, self.glyphs)
        ]
        kept = min(self._rows(lines, width), max(2, height // 4))
        picture = self.query_one(FloorView).show(storey, width, height - kept, self.glyphs)
        lines += (Text(note, palette.QUIET) for note in picture.footnotes)
        notes = self.query_one("#notes")
        notes.styles.height = min(self._rows(lines, width), max(kept, height - len(picture.rows)))
        notes.query_one(Static).update(Text("\n").join(lines))
        notes.scroll_home(animate=False)
        box.border_title = Content(f"Map: {storey.name}" if storey.name else "Map")
        box.border_subtitle = f"{self.index + 1} of {len(storeys)}" if len(storeys) > 1 else ""
        self.call_after_refresh(self.refresh_bindings)

    def _rows(self, lines: list[Text], width: int) -> int:
        return sum(len(line.wrap(self.app.console, max(1, width))) for line in lines)
