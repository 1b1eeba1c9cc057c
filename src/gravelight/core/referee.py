"""What a rule is handed: the means to roll, to tell the player, and to ask."""

from collections.abc import Callable, Sequence

from gravelight.core.beats import Beat, Kind
from gravelight.core.dice import Dice, Formula
from gravelight.core.events import Bookkeeping, Event, Note, Roll, Tone
from gravelight.core.frozen import replace
from gravelight.core.prompts import NumberPrompt, Prompt

# Answers on the spot, given what has been told since it last did. A bot is one.
Player = Callable[[Prompt, list[Event]], str]


class Question(Exception):
    """A rule needs an answer. The engine prompts, then runs the same action again with it."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Referee:
    """Rolls dice, collects events and asks questions, on behalf of a rule."""

    def __init__(self, dice: Dice, answers: Sequence[str] = ()) -> None:
        self.dice = dice
        self.player: Player | None = None
        self.events: list[Event] = []
        self.answers = tuple(answers)
        self._answers_used = 0

    def ask(self, prompt: Callable[[], Prompt]) -> str:
        """Return the next answer. The prompt is built only if the player has yet to give it."""
        if self.player:
            answer = self.player(prompt(), self.events)
            self.events, self._answers_used = [], 1
            return answer
        if self._answers_used == len(self.answers):
            raise Question(prompt())
        self._answers_used += 1
        self.events.clear()  # these were told on an earlier run of this action
        return self.answers[self._answers_used - 1]

    def tell(self, *events: Event) -> None:
        self.events.extend(events)

    def note(self, text: str, tone: Tone = "plain", topic: str | None = None) -> None:
        self.events.append(Note(text, tone, topic=topic))

    def mark(
        self,
        kind: Kind,
        who: str = "",
        how: str = "",
        *,
        whom: str = "",
        what: str = "",
        amount: int = 0,
        ids: tuple[str, ...] = (),
        price: str = "",
    ) -> None:
        """Say what the roll or note that was just told means to the story. See `Beat`."""
        if not self.player:
            self.mark_as(Beat(kind, who, how, whom, what, amount, ids, price))

    def mark_as(self, beat: Beat) -> None:
        """Give the roll or note that was just told this beat, in place of any that it has."""
        if not self.player and self.events and isinstance(last := self.events[-1], Bookkeeping):
            self.events[-1] = replace(last, beat=beat)

    def mark_also(self, beat: Beat) -> None:
        """Give the roll or note that was just told a further beat, after any that it has."""
        if not self.player and self.events and isinstance(last := self.events[-1], Bookkeeping):
            first = last.beat and replace(last.beat, then=(*last.beat.then, beat))
            self.events[-1] = replace(last, beat=first or beat)

    def die(self, sides: int, purpose: str, *, secret: bool = False) -> int:
        """Roll one die. The caller must tell the player of it, as `roll` does."""
        if self.dice.typed and not secret and not self.dice.forced:
            text = f"{purpose}: roll a d{sides}"
            return int(self.ask(lambda: NumberPrompt(text, 1, sides, sides in (10, 100))))
        face, self.dice = self.dice.roll(sides, purpose)
        return face

    def roll(
        self, formula: Formula, purpose: str, *, secret: bool = False, topic: str | None = None
    ) -> int:
        """Roll for an amount, tell the player, and return the total."""
        faces = tuple(self.die(formula.sides, purpose, secret=secret) for _ in range(formula.count))
        total = formula.total(faces)
        self.tell(Roll(purpose, str(formula), faces, total, secret, topic))
        return total

    def draw_lots(
        self, count: int, purpose: str, *, secret: bool = False, topic: str | None = "lots"
    ) -> int:
        """Pick an index below `count` at random. No die is spent where there is no choice."""
        if count <= 1:
            return 0
        return self.roll(Formula(1, count), purpose, secret=secret, topic=topic) - 1

    def flavour(self, count: int) -> int:
        """Pick an index below `count` for wording, without moving any roll."""
        index, self.dice = self.dice.flavour(count)
        return index
