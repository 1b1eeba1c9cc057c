"""The story view of a free game, where the box stays, so that no word is ever taken for keys."""

from functools import cached_property

from textual.events import Key
from textual.geometry import Region
from textual.widgets import Input

from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.play.held_lines import HELD, HeldLines
from gravelight.tui.panes.prompt import key_of
from gravelight.tui.widgets.canvas import Placing
from gravelight.tui.widgets.story_view import StoryView


class FreeView(StoryView):
    _entered = ""  # the last line that was handed in

    @cached_property
    def _held(self) -> HeldLines:
        return HeldLines()

    def ask(self, prompt: Prompt, *, in_brief: bool = False) -> None:
        unsent = "" if self.line.value == self._entered else self.line.value
        self._entered = ""
        super().ask(prompt, in_brief=in_brief)
        if isinstance(prompt, LinePrompt) and not prompt.is_urgent:
            self.line.placeholder = self._held.reminder(prompt) or self.line.placeholder
        if unsent:  # a click has answered, or the page has been drawn afresh
            self.line.put(unsent)

    def begin_asking(self) -> None:
        assert self.prompt
        self.line.display = self.line.can_focus = self.line.takes_any_key = True
        if isinstance(self.prompt, OptionPrompt) and self.line.prompt is not self.prompt:
            self.line.ask(self.prompt, self.hint)
        super().begin_asking()

    def read_on(self, reading: bool) -> None:
        super().read_on(reading)
        self.line.visible = True
        self.take_focus()

    def place_prompt(self, area: Region) -> tuple[list[Placing], Region]:
        if not self.reading:
            return super().place_prompt(area)
        area, box = area.split_horizontal(-1)
        self.line.styles.offset, self.line.styles.width = (box.x + 1, box.y), max(1, box.width - 2)
        return super().place_prompt(area)

    def press(self, event: Key) -> bool:
        if self.line.value and self.line.has_focus and event.key not in ("up", "down"):
            return False
        is_a_line = event.key == "up" and isinstance(self.prompt, LinePrompt)
        if is_a_line and (earlier := self._held.before(self.line.value)) != self.line.value:
            self.line.put(earlier)
            return True
        if self.reading and event.key == "enter":
            self.turn(1)
            return True
        return super().press(event)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.prevent_default()
        self.app.clear_notifications()  # they were about the last line, and hide the story
        self._entered = event.value
        self.line.select_all()  # if it is refused and stays, new typing takes its place
        if self._held.hold(self.prompt, event.value):
            self.line.put("")
            self.notify(HELD, timeout=8)
        elif isinstance(self.prompt, LinePrompt):
            self._held.forget(event.value)
            self.answer(event.value)
        else:
            self.answer(self._option_keyed(event.value.strip().lower()) or event.value)

    def _option_keyed(self, key: str) -> Option | None:
        if not isinstance(prompt := self.prompt, OptionPrompt):
            return None
        keyed = (e for e in prompt.options if key in (prompt.key_for(e), key_of(prompt, e)))
        return next(keyed, None)
