"""The system's table, with the last roll lit in it, or any earlier roll on the page."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.binding import Binding, BindingType

from gravelight.core.events import Check
from gravelight.engine.system import System
from gravelight.tui import palette
from gravelight.tui.screens.base import Leaf, LeafedPanel
from gravelight.tui.widgets.page import check_text
from gravelight.tui.widgets.tables import glossary, reference_grid


class TablePanel(LeafedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t", "dismiss", show=False)]

    def __init__(self, system: System, checks: Sequence[Check]) -> None:
        super().__init__(max(1, len(checks)), start=-1)
        self.system, self.checks = system, checks

    def leaf(self, index: int) -> Leaf:
        check = self.checks[index] if self.checks else None
        reference = self.system.reference(check)
        roll = check_text(check) if check else Text("Nothing has been rolled yet.", palette.QUIET)
        key = glossary(reference.key, reference.lit_codes, titled=False)
        place = f" · roll {index + 1} of {self.leaves}" * (self.leaves > 1)
        title = f"{reference.title} · {reference.key.title}{place}"
        return title, Group(roll, reference_grid(reference, cell_width=6), key)
