"""Business outside any adventure, such as making a character. It prompts as a game does."""

import secrets
from collections.abc import Callable
from typing import Generic, TypeVar

from gravelight.core.dice import Dice
from gravelight.core.errors import BadAnswer
from gravelight.core.events import Answer, Event
from gravelight.core.prompts import Option, Prompt
from gravelight.core.referee import Question, Referee
from gravelight.core.views import Sheet

T = TypeVar("T")

_APART = 2**40  # further along a seed's rolls than any game gets


class Desk(Referee):
    sheet: Sheet | None = None  # what the player has before them


def dice_apart(seed: int | None, forced: tuple[int, ...] = (), typed: bool = False) -> Dice:
    """So that a game with the same seed does not roll the same numbers again."""
    return Dice(secrets.randbits(32) if seed is None else seed, _APART, _APART, forced, typed)


class Sitting(Generic[T]):
    """Each answer runs `business` again from its start, so taking one back costs nothing."""

    result: T  # once there is no prompt

    def __init__(self, title: str, business: Callable[[Desk], T], dice: Dice) -> None:
        self.title = title
        self._business, self._dice = business, dice
        self.answers: tuple[str, ...] = ()
        self._told = [self._play(())]

    def answer(self, answer: Option | str) -> tuple[Event, ...]:
        prompt = self.prompt
        if prompt is None:
            raise BadAnswer("there is nothing more to answer")
        reply = prompt.accept(answer.id if isinstance(answer, Option) else answer)
        events = self._play((*self.answers, reply.value))
        self._told.append((Answer(prompt.text, reply.label), *events))
        return self._told[-1]

    def take_back(self) -> None:
        if self.answers:
            self._play(self.answers[:-1])
            self._told.pop()

    def _play(self, answers: tuple[str, ...]) -> tuple[Event, ...]:
        desk = Desk(self._dice, answers)
        try:
            self.result = self._business(desk)
            self.prompt: Prompt | None = None
        except Question as question:
            self.prompt = question.prompt
        self.answers, self.sheet, self.unused_dice = answers, desk.sheet, desk.dice.forced
        return tuple(desk.events)

    @property
    def page(self) -> tuple[Event, ...]:
        return tuple(event for events in self._told for event in events)

    @property
    def new_from(self) -> int:
        """Where on the page the last answer's events start."""
        return sum(map(len, self._told[:-1]))
