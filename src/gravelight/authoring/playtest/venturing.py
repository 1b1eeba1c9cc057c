"""Has a bot act at will, where the author has written an answer for that."""

from functools import cached_property, lru_cache, partial

from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.events import Event
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import Attempt
from gravelight.engine.attempts.scopes import all_tables, written_at
from gravelight.engine.menus import AT_WILL, BACK
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.story.validation.attempts import Answer

# Opening the menu costs as much as dozens of choices, so a game seeks only a few of many answers.
_MANY, _A_FEW = 20, 6


class Venturer:
    """Plays as its bot does, but now and then opens the menu to try an answer that is new.

    It knows that there is an answer, as no player does, but never what the answer gives.
    """

    def __init__(self, bot: RandomBot, run: Run) -> None:
        self.bot, self.run = bot, run
        self._sought: Answer | None = None
        self._unread: list[Event] = []

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        self._unread += told
        if isinstance(prompt, OptionPrompt):
            if sought := self._sought:
                self._sought = None
                reaches = partial(_reaches, self.run.what_if(), sought)
                listed = next(filter(reaches, prompt.options), None)
                return (listed or prompt.find_unlisted(reaches) or BACK).id
            if AT_WILL in prompt.unlisted and self.bot.ventures() and (new := self._untried()):
                self._sought = self.bot.pick(new)
                self._to_try.remove(id(self._sought))
                return AT_WILL.id
        told, self._unread = self._unread, []
        return self.bot(prompt, told)

    @cached_property
    def _to_try(self) -> set[int]:
        """The answers that this game may still try, by identity. Many are cut down by lot."""
        count, ids = _worth_trying(self.run.adventure)
        left = list(ids)
        if count <= _MANY:
            return set(left)
        return {left.pop(self.bot.pick(range(len(left)))) for _ in range(min(_A_FEW, len(left)))}

    def _untried(self) -> list[Answer]:
        trial = self.run.what_if()
        here = written_at(trial.adventure, trial.state.node or "")
        # The lot for `_to_try` is drawn at the first open answer, which a seed's game turns on.
        if not any(answers.is_open(trial, each) for each in here):
            return []
        new = (each for each in here if id(each.answer) in self._to_try)
        return [each.answer for each in new if answers.is_open(trial, each)]


def _reaches(run: Run, answer: Answer, entry: Option) -> bool:
    if not isinstance(entry, Attempt):
        return False
    return (entry.replaced_by or answers.answer_to(run, entry.aim)) is answer


@lru_cache(maxsize=1)
def _worth_trying(adventure: Adventure) -> tuple[int, tuple[int, ...]]:
    """Count the answers with steps, and give their identities. Of many, mere words are left out."""

    def is_only_words(answer: Answer) -> bool:
        steps = (step for id in answer.routines for step in adventure.routines[id].do)
        return all(step.keyword == "say" for step in steps)

    lists = (each for table in all_tables(adventure).values() for each in table.answers.values())
    every = [each for written in lists for each in written if each.routines]
    kept = every if len(every) <= _MANY else [each for each in every if not is_only_words(each)]
    return len(every), tuple(map(id, kept))
