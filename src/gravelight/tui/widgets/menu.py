"""A list to choose from, by arrows or by mouse."""

from rich.text import Text
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.tui import palette
from gravelight.tui.widgets.hanging import Hanging


def entry(key: str, label: str, detail: str = "", *, disabled: bool = False) -> Option:
    words = Text.assemble(
        (label, palette.QUIET if disabled else palette.PROSE),
        (f"  {detail}" * bool(detail), palette.QUIET if disabled else palette.INK),
    )
    return Option(Hanging(Text.assemble((key, palette.KEY)), words), disabled=disabled)


class Menu(OptionList):
    def fill(self, entries: list[Option], highlighted: int | None = None) -> None:
        self.set_options(entries)
        first = next((index for index, each in enumerate(entries) if not each.disabled), None)
        self.highlighted = first if highlighted is None else highlighted
