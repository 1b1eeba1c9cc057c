"""Short pieces set side by side, on as many lines as it takes to break as few as can be."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rich.style import Style
from rich.text import Text
from textual.geometry import Offset

from gravelight.tui.panes.pane import Line, Pane, rendered, wrapped

_GAP = "  "


def packed_into_lines(pieces: Iterable[Text], width: int) -> list[Text]:
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(_GAP) + piece.cell_len <= width:
            lines[-1].append(_GAP).append_text(piece)
        else:
            lines += wrapped(piece, width)
    return lines


class Pieces(Pane):
    def __init__(self, pieces: Iterable[Text] = ()) -> None:
        self.set(pieces)

    def set(self, pieces: Iterable[Text]) -> None:
        self._pieces, self._width = list(pieces), -1
        self._lines: list[Line] = []

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if width != self._width:
            self._width, self._lines = width, rendered(packed_into_lines(self._pieces, width))
        return self._lines

    def height_for(self, width: int) -> int:
        return len(self.lines(width, 0))


class Buttons(Pieces):
    """Each piece does something when it is clicked."""

    def offer(self, buttons: Iterable[tuple[Text, Callable[[], object]]]) -> None:
        self._buttons = list(buttons)
        for index, (piece, _) in enumerate(self._buttons):
            piece.stylize(_numbered(index))
        self.set(piece for piece, _ in self._buttons)

    def index_at(self, at: Offset | None) -> int | None:
        if at is None or at.y >= len(self._lines):
            return None
        left = 0
        for segment in self._lines[at.y]:
            left += segment.cell_length
            if left > at.x:
                return segment.style.meta.get("button") if segment.style else None
        return None

    def hover(self, at: Offset | None) -> bool:
        return self.index_at(at) is not None

    def click(self, at: Offset) -> None:
        if (index := self.index_at(at)) is not None:
            self._buttons[index][1]()


@cache
def _numbered(index: int) -> Style:
    return Style(meta={"button": index})
