"""Searching the journal, as the player types."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from gravelight.play.journal import Journal, Mention, tally
from gravelight.tui import palette
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu

_AT_A_TIME = 20


class SearchPanel(Panel[Mention]):
    DEFAULT_CSS = """
    SearchPanel .panel { height: 100%; }
    SearchPanel #tally { color: $secondary; margin-bottom: 1; }
    """
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", "Next", priority=True),
        Binding("up", "move(-1)", "Previous", priority=True),
    ]
    heading = "Search the journal"

    def __init__(self, journal: Journal, sought: str = "") -> None:
        super().__init__()
        self.journal, self.sought = journal, sought
        self.found: list[Mention] = []

    def contents(self) -> ComposeResult:
        yield Input(self.sought, placeholder="Words to look for", compact=True)
        yield Static(id="tally")
        yield Vertical(Menu())

    def on_input_changed(self, event: Input.Changed) -> None:
        self.sought, self.found = event.value, self.journal.search(event.value)
        self.query_one("#tally", Static).update(tally(self.found) if self.sought.strip() else "")
        self.query_one(Menu).fill([self._entry(each) for each in self.found[:_AT_A_TIME]])

    def _entry(self, mention: Mention) -> Option:
        excerpt = Text.assemble((mention.excerpt(self.sought), palette.PROSE))
        excerpt.highlight_words(self.sought.split(), palette.LIT, case_sensitive=False)
        return Option(Text.assemble((mention.where, palette.INK), "\n", excerpt))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """Add more results as the end of the list is reached."""
        listed = event.option_list.option_count
        if event.option_index == listed - 1:
            event.option_list.add_options(map(self._entry, self.found[listed:][:_AT_A_TIME]))

    def action_move(self, step: int) -> None:
        menu = self.query_one(Menu)
        (menu.action_cursor_down if step > 0 else menu.action_cursor_up)()

    def on_input_submitted(self) -> None:
        self.query_one(Menu).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.query_one(Menu).options:
            self.close(self.found[event.option_index])
