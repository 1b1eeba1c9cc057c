"""Short pieces set side by side, on as many lines as it takes to break as few as can be."""

from collections.abc import Iterable

from rich.console import Console
from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

_GAP = "  "
_CONSOLE = Console()  # wrapping asks for one, and prints nothing on it


def flowed(pieces: Iterable[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(_GAP) + piece.cell_len <= width:
            lines[-1] += Text(_GAP) + piece
        else:
            lines += piece.wrap(_CONSOLE, max(1, width))
    return lines


class Flow(Widget):
    def pieces(self) -> list[Text]:
        raise NotImplementedError

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(flowed(self.pieces(), width))

    def render(self) -> Text:
        return Text("\n").join(flowed(self.pieces(), self.size.width))
