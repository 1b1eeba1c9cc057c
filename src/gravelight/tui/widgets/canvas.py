"""One widget that draws several panes.

Textual lays out, styles and paints each widget apart, often over several frames, and that took
most of a key's time. Here an answer costs one frame, of only the lines that it changed.
"""

from collections.abc import Iterable

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from gravelight.tui import palette
from gravelight.tui.panes.pane import Line, Pane, Surface, fitted

Placing = tuple[Pane, Region]
_LINES_A_NOTCH = 2


class Canvas(Surface):
    ALLOW_SELECT = False
    ground = palette.PAGE

    def __init__(self, pane: Pane, *, classes: str | None = None) -> None:
        """The pane fills it, unless a subclass has more to `place`."""
        super().__init__(classes=classes)
        self.pane, pane.canvas = pane, self
        self._placed: list[Placing] = []
        self._lines: list[Line] = []
        self._strips: list[Strip] = []
        self._drawn_at = Size()

    def place(self, area: Region) -> Iterable[Placing]:
        yield self.pane, area

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.pane.height_for(width)

    def redraw(self) -> None:
        if self.styles.is_auto_height and self.pane.height_for(self.size.width) != self.size.height:
            self.refresh(layout=True)
        if self.size and (changed := self._draw()):
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def _draw(self) -> list[int]:
        """Work out every line, and return which have changed."""
        width, height = size = self.size
        if size != self._drawn_at:
            self._drawn_at, self._lines, self._strips = size, [[]] * height, [Strip([])] * height
        whole = size.region
        placed = ((pane, region.intersection(whole)) for pane, region in self.place(whole))
        self._placed = sorted((each for each in placed if each[1].area), key=lambda each: each[1].x)
        lines: list[Line] = [[] for _ in range(height)]
        ends = [0] * height
        for pane, region in self._placed:
            pane.canvas = self
            for y, line in zip(region.line_range, pane.lines(*region.size), strict=False):
                lines[y] += Segment(" " * (region.x - ends[y])), *fitted(line, region.width)
                ends[y] = region.right
        changed = []
        for y, line in enumerate(lines):
            line.append(Segment(" " * (width - ends[y])))
            if line != self._lines[y]:
                inked = [Segment(text, self.ground + style) for text, style, _ in line if text]
                self._lines[y], self._strips[y] = line, Strip(inked, width)
                changed.append(y)
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size != self._drawn_at:
            self._draw()
        for pane, _ in self._placed:
            pane.painted()
        strips = self._strips[crop.y : crop.bottom]
        for line_filter in self.get_line_filters():
            strips = [strip.apply_filter(line_filter, self.styles.background) for strip in strips]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def _under(self, mouse: events.MouseEvent) -> Iterable[tuple[Pane, Offset]]:
        at = mouse.screen_offset - self.region.offset
        return [(pane, at - part.offset) for pane, part in self._placed if part.contains(*at)]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        under = dict(self._under(event))
        pointing = [pane.hover(under.get(pane)) for pane, _ in self._placed]
        is_a_link = "@click" in event.style.meta  # Textual runs its action
        self.styles.pointer = "pointer" if is_a_link or any(pointing) else "default"
        for pane, at in under.items() if event.button else ():
            pane.drag(at)
        self.redraw()

    def on_leave(self) -> None:
        for pane, _ in self._placed:
            pane.hover(None)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        for pane, at in self._under(event) if self.screen.is_active else ():
            pane.drag(at)
            pane.click(at)
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _LINES_A_NOTCH)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_LINES_A_NOTCH)

    def _wheel(self, event: events.MouseEvent, lines: int) -> None:
        if any(pane.scroll(lines) for pane, _ in self._under(event)):
            event.stop()
            self.redraw()


class BarCanvas(Canvas):
    """A line across the top or the foot of the screen."""

    ground = palette.BAR
