"""Gives a bot the typed answers that a player would know by now, and keeps the rest from it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import cast

from gravelight.authoring.playtest.bots import NO_IDEA, CarefulBot
from gravelight.core.errors import GravelightError
from gravelight.core.events import Event
from gravelight.core.prompts import Prompt, TextPrompt
from gravelight.core.referee import Player
from gravelight.core.safe_text import printable
from gravelight.engine.frames import steps_of
from gravelight.engine.run import Run
from gravelight.engine.steps.flow import Ask
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.steps import walk


@lru_cache(maxsize=1)  # every game wants them
def asks_in(adventure: Adventure) -> Sequence[Ask]:
    steps = (step for _, steps in adventure.owners.values() for step in walk(steps))
    return [cast(Ask, step) for step in steps if step.keyword == Ask.keyword]


def require_asked(adventure: Adventure, known: Sequence[str]) -> None:
    """Refuse an answer that fits no `ask`, since it must be a slip."""
    for answer in known:
        if all(ask.key_for(answer) == "other" for ask in asks_in(adventure)):
            raise GravelightError(
                f"no 'ask' in this adventure lists the answer '{printable(answer)}'"
            )


class Knowing:
    """Plays as `player` does, which is the bot or something that wraps it, except at an `ask`."""

    def __init__(self, player: Player, bot: Player, run: Run, known: Sequence[str]) -> None:
        self.player, self.run, self.known = player, run, known
        self._careful = bot if isinstance(bot, CarefulBot) else None
        self._too_early: dict[tuple[str, str], Expression] = {}  # by the choice that led there

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        for choice, needs in [*self._too_early.items()] if self._too_early else ():
            if self._careful and self.run.what_if().holds(needs):
                self._careful.try_again(*choice)
                del self._too_early[choice]
        answer = self.player(prompt, told)
        if isinstance(prompt, TextPrompt) and prompt.listed and self.run.state.frames:
            step = steps_of(self.run, self.run.frame)[self.run.frame.index]
            return self._typed(step, prompt, answer) if isinstance(step, Ask) else answer
        return answer

    def _typed(self, ask: Ask, prompt: TextPrompt, guess: str) -> str:
        if given := next((each for each in self.known if ask.key_for(each) != "other"), None):
            return given
        if ask.needs is None:
            return guess
        if self.run.what_if().holds(ask.needs):
            return prompt.listed[0] if self._careful else guess
        if self._careful and self._careful.last:
            self._too_early[self._careful.last] = ask.needs
        return NO_IDEA
