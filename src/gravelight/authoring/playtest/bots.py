"""The bots. Each is handed only a prompt, and what has been told since its last answer."""

import re
from collections import Counter, deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from gravelight.core.events import Document, Event, Note, Paragraph, Scene
from gravelight.core.prompts import NumberPrompt, Option, Prompt, TextPrompt
from gravelight.core.referee import Player

T = TypeVar("T")

NO_IDEA = "no idea"
_GIVING_UP = (
    r"\b(give up|giving up|go home|walk away|for good|abandon|quit|surrender|"
    r"leave (it|now|town)|get out while|(catch|take) the (last )?(train|bus|coach)( home)?$)\b"
)
_MOVING_ON = r"^(go|leave|return|climb|enter|follow|get back|run|flee)\b"
_MOST_FRUITLESS = 40  # choices that turn up nothing new, before it will give up
_MOST_PATIENT = 20  # such choices, before it tries acting at will
_VENTURES = 0.25  # the share of story prompts at which a bot that plays at random does
_RASHNESS = (0, 0.03, 0.1, 0.3, 1)  # the share of its answers that a wayward bot leaves to chance


@lru_cache(maxsize=4096)
def _says(words: str, label: str) -> bool:
    return bool(re.search(words, label, re.IGNORECASE))


def gives_up(option: Option) -> bool:
    return _says(_GIVING_UP, option.label)


class RandomBot:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random  # the one method that is the same in every Python

    def pick(self, among: Sequence[T]) -> T:
        return among[int(self._random() * len(among))]

    def ventures(self) -> bool:
        """Decide whether to act at will, in an adventure that has answers for that."""
        return self._random() < _VENTURES

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        if options := prompt.options:
            return options[int(self._random() * len(options))].id
        if isinstance(prompt, NumberPrompt):
            return str(self.pick(range(prompt.lowest, prompt.highest + 1)))
        return self.pick((NO_IDEA, *prompt.listed)) if isinstance(prompt, TextPrompt) else ""


class CarefulBot(RandomBot):
    """Takes the rule system's advice, tries what is new, and finds its way back to what is not
    yet tried. It reads labels, but not clues. Ids are only how it recognises what it has seen."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.place = ""
        self.prose: list[str] = []  # of this place
        self.first_seen: dict[str, set[str]] = {}  # each place's options, at the first visit
        self.untried: dict[str, bool] = {}  # whether anything was left there, at the last
        self.paths: dict[str, dict[str, str]] = {}  # place, then option, to where it led
        self.tries: Counter[tuple[str, str]] = Counter()
        self.finds = 0  # papers and things
        self.finds_when_there: dict[str, int] = {}
        self.last: tuple[str, str] | None = None
        self.fruitless = 0
        # In a mystery a `Detective` plans the story choices, and says when it has run out of them.
        self.plan: Callable[[Sequence[Option]], str | None] | None = None
        self.is_at_a_loss = False

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        self.read(told)
        if isinstance(prompt, TextPrompt):
            words: list[str] = re.findall(r"\w{4,}", " ".join(self.prose))
            return self.pick(words or [NO_IDEA])
        if isinstance(prompt, NumberPrompt):
            return super().__call__(prompt, told)
        if not prompt.text:
            self.remember(prompt.options)
        if advice := prompt.advise():
            return advice
        return super().__call__(prompt, told) if prompt.text else self.choose(prompt.options)

    def ventures(self) -> bool:
        return self.is_at_a_loss or self.fruitless > _MOST_PATIENT

    def try_again(self, place: str, option: str) -> None:
        """Treat an option as new, now that what it asks for is known."""
        del self.tries[place, option]
        self.untried[place] = True

    def read(self, told: list[Event]) -> None:
        for event in told:
            if isinstance(event, Scene):
                self.place, self.prose = event.node, []
            elif isinstance(event, Paragraph):
                self.prose.append(event.text)
            elif isinstance(event, Document) or (isinstance(event, Note) and event.gain):
                self.finds += 1

    def remember(self, options: Sequence[Option]) -> None:
        if self.last:
            self.paths[self.last[0]][self.last[1]] = self.place
        self.last = None
        still_open = {option.id for option in options}
        self.first_seen.setdefault(self.place, still_open)
        known = self.paths.get(self.place, {})
        self.paths[self.place] = {id: to for id, to in known.items() if id in still_open}
        self.finds_when_there[self.place] = self.finds

    def choose(self, options: Sequence[Option]) -> str:
        self.fruitless += 1
        id = (self.plan and self.plan(options)) or self.explore(options)
        self.tries[self.place, id] += 1
        self.last = self.place, id
        return id

    def explore(self, options: Sequence[Option]) -> str:
        place = self.place
        willing = [each for each in options if not (each.unwise or gives_up(each))]
        new = [option for option in willing if (place, option.id) not in self.tries]
        self.untried[place] = len(new) > 1
        if new:
            self.fruitless = 0

            # What has only now opened comes first, and moving on comes last.
            def rank(option: Option) -> tuple[bool, bool]:
                return _says(_MOVING_ON, option.label), option.id in self.first_seen[place]

            return self.least(new, rank)
        is_done = self.fruitless > _MOST_FRUITLESS or not willing
        way = None if is_done else self.way_to_anything_new()
        among = options if is_done else willing
        return way or self.least(among, lambda option: self.tries[place, option.id])

    def least(
        self, options: Sequence[Option], rank: Callable[[Option], tuple[bool, bool] | int]
    ) -> str:
        ranks = {option.id: rank(option) for option in options}
        best = min(ranks.values())
        return self.pick([id for id in ranks if ranks[id] == best])

    def way_to_anything_new(self) -> str | None:
        """Pick a move toward something untried, or else where a later find may open one."""
        first_steps: dict[str, str] = {self.place: ""}
        queue = deque([self.place])
        while queue:
            place = queue.popleft()
            for id, to in self.paths[place].items():
                if to not in first_steps:
                    first_steps[to] = first_steps[place] or id
                    queue.append(to)
        elsewhere = list(first_steps)[1:]
        goals = [place for place in elsewhere if self.untried.get(place, True)]
        goals += [place for place in elsewhere if self.finds_when_there[place] < self.finds]
        return first_steps[goals[0]] if goals else None


class SleuthBot(CarefulBot):
    """The careful bot, for which the `Detective` also draws the inferences of the clues found."""


class WaywardBot(CarefulBot):
    """Mostly plays as the careful bot does, so as to get far, but sometimes at random."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.rashness = self.pick(_RASHNESS)

    def ventures(self) -> bool:
        return RandomBot.ventures(self)

    def __call__(self, prompt: Prompt, told: list[Event]) -> str:
        answer = super().__call__(prompt, told)
        if self._random() >= self.rashness:
            return answer
        self.last = None  # or it would remember the wrong option as leading where this one does
        return RandomBot.__call__(self, prompt, told)


POLICIES: dict[str, Callable[[int], Player]] = {
    "random": RandomBot,
    "careful": CarefulBot,
    "sleuth": SleuthBot,
}
WAYWARD = "wayward"  # it measures nothing, and only looks for what the others missed
BOTS: dict[str, Callable[[int], Player]] = {**POLICIES, WAYWARD: WaywardBot}
