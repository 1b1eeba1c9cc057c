"""The box for a typed answer, and what is shown above it while a free game's line is typed."""

from collections.abc import Sequence
from os.path import commonprefix

from rich.text import Text
from textual.events import Key, Paste
from textual.widgets import Input

from gravelight.core.line_prompt import LONGEST_LINE, LinePrompt
from gravelight.core.prompts import LONGEST_ANSWER, NumberPrompt, OptionPrompt, Prompt
from gravelight.tui import palette
from gravelight.tui.panes.pane import wrapped

_MOST_OFFERED = 18
_MOST_LINES_SHOWN = 8  # of an entry that is too long for the box


class TypedLine(Input):
    prompt: Prompt | None = None
    takes_any_key = False  # as in a free game, whatever is being asked

    def __init__(self) -> None:
        super().__init__(compact=True, select_on_focus=False)
        self._cycle: Sequence[str] = ()  # the lines that Tab is going through

    def ask(self, prompt: Prompt, hint: str) -> None:
        self.prompt, self._cycle = prompt, ()
        self.max_length = LONGEST_LINE if self._is_free else LONGEST_ANSWER
        self.put(prompt.draft if isinstance(prompt, LinePrompt) else "")
        self.placeholder = "Type it, then Enter" + ("" if self._wants_digits else hint)
        if isinstance(prompt, LinePrompt):
            self.placeholder = prompt.hint
        elif isinstance(prompt, OptionPrompt):
            self.placeholder = f"Its number, letter or first word, then Enter{hint}"

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    @property
    def _is_free(self) -> bool:
        return self.takes_any_key or isinstance(self.prompt, LinePrompt)

    @property
    def _wants_digits(self) -> bool:
        return isinstance(self.prompt, NumberPrompt) and not self.takes_any_key

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Take only digits while a number is wanted, so that letters still open the panels."""
        if self._wants_digits:
            return character is not None and character.isdigit()
        if self.takes_any_key and key == "space" and not self.value:
            return False  # no line begins with one, so it can turn the page
        return super().check_consume_key(key, character)

    def on_key(self, event: Key) -> None:
        """A refused line is left selected. These keys go on with it, and do not replace it."""
        is_whole = self.takes_any_key and self.selected_text == self.value
        if is_whole and event.key in ("backspace", "space", "ctrl+w"):
            self.cursor_position = len(self.value)

    def on_paste(self, event: Paste) -> None:
        if self._is_free:  # or all but its first line would be lost
            event.text = " ".join(event.text.splitlines())

    def completions(self) -> Sequence[str]:
        if self.value in self._cycle:
            return self._cycle
        return self.prompt.complete(self.value) if isinstance(self.prompt, LinePrompt) else ()

    def complete(self) -> None:
        """Finish the word as far as it is certain; after that, go through what it could be."""
        lines = self.completions()
        if len(lines) == 1:
            self.put(f"{lines[0]} ")
        elif len(shared := _shared_start(lines)) > len(self.value) and not self._is_cycling:
            self.put(shared)
        elif lines:
            after = lines.index(self.value) + 1 if self._is_cycling else 0
            self._cycle = lines
            self.put(lines[after % len(lines)])

    @property
    def _is_cycling(self) -> bool:
        return self.value in self._cycle

    def shown_above(self, width: int) -> list[Text]:
        """Return the entry in full if it overflows the box; or else what Tab would offer."""
        text = self.value
        if not (text and isinstance(self.prompt, LinePrompt)):
            return []
        if len(text) >= width:
            end = text[-width * 2 * _MOST_LINES_SHOWN :]
            return [*wrapped(Text(end), width)][-_MOST_LINES_SHOWN:]
        lines = self.completions()
        first = lines.index(text) // _MOST_OFFERED * _MOST_OFFERED if text in lines else 0
        start = len(_shared_start(lines).rpartition(" ")[0])
        words = [
            Text.assemble((each[start:].strip(), palette.KEY if each == text else palette.QUIET))
            for each in lines[first : first + _MOST_OFFERED]
        ]
        return (
            [*words, Text.assemble(("…", palette.QUIET))]
            if lines[first + _MOST_OFFERED :]
            else words
        )


def _shared_start(lines: Sequence[str]) -> str:
    return commonprefix(list(lines))  # noqa: RUF071 (these are not paths)
