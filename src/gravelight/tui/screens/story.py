"""The story page, which is also the fight view."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.prompts import Option
from gravelight.play.playthrough import Playthrough
from gravelight.tui.garbage import collect_little_and_often
from gravelight.tui.panes.bar import Bar
from gravelight.tui.screens.answering import AnsweringScreen
from gravelight.tui.screens.ending import EndingScreen
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.panels import ErrorPanel
from gravelight.tui.widgets.canvas import BarCanvas
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.story_view import StoryView


class StoryScreen(GameScreen, AnsweringScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave_the_line", "Leave a typed answer, or go back to it", show=False),
    ]

    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__(playthrough)
        self.bar, self.view = Bar(), StoryView(playthrough, self._answer, self.open_rolls)
        self.page = self.view.page

    def compose(self) -> ComposeResult:
        yield BarCanvas(self.bar)
        yield self.banner()
        yield self.view
        yield KeyBar()

    def on_mount(self) -> None:
        self._draw()
        self.call_after_refresh(collect_little_and_often)

    def undone(self) -> None:
        self._draw()

    def _draw(self) -> None:
        self.view.show()
        game, board = self.game, self.view.board.board
        where = (game.adventure.header.title, game.scene_title, board.title if board else "")
        self.bar.places, self.bar.when = [*filter(None, where)], game.when
        self.bar.canvas.redraw()

    def action_turn(self, pages: int) -> None:
        """Turn the page. In a fight on a small screen, reading on gives the page all the room."""
        view, page = self.view, self.page
        if pages > 0 and view.is_cramped and page.has_more != view.reading:
            page.all_read = view.reading
            view.read_on(not view.reading)
        else:
            page.turn(pages)

    def _answer(self, answer: Option | str) -> None:
        with self.gravelight.guarded():
            self._play(answer)

    def _play(self, answer: Option | str) -> None:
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
        self.gravelight.autosave(self.playthrough)
        if self.game.ending:
            self.app.switch_screen(EndingScreen(self.playthrough))
        else:
            self._draw()

    def action_leave_the_line(self) -> None:
        """Take the keys from a typed answer, or give them back."""
        if isinstance(self.focused, Input):
            self.set_focus(None)
        else:
            self.view.take_focus()
