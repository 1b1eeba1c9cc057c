"""Small panels: help, bad news, and single questions."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from gravelight.core.views import Section
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry
from gravelight.tui.widgets.tables import glossary

_KEYS = Section(
    "Keys (the mouse works too)",
    (
        ("1-9, 0", "Choose. Or use ↑ ↓ and Enter. In a fight, letters give more orders."),
        ("Space, PgUp", "Read on, and back."),
        ("c, t, j, k", "Sheets; the table, with the last roll; journal; bestiary."),
        ("s, l", "Save under a name; load. Every answer is autosaved."),
        ("w", "Write this game as a flow, to send with a bug report."),
        ("q, Ctrl+Q", "Back to the library; leave at once."),
    ),
)


class HelpPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "dismiss", "Close", show=False)
    ]
    heading = "Help"

    def __init__(self, *sections: Section) -> None:
        super().__init__()
        self.sections = (_KEYS, *sections)

    def contents(self) -> ComposeResult:
        for section in self.sections:
            yield Static(glossary(section), classes="section")


class ErrorPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "dismiss", "Close", show=False)]

    def __init__(self, heading: str, error: Exception, advice: str = "") -> None:
        super().__init__()
        self.heading, self.message = heading, f"{error}\n\n{advice}".rstrip()

    def contents(self) -> ComposeResult:
        yield Static(Content(self.message))


class ConfirmPanel(Panel[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree", "Yes"),
        Binding("n", "dismiss", "No"),
    ]
    AUTO_FOCUS = ""  # so that an Enter pressed ahead agrees to nothing

    def __init__(self, heading: str, message: str) -> None:
        super().__init__()
        self.heading, self.message = heading, message

    def contents(self) -> ComposeResult:
        yield Static(Content(self.message), classes="section")
        yield Button("Yes (y)", compact=True, variant="primary", action="screen.agree")

    def action_agree(self) -> None:
        self.close(True)


class LinePanel(Panel[str]):
    AUTO_FOCUS = "Input"

    def __init__(self, heading: str, question: str) -> None:
        super().__init__()
        self.heading, self.question = heading, question

    def contents(self) -> ComposeResult:
        yield Static(Content(self.question))
        yield Input()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.close(event.value.strip())


class ChoicePanel(Panel[int]):
    AUTO_FOCUS = "Menu"

    def __init__(self, heading: str, labels: Sequence[str]) -> None:
        super().__init__()
        self.heading, self.labels = heading, labels

    def contents(self) -> ComposeResult:
        yield Menu(*(entry("", label) for label in self.labels))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)
