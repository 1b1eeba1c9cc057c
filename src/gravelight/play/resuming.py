"""Where a save goes on from, in an adventure that may have been edited since."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal

from pydantic import ValidationError

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import counted
from gravelight.engine.edits import refitted
from gravelight.engine.game import Game
from gravelight.engine.registry import find_system
from gravelight.engine.state import Position
from gravelight.play.checkpoints import DAMAGE, game_at, retraces, unpacked
from gravelight.play.history import History, Turn
from gravelight.storage.log import Log
from gravelight.storage.plain_data import restore_state
from gravelight.storage.save_file import SaveFile
from gravelight.story.adventure import Adventure

Fit = Literal["whole", "last choice", "earlier scene", "moved"]


@dataclass(frozen=True)
class Resumption:
    game: Game
    fit: Fit
    back: int = 0  # answers

    @property
    def where(self) -> str:
        if self.fit == "earlier scene":
            return f"the latest scene that still fits, {counted(self.back, 'answer')} back"
        if self.fit == "moved":
            return "a scene visited before, with all that has been found and done"
        return "the last choice"


def resume(save: SaveFile, adventure: Adventure, log: Log) -> Resumption:
    progress, system = save.progress, find_system(adventure.header.system)
    try:
        state = restore_state(progress.state, system)
        last_choice = restore_state(progress.checkpoint, system) if progress.checkpoint else state
    except ValidationError:
        raise save.refusal("its state is not one that this adventure's rules can hold") from None

    def at(position: Position) -> Game | None:
        return refitted(adventure, progress.fingerprints, position, last_choice)

    if game := at(Position(state, progress.answers)):
        return Resumption(game, "whole")
    if last_choice.ending is None and (game := at(Position(last_choice))):
        return Resumption(game, "last choice")
    for turn, game in _earlier(adventure, History(log).up_to(progress.turn)):
        if turn < progress.turn:
            return Resumption(game, "earlier scene", progress.turn - turn)
    for node in reversed(tuple(last_choice.visits)):
        moved = replace(last_choice, node=node, callers=())
        if last_choice.ending is None and (game := at(Position(moved))):
            return Resumption(game, "moved")
    raise save.refusal("none of the scenes that it has been to is still in the adventure")


def _earlier(adventure: Adventure, turns: list[Turn]) -> Iterator[tuple[int, Game]]:
    """Yield the story prompts that the log can bring back, latest first."""
    for index, turn in reversed(list(enumerate(turns))):
        if game := _game_at(adventure, turn.checkpoint):
            yield from reversed(list(_story_prompts(game, turns[index:])))
        if game := _game_at(adventure, unpacked(turn.before)):
            yield turn.number - 1, game


def _game_at(adventure: Adventure, checkpoint: dict[str, Any] | None) -> Game | None:
    with suppress(GravelightError, *DAMAGE):
        return game_at(adventure, checkpoint) if checkpoint else None
    return None


def _story_prompts(game: Game, turns: list[Turn]) -> Iterator[tuple[int, Game]]:
    """Replay the turns, and yield each story prompt while the answers lead where they did."""
    for turn in turns:
        if turn is not turns[0] and not (turn.follows and retraces(game, turn)):
            return
        if game.is_at_a_choice:
            yield turn.number, game.copy()
