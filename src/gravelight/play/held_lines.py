"""What the player of a free game has typed while a menu was waiting for its answer."""

from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import Prompt

HELD = "Answer this first. What you typed is kept: afterwards, ↑ goes back to it."


class HeldLines:
    """A line comes back only when it is asked for, or it would run into what is typed next."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._is_news = False

    def hold(self, prompt: Prompt | None, line: str) -> bool:
        """Keep a line that is no answer, and say whether it was. A lone word is only a slip."""
        if prompt is None or isinstance(prompt, LinePrompt) or " " not in line.strip():
            return False
        try:
            prompt.accept(line)
        except BadAnswer:
            self.forget(line)
            self._lines.append(line.strip())
            self._is_news = True
            return True
        return False

    def forget(self, line: str) -> None:
        self._lines = [each for each in self._lines if each != line.strip()]

    def reminder(self, prompt: Prompt | None) -> str:
        """Say, once, that there are lines to go back to, when the prompt can take one."""
        if not (self._is_news and isinstance(prompt, LinePrompt)):
            return ""
        self._is_news = False
        return f"↑ goes back to: {self._lines[-1]}"

    def before(self, line: str) -> str:
        """Return what ↑ makes of the line: the latest that is kept, and then each earlier one."""
        if line in self._lines:
            return self._lines[self._lines.index(line) - 1]
        return line or "".join(self._lines[-1:])
