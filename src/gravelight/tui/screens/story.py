"""The story page, which is also the fight view."""

from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Footer, Input, Static

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.prompts import Option
from gravelight.core.views import Reference
from gravelight.tui.garbage import collect_little_and_often
from gravelight.tui.screens.answering import AnsweringScreen
from gravelight.tui.screens.ending import EndingScreen
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.panels import ErrorPanel
from gravelight.tui.screens.steady import SteadyScreen
from gravelight.tui.widgets.board import BoardView
from gravelight.tui.widgets.caption import Caption
from gravelight.tui.widgets.page import Page
from gravelight.tui.widgets.party import PartyColumn, PartyStrip
from gravelight.tui.widgets.prompt import PromptView
from gravelight.tui.widgets.story_page import StoryPage
from gravelight.tui.widgets.tables import glossary, reference_grid


class StoryScreen(GameScreen, SteadyScreen, AnsweringScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave_the_line", "Leave a typed answer, or go back to it", show=False),
    ]
    _reference: Reference | None = None

    def compose(self) -> ComposeResult:
        with Horizontal(classes="bar"):
            yield Caption(id="where")
            yield Caption(id="when")
        yield self.banner()
        with Horizontal(id="spread"):
            with Vertical(id="main"):
                with Horizontal(id="top"):
                    yield StoryPage(self.game.system)
                    yield BoardView(classes="narrow-only")
                yield PartyStrip(classes="narrow-only")
                yield PromptView()
                yield Static("Space: read on, then back to the map", id="reading")
            with Vertical(id="side"):
                yield BoardView()
                yield PartyColumn()
                yield Static(id="reference")
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._draw()
        self.call_after_refresh(collect_little_and_often)

    def undone(self) -> None:
        self._draw()

    def _draw(self) -> None:
        game, playthrough = self.game, self.playthrough
        assert game.prompt
        board, statuses = game.board(), game.statuses()
        where = (game.adventure.header.title, game.scene_title, board.title if board else "")
        if self.has_class("-fight") != (board is not None):
            self.set_class(board is not None, "-fight", update=False)
            self.query_one("#spread").update_node_styles()  # no need to restyle the footer too
        self.remove_class("-reading")
        places = [*filter(None, where)]
        if len(places) > 1 and len(" · ".join((*places, game.when))) >= self.app.size.width:
            del places[0]  # the scene matters more than the adventure's name
        self.query_one("#where", Caption).show(" · ".join(places))
        self.query_one("#when", Caption).show(game.when)
        self.query_one(Page).show(playthrough.page, playthrough.new_from)
        self.query_one(PromptView).show(game.prompt)
        for view in self.query(BoardView):
            view.show(board)
        for party in (self.query_one(PartyStrip), self.query_one(PartyColumn)):
            party.show(statuses, numbered=board is not None)
        self._show_reference(game.system.reference(playthrough.last_check))

    def _show_reference(self, reference: Reference) -> None:
        if reference != self._reference:
            self._reference, key = reference, glossary(reference.key, reference.lit_codes)
            self.query_one("#reference", Static).update(
                Group(reference_grid(reference), Text(), key)
            )

    def action_turn(self, pages: int) -> None:
        """On a small screen a fight leaves the page little room, so reading on gives it all."""
        page, reading = self.query_one(Page), self.has_class("-reading")
        cramped = self.has_class("-fight", "-narrow", "-short")
        if pages > 0 and cramped and page.has_more != reading:
            page.all_read = reading
            self.toggle_class("-reading")
            self.query_one(PromptView).take_focus()
        else:
            page.turn(pages)

    def _answer(self, answer: Option | str) -> None:
        if not self.is_active or self.game.prompt is None:  # a key that was pressed ahead
            return
        try:
            self.playthrough.answer(answer)
        except BadAnswer as error:
            self.notify(str(error), severity="warning", markup=False)
            self._draw()
            return
        except GravelightError as error:
            advice = "Nothing is lost. Close this and press w for a flow that shows its author."
            self.app.push_screen(ErrorPanel("The adventure has a fault here", error, advice))
            return
        try:
            self.gravelight.saves.autosave(self.playthrough)
        except GravelightError as error:
            self.notify(str(error), title="Not autosaved", severity="error", markup=False)
        if self.game.ending:
            self.app.switch_screen(EndingScreen(self.playthrough))
        else:
            self._draw()
            self.paint_when_settled()

    def action_leave_the_line(self) -> None:
        """Escape takes the keys from a typed answer, and gives them back."""
        if isinstance(self.focused, Input):
            self.set_focus(None)
        else:
            self.query_one(PromptView).take_focus()
