"""The character sheets and the bestiary, a page at a time."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from gravelight.core.views import Sheet
from gravelight.tui.screens.base import PagedPanel, PanelPage
from gravelight.tui.tables import bestiary_page, character_sheet


class SheetPanel(PagedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "dismiss", "Close", show=False)]

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        super().__init__(len(sheets))
        self.sheets = sheets

    def leaf(self, index: int) -> PanelPage:
        return f"Character {index + 1} of {self.leaves}", character_sheet(self.sheets[index])


class BestiaryPanel(PagedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("k", "dismiss", "Close", show=False)]

    def __init__(self, pages: Sequence[Sheet]) -> None:
        super().__init__(len(pages) or 1)
        self.pages = pages

    def leaf(self, index: int) -> PanelPage:
        if not self.pages:
            return "Bestiary", Text("What you learn of the things that you meet is kept here.")
        return f"Bestiary, {index + 1} of {self.leaves}", bestiary_page(self.pages[index])
