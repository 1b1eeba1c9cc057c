"""The command palette."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from gravelight.tui.commands import Command
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry


class CommandPanel(Panel[Command]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move('cursor_down')", "Next", priority=True),
        Binding("up", "move('cursor_up')", "Previous", priority=True),
        Binding("pagedown", "move('page_down')", "Page down", show=False, priority=True),
        Binding("pageup", "move('page_up')", "Page up", show=False, priority=True),
    ]
    AUTO_FOCUS = "Input"
    heading = "Commands"

    def __init__(self, commands: Sequence[Command]) -> None:
        super().__init__()
        self.commands = self.shown = commands

    def contents(self) -> ComposeResult:
        yield Input(placeholder="Type a few letters, then Enter")
        menu = Menu(id="found")
        menu.can_focus = False
        yield menu

    def on_mount(self) -> None:
        self._list("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._list(event.value.casefold().strip())

    def _list(self, typed: str) -> None:
        def distance(command: Command) -> tuple[bool, bool]:
            name = command.name.casefold()
            return name != typed, not name.startswith(typed)

        def matches(command: Command) -> bool:
            return all(
                word in f"{command.name} {command.detail}".casefold() for word in typed.split()
            )

        self.shown = sorted(filter(matches, self.commands), key=distance)
        entries = [entry(f"{each.key:<6}", each.name, each.detail) for each in self.shown]
        self.query_one(Menu).fill(entries or [entry("", "Nothing has that name.", disabled=True)])

    async def action_move(self, action: str) -> None:
        await self.query_one(Menu).run_action(action)

    def on_input_submitted(self) -> None:
        self.query_one(Menu).action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option in self.query_one(Menu).options:  # the list may have changed since
            self.close(self.shown[event.option_index])
