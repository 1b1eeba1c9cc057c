"""Making a character, and the time between cases: the questions, with the sheet beside them."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from gravelight.core.errors import GravelightError
from gravelight.core.events import Note, Paragraph
from gravelight.core.prompts import Option
from gravelight.play.drafts import Draft
from gravelight.tui.panes.page import Page
from gravelight.tui.screens.answering import AnsweringScreen
from gravelight.tui.screens.panels import ConfirmPanel
from gravelight.tui.tables import worksheet
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.prompt_view import PromptView


class WizardScreen(AnsweringScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "take_back", "Undo"),
        Binding("pagedown", "turn_sheet(1)", "More of the sheet", priority=True),
        Binding("pageup", "turn_sheet(-1)", "Back up the sheet", show=False, priority=True),
        Binding("space", "turn(1)", "Read on", show=False),
        Binding("q", "leave", "Leave"),
    ]

    def __init__(self, draft: Draft, then: Callable[[], object], news: str = "") -> None:
        """`then` is called when the screen has closed, finished or not."""
        super().__init__()
        self.draft, self.wizard, self.then = draft, draft.wizard, then
        self.news = (Paragraph(news),) if news else ()
        self.view = PromptView(Page(), self._answer)

    def compose(self) -> ComposeResult:
        yield Static(Content(self.wizard.title), classes="bar")
        with Horizontal(classes="column"):
            yield self.view
            yield VerticalScroll(Static(id="sheet"), id="card", can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self._draw()

    def on_unmount(self) -> None:
        self.draft.release()

    def _draw(self) -> None:
        wizard, page = self.wizard, self.view.page
        assert wizard.prompt
        try:
            self.draft.keep()
        except GravelightError as error:
            self.app.clear_notifications()
            self.notify(str(error), title="Not saved so far", severity="error", markup=False)
        new_from = wizard.new_from and wizard.new_from + len(self.news)
        page.show(
            (*self.news, *wizard.page, *map(Note, wizard.prospects)), new_from, to_the_end=True
        )
        self.view.ask(wizard.prompt)
        self.query_one("#sheet", Static).update(worksheet(wizard.sheet) if wizard.sheet else "")

    def _answer(self, answer: Option | str) -> None:
        with self.gravelight.guarded():
            try:
                self.wizard.answer(answer)
            except GravelightError as error:
                self.notify(str(error), severity="warning", markup=False)
        if self.wizard.prompt:
            self._draw()
        else:
            self._close()

    def action_take_back(self) -> None:
        if self.wizard.answers:
            self.wizard.take_back()
            self._draw()
        else:
            self.action_leave()

    def action_turn(self, pages: int) -> None:
        self.view.page.turn(pages)

    def action_turn_sheet(self, pages: int) -> None:
        card = self.query_one("#card")
        card.scroll_relative(y=pages * (card.size.height - 1), animate=False)

    def action_leave(self) -> None:
        if self.wizard.answers or self.news:
            later = " You can rest and train later, from the roster." if self.news else ""
            question = ConfirmPanel(
                "Leave?", f"Nothing that you have done here will be kept.{later}"
            )
            self.app.push_screen(question, lambda sure: self._close() if sure else None)
        else:
            self._close()

    def _close(self) -> None:
        if self.wizard.prompt:
            self.draft.discard()
        self.app.pop_screen()
        self.then()
