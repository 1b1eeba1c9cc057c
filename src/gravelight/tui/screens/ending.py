"""The last page."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Footer, Static

from gravelight.core.narration import ENDING_TITLES
from gravelight.storage.rehearsal import Rehearsal
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.widgets.page import Page
from gravelight.tui.widgets.party import PartyStrip


class EndingScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("k", "bestiary", show=False, priority=True),  # the footer has no room for it
        Binding("p", "play_again", "Play again"),
    ]

    def compose(self) -> ComposeResult:
        kind = self.game.ending or "other"
        yield Static(Content(self.game.adventure.header.title), classes="bar")
        yield self.banner()
        with Vertical(classes="column"):
            yield Static(" ".join(ENDING_TITLES[kind].upper()), id="verdict", classes=f"-{kind}")
            yield Page()
            yield PartyStrip()
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(Page).show(self.playthrough.page)
        self.query_one(PartyStrip).show(self.game.statuses())

    def action_play_again(self) -> None:
        if isinstance(self.playthrough, Rehearsal):
            self.playthrough.go_back(self.playthrough.made)
            self.gravelight.play(self.playthrough)
        else:
            self.gravelight.choose_party(self.game.adventure)
