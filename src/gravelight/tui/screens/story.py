"""The story page, which is also the fight view."""

from dataclasses import replace
from functools import cached_property, partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import AT_WILL
from gravelight.play import casebook
from gravelight.play.own_files import OwnFiles
from gravelight.play.playthrough import Playthrough
from gravelight.tui.garbage import collect_little_and_often
from gravelight.tui.panes.bar import Bar
from gravelight.tui.screens.answering import AnsweringScreen
from gravelight.tui.screens.ending import EndingScreen
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.panels import ErrorPanel
from gravelight.tui.widgets.canvas import BarCanvas
from gravelight.tui.widgets.free_view import FreeView
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.story_view import StoryView

# In a free game the letters are for writing, so these can be typed as a line instead.
_TYPED_ACTIONS = {
    **{each: each for each in ("undo", "save", "sheet", "journal", "bestiary", "view")},
    **{each: each for each in ("export", "files")},
    "load": "app.load",
    "quit": "app.library",
    "flow": "write_flow",
}
_TYPED_IN_A_CASE = _TYPED_ACTIONS | {each: each for each in ("casebook", "leads", "map")}


class StoryScreen(GameScreen, AnsweringScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "who", "Choose, and then say who tries", show=False),
        Binding("escape", "leave_the_line", "Back; or leave a typed answer", show=False),
    ]

    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__(playthrough)
        view = FreeView if self.game.is_free else StoryView
        self.bar, self.view = Bar(), view(playthrough, self._answer, self.open_rolls)
        self.page, self.view.when_read = self.view.page, self._show_where_and_when

    @cached_property
    def own_files(self) -> OwnFiles:
        warn = partial(self.notify, title="Your files", severity="error", markup=False, timeout=20)
        return OwnFiles(self.gravelight.saves.folder, warn)

    def compose(self) -> ComposeResult:
        yield BarCanvas(self.bar)
        yield self.banner()
        yield self.view
        yield KeyBar()

    def on_mount(self) -> None:
        self.call_after_refresh(collect_little_and_often)

    def undone(self) -> None:
        self.draw()

    def draw(self) -> None:
        was_fighting = self.view.board.board is not None
        prompt = casebook.with_marks(self.own_files.prompt_of(self.game), self.playthrough)
        if isinstance(prompt, OptionPrompt) and (news := casebook.news(self.playthrough)):
            how = "Type casebook" if self.game.is_sealed else "Press b"
            prompt = replace(prompt.with_extras(), text=f"{news} {how} to open it.")
        self.view.show(prompt, in_full=bool(self.in_full))
        if not (was_fighting and self.view.reading):  # or it would run ahead of the last blow
            self._show_where_and_when()

    def _show_where_and_when(self) -> None:
        game, board = self.game, self.view.board.board
        where = (game.adventure.header.title, game.scene_title, board.title if board else "")
        self.bar.places, self.bar.when = [*filter(None, where)], game.when
        self.bar.canvas.redraw()

    def action_turn(self, pages: int) -> None:
        self.view.turn(pages)

    def action_do(self) -> None:
        prompt = self.game.prompt
        is_a_choice = isinstance(prompt, OptionPrompt) and AT_WILL in prompt.unlisted
        if not (is_a_choice or isinstance(prompt, LinePrompt)):
            self.notify("Answer this first. / works where the story gives you a choice.", timeout=3)
        elif not self.view.reading:
            self._answer(AT_WILL.id)

    def casebook_closed(self, attempt: str | None) -> None:
        if attempt:
            self._answer(AT_WILL.id)
            self._answer(attempt)
        elif self.game.question_asked:
            self.draw()

    def action_who(self) -> None:
        """Take the highlighted option, and this once ask who tries; or finish a typed word."""
        if isinstance(self.game.prompt, LinePrompt):
            self.view.line.complete()
        elif not self.view.reading and (option := self.view.choices.highlighted):
            self._answer(option, asks_who=True)

    def _answer(self, answer: Option | str, *, asks_who: bool = False) -> None:
        is_a_line = isinstance(self.view, FreeView) and isinstance(answer, str)
        typed = _TYPED_IN_A_CASE if self.game.is_sealed else _TYPED_ACTIONS
        if is_a_line and (action := typed.get(str(answer).strip().removeprefix("/"))):
            self.view.line.put("")
            self.call_later(self.run_action, action)
            return
        with self.gravelight.guarded():
            self._play(answer, asks_who or self.gravelight.settings.choose_who)

    def _play(self, answer: Option | str, asks_who: bool) -> None:
        try:
            answer = self.own_files.answer_for(self.game, answer)
            self.playthrough.play(answer, auto_stops=not self.in_full, asks_who=asks_who)
        except BadAnswer as error:
            self.notify(str(error), severity="warning", markup=False)
            if not isinstance(self.view, FreeView):  # whose line stays, to be mended
                self.draw()
            return
        except GravelightError as error:
            advice = "Nothing is lost. Close this and press w for a flow that shows its author."
            self.app.push_screen(ErrorPanel("The adventure has a fault here", error, advice))
            return
        self.gravelight.autosave(self.playthrough)
        if self.game.ending:
            self.app.switch_screen(EndingScreen(self.playthrough))
        else:
            self.draw()

    def action_leave_the_line(self) -> None:
        """Leave a submenu; or take the keys from a typed answer, or give them back."""
        if isinstance(prompt := self.game.prompt, OptionPrompt) and prompt.back:
            self._answer(prompt.back)
        elif isinstance(self.focused, Input):
            self.set_focus(None)
        else:
            self.view.take_focus()
