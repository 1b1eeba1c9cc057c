"""Questions asked outside any adventure, as in making a character. It prompts as a game does."""

import secrets
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from gravelight.core.dice import Dice
from gravelight.core.error_context import blamed_on
from gravelight.core.errors import BadAnswer
from gravelight.core.events import Answer, Event
from gravelight.core.prompts import Option, Prompt
from gravelight.core.referee import Question
from gravelight.engine.careers import WizardContext
from gravelight.engine.system import Member, System
from gravelight.story.adventure import Adventure

T = TypeVar("T")

_APART = 2**40  # further along a seed's rolls than any game gets


def dice_apart(seed: int | None, forced: tuple[int, ...] = (), typed: bool = False) -> Dice:
    """Return dice that do not roll the numbers that a game with the same seed will."""
    return Dice(secrets.randbits(32) if seed is None else seed, _APART, _APART, forced, typed)


class WizardSetup(NamedTuple):
    """What a wizard was started with: enough to write it as a flow."""

    system: System
    party: Sequence[str | Member]
    adventure: Adventure | None = None
    at_random: bool = False


class Wizard(Generic[T]):
    """A series of prompts outside any adventure, such as those that make a character.

    Each answer runs `business` again from its start, so taking one back costs nothing.
    """

    result: T  # once there is no prompt

    def __init__(
        self,
        title: str,
        business: Callable[[WizardContext], T],
        dice: Dice,
        setup: WizardSetup | None = None,
    ) -> None:
        self.title, self.dice, self.setup = title, dice, setup
        self._business = business
        self.broken_by: str | None = None  # the last answer, if it could not go on from it
        self.answers: tuple[str, ...] = ()
        self._told = [self._play(())]

    def answer(self, answer: Option | str) -> tuple[Event, ...]:
        prompt = self.prompt
        if prompt is None:
            raise BadAnswer("there is nothing more to answer")
        reply = prompt.accept(answer.id if isinstance(answer, Option) else answer)
        self.broken_by = reply.value
        events = self._play((*self.answers, reply.value))
        self._told.append((Answer(prompt.text, reply.label), *events))
        return self._told[-1]

    def take_back(self) -> None:
        if self.answers:
            self._play(self.answers[:-1])
            self._told.pop()

    def _play(self, answers: tuple[str, ...]) -> tuple[Event, ...]:
        context = WizardContext(self.dice, answers)
        try:
            with blamed_on(self):
                self.result = self._business(context)
            self.prompt: Prompt | None = None
        except Question as question:
            self.prompt = question.prompt
        self.answers, self.sheet, self.unused_dice = answers, context.sheet, context.dice.forced
        self.prospects, self.broken_by = context.prospects, None
        return tuple(context.events)

    @property
    def page(self) -> tuple[Event, ...]:
        return tuple(event for events in self._told for event in events)

    @property
    def new_from(self) -> int:
        """The index on the page at which the last answer's events start."""
        return sum(map(len, self._told[:-1]))
