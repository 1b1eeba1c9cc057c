"""A widget that works out its own lines, which spares Textual converting and wrapping them."""

from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Lines(Widget):
    _drawn_for: object = None
    _strips: tuple[Strip, ...] = ()

    def lines(self, width: int, height: int) -> list[Text]:
        raise NotImplementedError

    def redraw(self, *, layout: bool = False) -> None:
        self._drawn_for = None
        self.refresh(layout=layout)

    def render_lines(self, crop: Region) -> list[Strip]:
        size, style, console = self.size, self.rich_style, self.app.console
        if (size, style) != self._drawn_for:
            self._drawn_for = size, style
            lines = (Strip(line.render(console, end="")) for line in self.lines(*size))
            self._strips = tuple(line.apply_style(style) for line in lines)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip([])
