"""A list to choose from, by arrows or by mouse."""

from rich.table import Table
from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.tui import palette


def entry(key: str, label: str, detail: str = "", *, disabled: bool = False) -> Option:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=max(2, len(key)), no_wrap=True)
    row.add_column(overflow="fold")
    words = Text.assemble(
        (label, palette.QUIET if disabled else palette.PROSE),
        (f"  {detail}" * bool(detail), palette.QUIET if disabled else palette.INK),
    )
    row.add_row(Text.assemble((key, palette.KEY)), words)
    return Option(row, disabled=disabled)


class Menu(OptionList):
    def fill(self, entries: list[Option], highlighted: int | None = None) -> None:
        self.set_options(entries)
        first = next((index for index, each in enumerate(entries) if not each.disabled), None)
        self.highlighted = first if highlighted is None else highlighted
