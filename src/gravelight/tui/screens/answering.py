"""A screen with a prompt, which is answered by an option's key, a click or a typed line."""

from textual.events import Key

from gravelight.tui.screens.base import AppScreen
from gravelight.tui.widgets.prompt_view import PromptView


class AnsweringScreen(AppScreen):
    AUTO_FOCUS = ""
    has_prompts = True  # so what is under the mouse changes with each click

    def on_key(self, event: Key) -> None:
        if self.query_one(PromptView).press(event):
            event.stop()  # or the screen that comes next would take the same key
