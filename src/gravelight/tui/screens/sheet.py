"""The character sheets, one at a time."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType

from gravelight.core.views import Sheet
from gravelight.tui.screens.base import Leaf, LeafedPanel
from gravelight.tui.widgets.tables import character_sheet


class SheetPanel(LeafedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "dismiss", show=False)]

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        super().__init__(len(sheets))
        self.sheets = sheets

    def leaf(self, index: int) -> Leaf:
        return f"Character {index + 1} of {self.leaves}", character_sheet(self.sheets[index])
