"""The last page."""

from contextlib import suppress
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Footer, Static

from gravelight.core.errors import GravelightError
from gravelight.core.narration import ENDING_TITLES
from gravelight.core.prompts import Option
from gravelight.storage.rehearsal import Rehearsal
from gravelight.storage.roster import ChangedMeanwhile, news_of
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.panels import ConfirmPanel
from gravelight.tui.widgets.page import Page
from gravelight.tui.widgets.party import PartyStrip
from gravelight.tui.widgets.prompt import Answered, Letters
from gravelight.tui.widgets.story_page import RollPage

# No order in a fight has these keys, so one that is pressed too often does no harm here.
_BANK = Option("bank", "Go home, and bank this ending", key="h")
_RETRY = Option("retry", "Go again, with the party as it came", key="g")
_RETRY_FOR_NOTHING = Option("retry", "Go again, though this case is banked", key="g")


class EndingScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play_again", "Play again"),
        Binding("n", "leads", "Leads", show=False, priority=True),  # none is open by now
        Binding(_BANK.key, "bank", "Bank this ending", show=False),
        Binding(_RETRY.key, "retry", "Try the case again", show=False),
    ]

    def compose(self) -> ComposeResult:
        kind = self.game.ending or "other"
        yield Static(Content(self.game.adventure.header.title), classes="bar")
        yield self.banner()
        with Vertical(classes="column"):
            yield Static(" ".join(ENDING_TITLES[kind].upper()), id="verdict", classes=f"-{kind}")
            yield RollPage(self.game.system)
            yield PartyStrip()
            yield Letters(id="letters")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.query_one(Page).show(self.playthrough.page)
        self.query_one(PartyStrip).show(self.game.statuses())
        if not isinstance(self.playthrough, Rehearsal):
            self._offer()

    def _offer(self) -> None:
        banked = False
        with suppress(GravelightError):  # banking will say what is wrong
            banked = self.gravelight.saves.roster.is_banked(self.playthrough)
        letters = self.query_one(Letters)
        offered = (_RETRY_FOR_NOTHING,) if banked else (_BANK, _RETRY)
        letters.options = tuple(each for each in offered if self.check_action(each.id, ()))
        letters.refresh(layout=True)

    def on_answered(self, event: Answered) -> None:
        if event.answer == _BANK:
            self.action_bank()
        else:
            self.action_retry()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "retry" and self.playthrough.case.ironman:
            return False
        if action in ("bank", "retry"):
            return not isinstance(self.playthrough, Rehearsal)
        return super().check_action(action, parameters)

    def action_bank(self, regardless: bool = False) -> None:
        app = self.gravelight
        with self.reporting("Not banked"):
            try:
                survivors = app.saves.roster.bank(self.playthrough, regardless=regardless)
            except ChangedMeanwhile as change:
                question = ConfirmPanel("Bank it all the same?", str(change))
                app.push_screen(question, lambda sure: self.action_bank(True) if sure else None)
                return
            self._offer()
            if survivors:
                app.between_cases(survivors, app.action_library, news_of(self.playthrough))
            else:
                app.action_roster()

    def action_retry(self) -> None:
        with self.reporting("Cannot begin"):
            self.gravelight.play(self.playthrough.retry(self.gravelight.seed))

    def action_play_again(self) -> None:
        if isinstance(self.playthrough, Rehearsal):
            self.playthrough.go_back(self.playthrough.made)
            self.gravelight.play(self.playthrough)
        else:
            self.gravelight.choose_party(self.game.adventure)
