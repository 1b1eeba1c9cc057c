"""A page, what is being asked under it, and the means to answer."""

from collections.abc import Callable, Iterable

from rich.text import Text
from textual.app import ComposeResult
from textual.events import Key
from textual.geometry import Region
from textual.widgets import Input

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option, OptionPrompt, Prompt, for_a_person
from gravelight.engine.attempts.own_words import OwnWords
from gravelight.engine.menus import BACK
from gravelight.tui import palette, sizes
from gravelight.tui.panes.page import Page
from gravelight.tui.panes.pieces import Pieces
from gravelight.tui.panes.prompt import Breakdown, Choices, Letters, is_listed, key_of
from gravelight.tui.widgets.canvas import Canvas, Placing
from gravelight.tui.widgets.typed_line import TypedLine

_LEAST_ON_A_TALL_SCREEN = 7  # lines for the prompt, so that the page seldom changes its height


class PromptView(Canvas):
    prompt: Prompt | None = None
    _own_words: Option | None = None  # where a letter begins a sentence, and is no key
    hint = ""  # while a line of text is wanted

    def __init__(self, page: Page, answer: Callable[[Option | str], object]) -> None:
        super().__init__(page)
        self.page, self.answer = page, answer
        self.question, self.choices, self.letters = Pieces(), Choices(answer), Letters(answer)
        self.breakdown = Breakdown()
        self.line = TypedLine()
        self.above_the_line, self._shown_above = Pieces(), list[Text]()

    def compose(self) -> ComposeResult:
        yield self.line

    def ask(self, prompt: Prompt, *, in_brief: bool = False) -> None:
        self.prompt = prompt = for_a_person(prompt)
        line = self.line
        self.question.set([Text.assemble((prompt.text, palette.TITLE))] if prompt.text else [])
        self.choices.show(prompt if isinstance(prompt, OptionPrompt) else None, in_brief=in_brief)
        self._own_words = next((e for e in prompt.options if isinstance(e, OwnWords)), None)
        lettered = (each for each in prompt.options if not is_listed(prompt, each))
        self.letters.show(
            replace(each, key="Esc") if self._own_words and each.id == BACK.id else each
            for each in lettered
        )
        self.breakdown = Breakdown()
        self._break_down()
        line.display = line.can_focus = not isinstance(prompt, OptionPrompt)
        if line.display:
            line.ask(prompt, self.hint)
        self._follow_the_line()
        self.begin_asking()

    def begin_asking(self) -> None:
        self.take_focus()
        self.redraw()

    def _break_down(self) -> None:
        if self.choices.is_abridged:
            self.breakdown.show(self.choices.breakdown)

    def take_focus(self) -> None:
        is_in_sight = self.line.display and self.line.visible
        self.can_focus = self._own_words is not None  # to keep letters from the screen's keys
        otherwise = self if self.can_focus else None
        self.screen.set_focus(self.line if is_in_sight else otherwise, scroll_visible=False)

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(self._own_words and character and character.isalpha())

    def most_choices(self) -> int:
        """Return how many lines of the list are in sight at once."""
        return self.app.size.height * 55 // 100

    def place(self, area: Region) -> Iterable[Placing]:
        prompt, above = self.place_prompt(area)
        return *prompt, (self.page, above)

    def place_prompt(self, area: Region) -> tuple[list[Placing], Region]:
        """Place the prompt at the foot of the area. Also return what is left of that."""
        x, width = area.x + 1, max(1, area.width - 2)
        panes = self.question, self.choices, self.breakdown, self.letters, self.above_the_line
        heights = [pane.height_for(width) for pane in panes]
        heights[1] = min(heights[1], self.most_choices())
        height = sum(heights) + self.line.display
        if self.app.size.height >= sizes.TALL:
            height = max(_LEAST_ON_A_TALL_SCREEN, height + 1)
        above = area._replace(height=max(0, area.height - height))
        placed: list[Placing] = []
        y = above.bottom
        for pane, lines in zip(panes, heights, strict=True):
            placed.append((pane, Region(x, y, width, lines)))
            y += lines
        if self.line.display:
            self.line.styles.offset, self.line.styles.width = (x, y), width
        return placed, above

    def press(self, event: Key) -> bool:
        """Act on a key of the list's or of an option's. Return whether it was one."""
        prompt, choices = self.prompt, self.choices
        if not isinstance(prompt, OptionPrompt):
            return False
        places = {"up": choices.place - 1, "down": choices.place + 1, "home": 0, "end": -1}
        keyed = (e for e in prompt.options if event.character in (key_of(prompt, e), e.other_key))
        if event.key in places:
            choices.move_to(places[event.key])
            self._break_down()
            self.redraw()
        elif event.key == "enter":
            choices.choose_this()
        elif self._own_words and self.check_consume_key(event.key, event.character):
            self.answer(self._own_words)
            self.line.put(event.character or "")
        elif option := next(keyed, None):
            self.answer(option)
        else:
            return False
        return True

    def _follow_the_line(self) -> bool:
        """Renew what is shown above the line. Return whether that has changed."""
        shown = self.line.shown_above(self.line.size.width or 1) if self.line.display else []
        has_changed, self._shown_above = shown != self._shown_above, shown
        self.above_the_line.set(shown)
        return has_changed

    def on_input_changed(self) -> None:
        if self._follow_the_line():
            self.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.answer(event.value)
