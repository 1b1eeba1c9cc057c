"""The earlier prompts, to pick one to go back to."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import OptionList, Static

from gravelight.core.grammar import counted
from gravelight.play.history import EarlierPrompt
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry

_AT_A_TIME = 40  # a longer list is slow to lay out


class UndoPanel(Panel[int]):
    """Closes with the turn to go back to."""

    DEFAULT_CSS = """
    UndoPanel #advice { color: $secondary; margin-bottom: 1; }
    UndoPanel Vertical { height: 65vh; }
    """
    AUTO_FOCUS = "Menu"
    heading = "Go back"

    def __init__(
        self, earlier_prompts: Sequence[EarlierPrompt], turns_asked: Sequence[int]
    ) -> None:
        super().__init__()
        self.earlier_prompts = earlier_prompts
        self.numbers = {turn: number for number, turn in enumerate(turns_asked, 1)}
        self.leads_to: list[
            EarlierPrompt | int
        ] = []  # a number is where another stretch of the list starts

    def contents(self) -> ComposeResult:
        advice = "Pick an answer to take back, along with all that came after it."
        if lost := len(self.numbers) - len(self.earlier_prompts):
            advice += f"\nThe game's log is damaged, so the list lacks {counted(lost, 'answer')}."
        yield Static(advice if self.numbers else "Nothing has been answered yet.", id="advice")
        yield Vertical(Menu())

    def on_mount(self) -> None:
        self._list_from(0)

    def _list_from(self, start: int) -> None:
        end, width = start + _AT_A_TIME, len(str(len(self.numbers)))
        listed = self.earlier_prompts[start:end]
        self.leads_to = [*listed]
        entries = [
            entry(f"{self.numbers[each.turn]:{width}}", each.words, each.scene) for each in listed
        ]
        if start:
            self.leads_to.insert(0, start - _AT_A_TIME)
            entries.insert(0, entry(" " * width, "Later answers…"))
        if end < len(self.earlier_prompts):
            self.leads_to.append(end)
            entries.append(entry(" " * width, "Earlier answers…"))
        self.query_one(Menu).fill(entries, 1 if start else None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.query_one(Menu).options:
            chosen = self.leads_to[event.option_index]
            if isinstance(chosen, EarlierPrompt):
                self.close(chosen.turn)
            else:
                self._list_from(chosen)
