"""A game as it stood at an earlier prompt: the nearest checkpoint, and the answers since."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.core.events import Check, Ending, Event, Roll, Scene
from gravelight.engine.edits import Fingerprints, refitted
from gravelight.engine.game import Game
from gravelight.engine.registry import find_system
from gravelight.engine.state import Position
from gravelight.play.history import Turn
from gravelight.storage.plain_data import dump, dump_state, restore, restore_state
from gravelight.storage.stored_text import from_json
from gravelight.story.adventure import Adventure

DAMAGE = (LookupError, AttributeError, TypeError, ValueError)  # a log has no checksum
_LARGEST_UNPACKED = 2**24
_LOST = "the game's log is damaged or lost at that point"
_EDITED = "the adventure has changed since then"


class CannotUndo(GravelightError):
    def __init__(self, why: str) -> None:
        super().__init__(f"Cannot go back: {why}. The game is as it was.")


def checkpoint_of(game: Game) -> dict[str, Any]:
    """Return the game's position as an entry for the log."""
    state, last_choice = game.position.state, game.checkpoint
    entry = {
        "checkpoint": dump_state(state, game.system),
        "answers": game.position.answers,
        "fingerprints": dump(Fingerprints.take(game.adventure, state, last_choice), Fingerprints),
    }
    if last_choice is not state:
        entry["last_choice"] = dump_state(last_choice, game.system)
    return entry


def packed(game: Game) -> str:
    """Return a compressed checkpoint, since the log has one for every scene."""
    text = json.dumps(checkpoint_of(game), ensure_ascii=False)
    return b64encode(zlib.compress(text.encode(), 3)).decode()


def unpacked(text: str) -> dict[str, Any] | None:
    with suppress(ValueError, zlib.error):
        entry = from_json(zlib.decompressobj().decompress(b64decode(text), _LARGEST_UNPACKED))
        return entry if isinstance(entry, dict) else None
    return None


def replayed(adventure: Adventure, way: Sequence[Turn]) -> Game:
    """Play the turns again. The first must have a checkpoint."""
    if not way or not way[0].checkpoint:
        raise CannotUndo(_LOST)
    try:
        game = game_at(adventure, way[0].checkpoint)
    except DAMAGE:
        raise CannotUndo(_LOST) from None
    if game and all(retraces(game, turn) for turn in way[1:]):
        return game
    raise CannotUndo(_EDITED)


def game_at(adventure: Adventure, checkpoint: dict[str, Any]) -> Game | None:
    """Restore a checkpoint; None if it no longer fits. Raises one of `DAMAGE` if damaged."""
    system = find_system(adventure.header.system)
    then = restore(checkpoint.get("fingerprints", {}), Fingerprints)
    state = last_choice = restore_state(checkpoint["checkpoint"], system)
    if "last_choice" in checkpoint:
        last_choice = restore_state(checkpoint["last_choice"], system)
    position = Position(state, restore(checkpoint["answers"], tuple[str, ...]))
    if game := refitted(adventure, then, position, last_choice):
        game.statuses(), game.sheets()  # which look up every id that the party holds
    return game


def retraces(game: Game, turn: Turn) -> bool:
    """Give the turn's answer again, and return whether the same came of it."""
    try:
        events = game.answer(turn.answer or "")
    except GravelightError:
        return False
    return game.last_answer == turn.answer and _course(events) == _course(turn.events)


def _course(events: Iterable[Event]) -> list[object]:
    """Return the scenes and rolls, which must match on a replay though the words need not."""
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
