"""A pane with more lines than room."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Offset, clamp

from gravelight.tui import palette
from gravelight.tui.panes.pane import Line, Pane, fitted

_THUMB, _TRACK = Segment("▐", palette.FAINT), Segment(" ")


class Scrolling(Pane):
    top = 0  # the first line in sight
    length = 0  # of all that there is
    room = 0
    _bar_at = Offset(-1, 0)

    @property
    def has_more(self) -> bool:
        return self.length > self.top + self.room

    def scroll(self, lines: int) -> bool:
        before, self.top = self.top, clamp(self.top + lines, 0, max(0, self.length - self.room))
        return self.top != before

    def drag(self, at: Offset) -> None:
        if at.x == self._bar_at.x and self.room > 1:
            share = (at.y - self._bar_at.y) / (self.room - 1)
            self.scroll(round(share * (self.length - self.room)) - self.top)

    def with_bar(self, lines: Sequence[Line], width: int, inset: Offset) -> list[Line]:
        """Add the scroll bar to the lines in sight, which will be drawn at `inset`."""
        self._bar_at, hidden = inset + Offset(width - 1, 0), self.length - self.room
        size = max(1, self.room**2 // self.length) if hidden > 0 else 0
        first = round((self.room - size) * self.top / max(1, hidden))
        return [
            [*fitted(line, width - 1), _THUMB if first <= y < first + size else _TRACK]
            for y, line in enumerate((*lines, *[[]] * (self.room - len(lines))))
        ]
