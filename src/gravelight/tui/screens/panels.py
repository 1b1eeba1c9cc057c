"""Small panels: bad news and single questions."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry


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
        Binding("escape,n", "dismiss", "No"),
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

    def __init__(self, heading: str, question: str, value: str = "") -> None:
        super().__init__()
        self.heading, self.question, self.value = heading, question, value

    def contents(self) -> ComposeResult:
        yield Static(Content(self.question))
        yield Input(self.value)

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
