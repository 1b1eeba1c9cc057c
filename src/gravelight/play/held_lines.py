"""What the player of a free game has typed while a menu was waiting for its answer."""

from collections import deque
from dataclasses import replace

from gravelight.core.errors import BadAnswer
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import Prompt

HELD = "Answer this first. What you typed is kept, and will come back afterwards."


class HeldLines:
    def __init__(self) -> None:
        self._lines: deque[str] = deque()

    def hold(self, prompt: Prompt | None, line: str) -> bool:
        """Keep a line that is no answer, and say whether it was. A lone word is only a slip."""
        if prompt is None or isinstance(prompt, LinePrompt) or " " not in line.strip():
            return False
        try:
            prompt.accept(line)
        except BadAnswer:
            self._lines.append(line.strip())
            return True
        return False

    def handed_back(self, prompt: Prompt) -> Prompt:
        """Return the prompt, with the earliest line as its draft if it can take one."""
        if self._lines and isinstance(prompt, LinePrompt) and not prompt.draft:
            return replace(prompt, draft=f"{self._lines.popleft()} ")
        return prompt
