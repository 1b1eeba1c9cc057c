"""A list to choose from, by arrows or by mouse."""

from typing import Literal

from rich.text import Text
from textual import events
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.tui import palette
from gravelight.tui.panes.hanging import Hanging

_A_REST = 0.3  # seconds on one entry, which is longer than it takes to pass over it
_RIGHT_BUTTON = 3


def entry(key: str, label: str, detail: str = "", *, disabled: bool = False) -> Option:
    return Option(Hanging.entry(key, label, detail, dim=disabled), disabled=disabled)


def heading(text: str) -> Option:
    return Option(Text(text, palette.TITLE), disabled=True)


class Menu(OptionList):
    """The highlight follows the mouse, so pointing at an entry shows it without choosing it."""

    _pointed_at: int | None = None
    _pointed_since = 0.0
    _rested_on: int | None = None

    def fill(self, entries: list[Option], highlighted: int | None = None) -> None:
        self.set_options(entries)
        self._rested_on = None
        first = next((index for index, each in enumerate(entries) if not each.disabled), None)
        self.highlighted = first if highlighted is None else highlighted

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := self._open_entry_under(event)) is not None:
            self._point_at(index, event.time)

    def _open_entry_under(self, mouse: events.MouseEvent) -> int | None:
        index: int = mouse.style.meta.get("option", self.option_count)
        return index if index < self.option_count and not self.options[index].disabled else None

    def on_leave(self, event: events.Leave) -> None:
        """Go back to the entry that was meant, if others were crossed on the way to a button."""
        is_led_by_the_mouse = self.highlighted == self._pointed_at
        self._point_at(None, event.time)
        if is_led_by_the_mouse and self._rested_on is not None:
            self.highlighted = self._rested_on
        self._rested_on = None

    def _point_at(self, index: int | None, time: float) -> None:
        if index != self._pointed_at:
            if time - self._pointed_since >= _A_REST:
                self._rested_on = self._pointed_at
            self._pointed_at, self._pointed_since = index, time
            self.highlighted = self.highlighted if index is None else index

    def on_click(self, event: events.Click) -> None:
        """Only point with the right button, for a terminal that does not report the mouse's way."""
        self._point_at(self._open_entry_under(event), event.time)
        self._pointed_since -= _A_REST  # a click is as good as a rest
        if event.button == _RIGHT_BUTTON:
            event.prevent_default()

    def _move_page(self, direction: Literal[-1, 1]) -> None:
        """Move by a page. Textual's own fails on a list that has no room to be drawn."""
        if (self.highlighted or 0) in self._index_to_line and self._lines:
            super()._move_page(direction)
