"""A fight's map and legend. A map too large for the room is cut to what is near the action."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.style import Style
from rich.text import Text

from gravelight.core.maps.bearings import with_arrows
from gravelight.core.views import Board, Marker, Role, Tile
from gravelight.tui import palette
from gravelight.tui.panes.pane import Drawn
from gravelight.tui.panes.pieces import packed_into_lines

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


class BoardView(Drawn):
    board: Board | None = None

    def show(self, board: Board | None) -> None:
        if board != self.board:
            self.board, self.drawn_at = board, None

    def height_for(self, width: int) -> int:
        if self.board is None:
            return 0
        return len(self.board.tiles) + len(
            _figures(self.board, width) + _features(self.board, width)
        )

    def texts(self, width: int, height: int) -> list[Text]:
        board = self.board
        if board is None:
            return []
        figures = _figures(board, width)
        rows = min(len(board.tiles), height, max(_LEAST_ROWS, height - len(figures)))
        columns = min(len(board.tiles[0]), width // 2)
        left = _start(board.focus[0], columns, len(board.tiles[0]))
        top = _start(board.focus[1], rows, len(board.tiles))
        shown = with_arrows(board, range(left, left + columns), range(top, top + rows))
        lines = [_row(row) for row in shown]
        return [*lines, *figures, *_features(board, width)]


def _start(focus: int, shown: int, length: int) -> int:
    return max(0, min(length - shown, focus - shown // 2))


def _row(tiles: Sequence[Tile]) -> Text:
    """Draw a row. A run of like squares is one span, so that its colours are sent once."""
    runs = groupby(tiles, lambda tile: tile.role)
    return Text.assemble(*(part for role, run in runs for part in _squares(role, run)))


def _squares(role: Role, tiles: Iterable[Tile]) -> list[str | tuple[str, Style]]:
    """Draw squares two cells wide, which is about as wide as a line is high."""
    style, glyphs = _STYLES[role], [tile.glyph for tile in tiles]
    if role == "wall":
        return [("".join("  " if each == " " else "▒▒" for each in glyphs), style)]
    if role == "floor":
        return [("".join(f"{each} " for each in glyphs), style)]
    if role == "foe":  # one that is out of sight fills its second cell with an arrow
        return [("".join(each.ljust(2) for each in glyphs), style)]
    return [part for each in glyphs for part in ((each, style), "◂" if role == "active" else " ")]


def _entry(marker: Marker) -> Text:
    return Text.assemble(
        (marker.tile.glyph, _STYLES[marker.tile.role]),
        (f" {marker.name}", palette.QUIET if marker.tile.role == "feature" else palette.PROSE),
        (f" {marker.state}" if marker.state else "", palette.QUIET),
    )


def _figures(board: Board, width: int) -> list[Text]:
    """List the figures, except the party, whose numbers are beside their gauges."""
    return packed_into_lines(
        (_entry(each) for each in board.figures if not each.tile.glyph.isdigit()), width
    )


def _features(board: Board, width: int) -> list[Text]:
    return packed_into_lines(map(_entry, board.features), width)
