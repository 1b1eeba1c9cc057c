"""What is being asked, and the means to answer it."""

from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input, OptionList

from gravelight.core.prompts import LONGEST_ANSWER, NumberPrompt, Option, OptionPrompt, Prompt
from gravelight.tui import palette
from gravelight.tui.widgets.caption import Caption
from gravelight.tui.widgets.flow import Flow
from gravelight.tui.widgets.menu import Menu, entry


@dataclass
class Answered(Message):
    answer: Option | str


class _Line(Input):
    digits_only = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """While a number is wanted, letters still open the panels."""
        if self.digits_only:
            return character is not None and character.isdigit()
        return super().check_consume_key(key, character)


class _Choices(Menu):
    def on_resize(self) -> None:
        # This also measures its lines now. Left until it is painted, that costs another frame.
        self.call_next(self.scroll_to_highlight)


class Letters(Flow):
    """The options that have a letter of their own."""

    options: tuple[Option, ...] = ()

    def show(self, options: tuple[Option, ...]) -> None:
        if options != self.options:
            self.options = options
            self.refresh(layout=True)

    def pieces(self) -> list[Text]:
        pieces = [Text.assemble((f"{each.key} ", palette.KEY), each.label) for each in self.options]
        for index, piece in enumerate(pieces):
            piece.stylize(Style(meta={"@click": f"choose({index})"}), start=1)
        return pieces

    def action_choose(self, index: int) -> None:
        self.post_message(Answered(self.options[index]))


class PromptView(Vertical):
    prompt: Prompt | None = None
    hint = " (Esc frees the other keys)"  # while a line of text is wanted
    _listed: tuple[Option, ...] = ()

    def compose(self) -> ComposeResult:
        yield Caption(id="question")
        yield _Choices()
        yield Letters(id="letters")
        yield _Line(max_length=LONGEST_ANSWER, compact=True)

    def show(self, prompt: Prompt) -> None:
        self.prompt = prompt
        question, menu = self.query_one("#question", Caption), self.query_one(Menu)
        letters, line = self.query_one(Letters), self.query_one(_Line)
        question.show(prompt.text)
        question.display = bool(prompt.text)
        letters.show(tuple(option for option in prompt.options if option.key))
        menu.display = isinstance(prompt, OptionPrompt)
        line.display = not menu.display
        if isinstance(prompt, OptionPrompt):
            self._listed = tuple(option for option in prompt.all_options if not option.key)
            menu.fill(
                [
                    entry(_key(prompt, each), each.label, each.detail, disabled=bool(each.locked))
                    for each in self._listed
                ]
            )
        else:
            line.value, line.digits_only = "", isinstance(prompt, NumberPrompt)
            line.placeholder = "Type it, then Enter" + self.hint * (not line.digits_only)
        self.take_focus()

    def take_focus(self) -> None:
        self.query_one(Menu if isinstance(self.prompt, OptionPrompt) else _Line).focus()

    def option_for(self, key: str) -> Option | None:
        prompt = self.prompt
        if not isinstance(prompt, OptionPrompt):
            return None
        return next((option for option in prompt.options if _key(prompt, option) == key), None)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        # A second press can be on its way before the first has changed the list.
        if event.option in self.query_one(Menu).options:
            self.post_message(Answered(self._listed[event.option_index]))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.post_message(Answered(event.value))


def _key(prompt: OptionPrompt, option: Option) -> str:
    """One keystroke: 0 is the tenth option, and those after it are reached by arrow."""
    key = prompt.key_for(option)
    return key if len(key) < 2 else {"10": "0"}.get(key, "·")
