"""The answers that still stand, read from a log in which undone ones are never rubbed out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from gravelight.core.events import Answer, Event, Note
from gravelight.storage.log import Log
from gravelight.storage.plain_data import restore

GAP = Note("Part of the story is missing here, because the game's log is damaged or lost.", "bad")


@dataclass
class Turn:
    """An answer, and what was told before the next prompt. Turn 0 is the opening."""

    number: int
    answer: str | None = None  # none for the opening, and where only a checkpoint is left
    told: list[dict[str, Any]] = field(default_factory=list)  # events, as the log has them
    checkpoint: dict[str, Any] | None = None
    follows: bool = False  # from the turn before it, with nothing lost between them
    before: str = ""  # the story prompt that the answer left, as a packed checkpoint

    @cached_property
    def events(self) -> tuple[Event, ...]:
        try:
            return restore(self.told, tuple[Event, ...])
        except ValidationError:
            return (GAP,)

    @property
    def is_unasked(self) -> bool:
        """Whether a driver gave the answer, as part of the one before."""
        return any(each.get("role") == "unasked" for each in self.of_type("answer"))

    def of_type(self, *kinds: str) -> list[dict[str, Any]]:
        """Return the events of these types as raw data, which is quicker than `events`."""
        return [event for event in self.told if event.get("type") in kinds]


@dataclass(frozen=True)
class EarlierPrompt:
    """An earlier prompt that play can go back to, and what was answered at it."""

    turn: int
    scene: str
    answer: Answer

    @property
    def words(self) -> str:
        return " › ".join(filter(None, (self.answer.question, self.answer.text)))


class History:
    def __init__(self, log: Log) -> None:
        self.turns: list[Turn] = []
        whole = True
        for entry in log.entries():
            if sound := _is_sound(entry):
                self._take(entry, whole)
            whole = sound

    def _take(self, entry: dict[str, Any], whole: bool) -> None:
        """Add an entry. One for an earlier turn than the last cancels those after it."""
        turns, number = self.turns, entry.get("turn", 0)
        last_kept = number if "checkpoint" in entry else number - 1
        while turns and turns[-1].number > last_kept:
            turns.pop()
        last = turns[-1].number if turns else None
        if "start" in entry:
            start = {"checkpoint": entry["start"], "answers": []}
            turns.append(Turn(0, None, entry["events"], start, follows=True))
        elif "checkpoint" not in entry:
            follows = whole and last == number - 1
            before = str(entry.get("before", ""))
            turns.append(Turn(number, entry["answer"], entry["events"], None, follows, before))
        elif last == number:
            turns[-1].checkpoint = entry
        else:
            turns.append(Turn(number, checkpoint=entry))

    @property
    def is_whole(self) -> bool:
        return bool(self.turns) and all(turn.follows for turn in self.turns)

    def up_to(self, number: int) -> list[Turn]:
        return [turn for turn in self.turns if turn.number <= number]

    def way_to(self, number: int) -> Sequence[Turn]:
        """Return the turns from the nearest checkpoint to that one; none if the log has a gap."""
        turns = self.up_to(number)
        if turns and turns[-1].number == number:
            for index in reversed(range(len(turns))):
                if turns[index].checkpoint:
                    return turns[index:]
                if not turns[index].follows:
                    break
        return ()

    def asked_up_to(self, number: int) -> list[int]:
        """Return the turns before that one at which the player was asked, earliest first."""
        unasked = {turn.number - 1 for turn in self.turns if turn.is_unasked}
        return [each for each in range(number) if each not in unasked]

    def earlier_prompts(self) -> Iterator[EarlierPrompt]:
        """Yield the prompts that can be gone back to, earliest first."""
        scene, reachable = "", False
        for turn in self.turns:
            reachable = reachable and turn.follows
            for answer in turn.of_type("answer")[:1] if reachable and not turn.is_unasked else ():
                said = Answer(str(answer.get("question", "")), str(answer.get("text", "")))
                yield EarlierPrompt(turn.number - 1, scene, said)
            reachable = reachable or bool(turn.checkpoint)
            for entered in turn.of_type("scene", "return"):
                scene = str(entered.get("title") or scene)

    def story(self) -> list[Event]:
        told = (turn.events if turn.follows else (GAP, *turn.events) for turn in self.turns)
        return [event for events in told for event in events] or [GAP]


def _is_sound(entry: object) -> bool:
    match entry:
        case {"turn": int(), "checkpoint": dict(), "answers": list()}:
            return True
        case {"start": dict(), "events": list(told)}:
            return all(isinstance(event, dict) for event in told)
        case {"turn": int(), "answer": str(), "events": list(told)}:
            return all(isinstance(event, dict) for event in told)
    return False
