"""The panels for saving and loading."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Button, Input, OptionList, Static

from gravelight.core.errors import GravelightError
from gravelight.core.names import LONGEST_SLUG
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile
from gravelight.storage.saves import Saves
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry


class SavePanel(Panel[str]):
    heading = "Save"
    AUTO_FOCUS = "Input"

    def __init__(self, saves: Saves, playthrough: Playthrough) -> None:
        super().__init__()
        self.saves, self.playthrough = saves, playthrough
        self.warned_of: Path | None = None

    def contents(self) -> ComposeResult:
        yield Static("Name this save:", id="message")
        yield Input(self.playthrough.game.scene_title[:LONGEST_SLUG], max_length=LONGEST_SLUG)
        yield Button("Save", compact=True, variant="primary")

    def on_input_submitted(self) -> None:
        name, message = self.query_one(Input).value, self.query_one("#message", Static)
        try:
            slot = self.saves.slot(self.playthrough, name)
            if slot.exists() and slot != self.warned_of:
                self.warned_of = slot
                message.update("There is a save of that name. Save again to replace it.")
                return
            self.saves.save(self.playthrough, name)
        except GravelightError as error:
            message.update(Content(str(error)))
        else:
            self.close(name)

    def on_button_pressed(self) -> None:
        self.on_input_submitted()


class LoadPanel(Panel[SaveFile]):
    heading = "Load"
    AUTO_FOCUS = "Menu"

    def __init__(self, saves: Saves) -> None:
        super().__init__()
        self.found, self.unreadable = saves.listing()

    def contents(self) -> ComposeResult:
        yield Menu()

    def on_mount(self) -> None:
        entries = [entry("", save.label.name or "Autosave", save.summary) for save in self.found]
        entries += [
            entry("!", each.path.name, each.cause, disabled=True) for each in self.unreadable
        ]
        self.query_one(Menu).fill(entries or [entry("", "There are no saves yet.", disabled=True)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self.found[event.option_index])
