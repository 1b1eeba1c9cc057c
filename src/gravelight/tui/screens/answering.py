"""A screen with a prompt, which is answered by an option's key, a click or a typed line."""

from textual.events import Key

from gravelight.core.prompts import Option
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.widgets.prompt import Answered, PromptView


class AnsweringScreen(AppScreen):
    def on_key(self, event: Key) -> None:
        if option := self.query_one(PromptView).option_for(event.character or ""):
            event.stop()  # or the screen that comes next would take the same key
            self._answer(option)

    def on_answered(self, event: Answered) -> None:
        self._answer(event.answer)

    def _answer(self, answer: Option | str) -> None:
        raise NotImplementedError
