"""What is still open, with a hint for the asking."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from gravelight.core.grammar import counted
from gravelight.engine.leads import OpenLead, Passage
from gravelight.tui import palette
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu


class LeadsPanel(Panel[None]):
    """Only `h` gives a hint: Enter or a number, meant for the story, must not spoil anything."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n,enter,space", "dismiss", "Close", show=False, priority=True),
        Binding("h", "hint", "Hint"),
        *(
            Binding(str(number), f"point({number - 1})", f"Lead {number}", show=False)
            for number in range(1, 10)
        ),
        Binding("pagedown", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup", "turn(-1)", "Read back", show=False, priority=True),
    ]
    heading = "Leads"

    def __init__(
        self, leads: Sequence[OpenLead], hint: Callable[[str], Sequence[OpenLead]]
    ) -> None:
        """`hint` takes a lead's id, counts one more of its hints, and gives the leads anew."""
        super().__init__()
        self.leads, self.hint = leads, hint

    def contents(self) -> ComposeResult:
        yield Menu() if self.leads else Static("No lead is open.")

    def on_mount(self) -> None:
        if self.leads:
            self._fill(0)
            self.query_one(Menu).focus()

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action not in ("hint", "point", "turn"):
            return True
        if not self.leads:
            return False
        return action != "hint" or bool(self.leads[self._chosen].hints_left) or None

    def action_hint(self) -> None:
        chosen = self._chosen
        self.leads = self.hint(self.leads[chosen].id)
        self._fill(chosen)
        self.refresh_bindings()

    def action_point(self, index: int) -> None:
        if index < len(self.leads):
            self.query_one(Menu).highlighted = index

    def action_turn(self, pages: int) -> None:
        menu = self.query_one(Menu)
        menu.scroll_relative(y=pages * menu.size.height, animate=False)

    @property
    def _chosen(self) -> int:
        return next((menu.highlighted or 0 for menu in self.query(Menu)), 0)

    def _fill(self, chosen: int) -> None:
        last = len(self.leads)
        entries = [_entry(n, lead, n < last) for n, lead in enumerate(self.leads, 1)]
        self.query_one(Menu).fill(entries, chosen)


def _entry(number: int, lead: OpenLead, spaced: bool) -> Option:
    rows = Table.grid(padding=(0, 1))
    rows.add_column(width=2, no_wrap=True)
    rows.add_column(overflow="fold")
    rows.add_row(Text(str(number), palette.KEY), _words(lead.text, palette.PROSE))
    for index, hint in enumerate(lead.hints, 1):
        rows.add_row("", Text(f"Hint {index}: ", palette.QUIET) + _words(hint, palette.INK))
    if lead.hints_left:
        rows.add_row("", Text(f"{counted(lead.hints_left, 'hint')} left", palette.QUIET))
    if spaced:
        rows.add_row("", "")
    return Option(rows)


def _words(passage: Passage, style: Style) -> Text:
    paragraphs = [Text.assemble((each.text, style)) for each in passage]
    for text, paragraph in zip(paragraphs, passage, strict=True):
        for span in paragraph.emphasis:
            text.stylize(span.style, span.start, span.end)
    return Text("\n").join(paragraphs)
