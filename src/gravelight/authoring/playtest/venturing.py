"""Has a bot act at will, where the author has written an answer for that."""

from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.events import Event
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import Attempt
from gravelight.engine.menus import AT_WILL, BACK
from gravelight.engine.run import Run
from gravelight.story.validation.attempts import Answer


class Venturer:
    """Plays as its bot does, but now and then opens the menu to try an answer that is new.

    It knows that there is an answer, as no player does, but never what the answer gives.
    """

    def __init__(self, bot: RandomBot, run: Run) -> None:
        self.bot, self.run = bot, run
        self._tried: set[int] = set()  # by the answer's identity
        self._sought: Answer | None = None
        self._unread: list[Event] = []

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        self._unread += told
        if isinstance(prompt, OptionPrompt):
            if sought := self._sought:
                self._sought = None
                entries = (*prompt.options, *prompt.unlisted)
                return next((each.id for each in entries if self._reaches(each, sought)), BACK.id)
            if AT_WILL in prompt.unlisted and self.bot.ventures() and (new := self._untried()):
                self._sought = self.bot.pick(new)
                self._tried.add(id(self._sought))
                return AT_WILL.id
        told, self._unread = self._unread, []
        return self.bot(prompt, told)

    def _untried(self) -> list[Answer]:
        written = (each.answer for each in answers.open_answers(self.run.what_if()))
        return [each for each in written if each.routines and id(each) not in self._tried]

    def _reaches(self, entry: Option, answer: Answer) -> bool:
        if not isinstance(entry, Attempt):
            return False
        return (entry.replaced_by or answers.answer_to(self.run.what_if(), entry.aim)) is answer
