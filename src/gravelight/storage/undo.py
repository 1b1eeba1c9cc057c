"""A game as it stood at an earlier prompt: the nearest checkpoint, and the answers since."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import ValidationError

from gravelight.core.errors import GravelightError
from gravelight.core.events import Check, Ending, Event, Roll, Scene
from gravelight.engine.edits import Fingerprints, refit
from gravelight.engine.game import Game
from gravelight.engine.registry import find_system
from gravelight.engine.state import Position
from gravelight.storage.history import Turn
from gravelight.storage.plain_data import dump, dump_state, restore, restore_state
from gravelight.story.adventure import Adventure

_LOST = "the game's log is damaged or lost at that point"
_EDITED = "the adventure has changed since then"


class CannotUndo(GravelightError):
    def __init__(self, why: str) -> None:
        super().__init__(f"Cannot go back: {why}. The game is as it was.")


def checkpoint_of(game: Game) -> dict[str, Any]:
    """For the log."""
    state, last_choice = game.position.state, game.checkpoint
    entry = {
        "checkpoint": dump_state(state, game.system),
        "answers": game.position.answers,
        "fingerprints": dump(Fingerprints.take(game.adventure, state, last_choice), Fingerprints),
    }
    if last_choice is not state:
        entry["last_choice"] = dump_state(last_choice, game.system)
    return entry


def replayed(adventure: Adventure, way: Sequence[Turn]) -> Game:
    """`way` begins with a turn that has a checkpoint."""
    if not way or not way[0].checkpoint:
        raise CannotUndo(_LOST)
    try:
        game = _restored(adventure, way[0].checkpoint)
        if game and all(_course(game.answer(t.answer or "")) == _course(t.events) for t in way[1:]):
            return game
    except (ValidationError, KeyError):
        raise CannotUndo(_LOST) from None
    except GravelightError:
        pass
    raise CannotUndo(_EDITED)


def _restored(adventure: Adventure, entry: dict[str, Any]) -> Game | None:
    system = find_system(adventure.header.system)
    then = restore(entry.get("fingerprints", {}), Fingerprints)
    state = refit(restore_state(entry["checkpoint"], system), adventure, then)
    last_choice = state
    if "last_choice" in entry:
        last_choice = refit(restore_state(entry["last_choice"], system), adventure, then)
    answers = restore(entry["answers"], tuple[str, ...])
    return Game(adventure, Position(state, answers), last_choice or state) if state else None


def _course(events: Iterable[Event]) -> list[object]:
    """What must come out the same again. The words may have been edited."""
    course: list[object] = []
    for event in events:
        match event:
            case Scene(node=mark) | Ending(kind=mark):
                course.append(mark)
            case Check(roll=roll, result=result):
                course.append((roll, result))
            case Roll(faces=faces):
                course.append(faces)
    return course
