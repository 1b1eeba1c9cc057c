"""Saving under a name."""

from pathlib import Path

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Button, Input, Static

from gravelight.core.errors import GravelightError
from gravelight.core.prompts import LONGEST_ANSWER
from gravelight.play.named_saves import replacement_warning
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.tui.screens.base import Panel


class SavePanel(Panel[str]):
    heading = "Save"
    AUTO_FOCUS = "Input"

    def __init__(self, saves: Saves, playthrough: Playthrough) -> None:
        super().__init__()
        self.saves, self.playthrough = saves, playthrough
        self.warned_of: Path | None = None

    def contents(self) -> ComposeResult:
        yield Static("Name this save:", id="message")
        yield Input(self.playthrough.game.scene_title[:LONGEST_ANSWER], max_length=LONGEST_ANSWER)
        yield Button("Save", compact=True, variant="primary")

    def on_input_submitted(self) -> None:
        name, message = self.query_one(Input).value, self.query_one("#message", Static)
        try:
            old = self.saves.named.existing(self.playthrough, name)
            if old and old != self.warned_of:
                self.warned_of = old
                message.update(Content(f"{replacement_warning(old)} Save again to replace it."))
                return
            self.saves.save(self.playthrough, name)
        except GravelightError as error:
            message.update(Content(str(error)))
        else:
            self.close(name)

    def on_button_pressed(self) -> None:
        self.on_input_submitted()
