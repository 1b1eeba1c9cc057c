"""The last page."""

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gravelight.core.errors import GravelightError
from gravelight.core.narration import ENDING_TITLES
from gravelight.core.prompts import Option
from gravelight.play import banking
from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Preview
from gravelight.storage.roster import ChangedMeanwhile
from gravelight.tui.panes.party import PartyStrip
from gravelight.tui.panes.prompt import Letters
from gravelight.tui.panes.story_page import RollPage
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.panels import ConfirmPanel
from gravelight.tui.widgets.canvas import Canvas
from gravelight.tui.widgets.key_bar import KeyBar

# No order in a fight has these keys, so one that is pressed too often does no harm here.
_BANK = Option("bank", "Go home, and bank this ending", key="h")
_RETRY = Option("retry", "Go again, with the party as it came", key="g")
_RETRY_FOR_NOTHING = Option("retry", "Go again, though this case is banked", key="g")
# It opens with every answer sealed.
_DEBRIEF = Option("debrief", "Debrief: how it could have been known", key="d")


class EndingScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play_again", "Play again"),
        Binding("n", "leads", "Leads", show=False, priority=True),  # none is open by now
        Binding("m", "map", "Map", show=False, priority=True),  # to leave room for Play again
        Binding("t", "table", "Table", show=False, priority=True),  # to leave room for the above
        Binding(_DEBRIEF.key, "debrief", "The debrief", show=False),
        Binding(_BANK.key, "bank", "Bank this ending", show=False),
        Binding(_RETRY.key, "retry", "Try the case again", show=False),
    ]

    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__(playthrough)
        self.page, self.party = RollPage(self.open_rolls), PartyStrip()
        self.letters = Letters(lambda option: self.call_later(self.run_action, option.id))
        self.party.show(self.game.statuses(), self.game.readouts())

    def compose(self) -> ComposeResult:
        kind = self.game.ending or "other"
        yield Static(Content(self.game.adventure.header.title), classes="bar")
        yield self.banner()
        with Vertical(classes="column"):
            yield Static(" ".join(ENDING_TITLES[kind].upper()), id="verdict", classes=f"-{kind}")
            yield Canvas(self.page)
            yield Canvas(self.party, classes="strip")
            yield Canvas(self.letters, classes="strip")
        yield KeyBar()

    def on_mount(self) -> None:
        if not isinstance(self.playthrough, Preview):
            self._offer()

    def _offer(self) -> None:
        banked = False
        with suppress(GravelightError):  # banking will say what is wrong
            banked = banking.is_banked(self.gravelight.saves.roster, self.playthrough)
        offered = (_RETRY_FOR_NOTHING,) if banked else (_BANK, _RETRY)
        self.letters.show(each for each in (*offered, _DEBRIEF) if self.check_action(each.id, ()))
        self.letters.canvas.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "debrief":
            return self.game.has_a_casebook
        if action == "retry" and self.playthrough.case.ironman:
            return False
        if action == "bank" and self.game.started_with:
            return False
        if action in ("bank", "retry"):
            return not isinstance(self.playthrough, Preview)
        return super().check_action(action, parameters)

    def action_bank(self, regardless: bool = False) -> None:
        app = self.gravelight
        with self.reporting("Not banked"):
            try:
                survivors = banking.bank(app.saves.roster, self.playthrough, regardless=regardless)
            except ChangedMeanwhile as change:
                question = ConfirmPanel("Bank it all the same?", str(change))
                app.push_screen(question, lambda sure: self.action_bank(True) if sure else None)
                return
            app.autosave(self.playthrough)  # so that it is the case's latest save
            self._offer()
            if survivors:
                app.between_cases(survivors, app.action_library, banking.news_of(self.playthrough))
            else:
                app.action_roster()

    def action_retry(self) -> None:
        with self.reporting("Cannot begin"):
            self.gravelight.play(self.playthrough.retry(self.gravelight.seed))

    def action_play_again(self) -> None:
        if isinstance(self.playthrough, Preview):
            self.playthrough.go_back(self.playthrough.made)
            self.gravelight.play(self.playthrough)
        else:
            self.gravelight.choose_party(self.game.adventure)
