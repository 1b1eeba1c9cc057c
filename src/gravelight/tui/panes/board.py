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
_MARGIN = 2  # squares


class BoardView(Drawn):
    board: Board | None = None
    _plainly = False
    _left: int | None = None  # the first column in sight, when it was last drawn

    def show(self, board: Board | None, *, plainly: bool = False) -> None:
        if (board, plainly) != (self.board, self._plainly):
            self.board, self._plainly, self.drawn_at = board, plainly, None
            self._left = self._left if board else None

    def height_for(self, width: int) -> int:
        if self.board is None:
            return 0
        return len(self.board.tiles) + len(
            _figures(self.board, width, self._plainly) + _features(self.board, width)
        )

    def texts(self, width: int, height: int) -> list[Text]:
        board = self.board
        if board is None:
            return []
        figures = _figures(board, width, self._plainly)
        rows = min(len(board.tiles), height, max(_LEAST_ROWS, height - len(figures)))
        columns = min(len(board.tiles[0]), width // 2)
        left = self._left = _start(board.focus[0], columns, len(board.tiles[0]), self._left)
        top = _start(board.focus[1], rows, len(board.tiles))
        shown = with_arrows(board, range(left, left + columns), range(top, top + rows))
        lines = [_row(row) for row in shown]
        return [*lines, *figures, *_features(board, width)]


def _start(focus: int, shown: int, length: int, was: int | None = None) -> int:
    """Centre the focus, unless it is still well in sight from where the map `was`."""
    stays = was is not None and was + _MARGIN <= focus < was + shown - _MARGIN
    return max(0, min(length - shown, was if stays and was is not None else focus - shown // 2))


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


def _entry(marker: Marker, plainly: bool = False) -> Text:
    state = (marker.plainly if plainly else "") or marker.state
    return Text.assemble(
        (marker.tile.glyph, _STYLES[marker.tile.role]),
        (f" {marker.name}", palette.QUIET if marker.tile.role == "feature" else palette.PROSE),
        (f" {state}" if state else "", palette.QUIET),
    )


def _figures(board: Board, width: int, plainly: bool) -> list[Text]:
    """List the figures. The party's numbers are beside their gauges, so they need more to say."""
    listed = (e for e in board.figures if not e.tile.glyph.isdigit() or (plainly and e.plainly))
    return packed_into_lines((_entry(each, plainly) for each in listed), width)


def _features(board: Board, width: int) -> list[Text]:
    return packed_into_lines(map(_entry, board.features), width)
