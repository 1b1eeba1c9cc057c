"""A fight's map and legend. A map too large for the room is cut to what is near the action."""

from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from gravelight.core.views import Board, Marker, Role, Tile
from gravelight.tui import palette
from gravelight.tui.widgets.flow import flowed

_BOLD = Style(bold=True)
_STYLES: dict[Role, Style] = {
    "floor": palette.FAINT,
    "wall": palette.FAINT,
    "feature": palette.KEY,
    "friend": palette.INK + _BOLD,
    "foe": palette.TONES["bad"] + _BOLD,
    "fallen": palette.QUIET + Style(strike=True),
    "active": palette.LIT,
}
_LEAST_ROWS = 7


class BoardView(Widget):
    board: Board | None = None

    def show(self, board: Board | None) -> None:
        self.set_class(board is None, "-empty")
        if board != self.board:
            self.board = board
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if self.board is None:
            return 0
        return len(self.board.tiles) + len(
            _figures(self.board, width) + _features(self.board, width)
        )

    def render(self) -> Text:
        board, (width, height) = self.board, self.size
        if board is None:
            return Text()
        figures = _figures(board, width)
        rows = min(len(board.tiles), max(_LEAST_ROWS, height - len(figures)))
        columns = min(len(board.tiles[0]), width // 2)
        left = _start(board.focus[0], columns, len(board.tiles[0]))
        top = _start(board.focus[1], rows, len(board.tiles))
        shown = (row[left : left + columns] for row in board.tiles[top : top + rows])
        lines = [Text().join(map(_square, row)) for row in shown]
        return Text("\n").join([*lines, *figures, *_features(board, width)][:height])


def _start(focus: int, shown: int, length: int) -> int:
    return max(0, min(length - shown, focus - shown // 2))


def _square(tile: Tile) -> Text:
    """Two cells wide, which is about as wide as a line is high."""
    if tile.role == "wall":
        return Text.assemble(("  " if tile.glyph == " " else "▒▒", _STYLES["wall"]))
    return Text.assemble((tile.glyph, _STYLES[tile.role]), "◂" if tile.role == "active" else " ")


def _entry(marker: Marker) -> Text:
    return Text.assemble(
        (marker.tile.glyph, _STYLES[marker.tile.role]),
        (f" {marker.name}", palette.QUIET if marker.tile.role == "feature" else palette.PROSE),
        (f" {marker.state}" * bool(marker.state), palette.QUIET),
    )


def _figures(board: Board, width: int) -> list[Text]:
    """The party's numbers are beside their gauges already."""
    return flowed((_entry(each) for each in board.figures if not each.tile.glyph.isdigit()), width)


def _features(board: Board, width: int) -> list[Text]:
    return flowed(map(_entry, board.features), width)
