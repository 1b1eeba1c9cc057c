"""A list to choose from, by arrows or by mouse."""

from typing import Literal

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.tui import palette
from gravelight.tui.panes.hanging import Hanging


def entry(key: str, label: str, detail: str = "", *, disabled: bool = False) -> Option:
    return Option(Hanging.entry(key, label, detail, dim=disabled), disabled=disabled)


def heading(text: str) -> Option:
    return Option(Text(text, palette.TITLE), disabled=True)


class Menu(OptionList):
    def fill(self, entries: list[Option], highlighted: int | None = None) -> None:
        self.set_options(entries)
        first = next((index for index, each in enumerate(entries) if not each.disabled), None)
        self.highlighted = first if highlighted is None else highlighted

    def _move_page(self, direction: Literal[-1, 1]) -> None:
        """Move by a page. Textual's own fails on a list that has no room to be drawn."""
        if (self.highlighted or 0) in self._index_to_line and self._lines:
            super()._move_page(direction)
