"""Writing flows: from a bot's answers, or from a game that someone has played."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.engine.game import Game
from gravelight.engine.system import Member
from gravelight.play.flows import transcripts
from gravelight.play.flows.runner import FORMAT, SUFFIX, run_flow
from gravelight.play.history import History
from gravelight.play.named_saves import save_a_copy
from gravelight.play.playthrough import Playthrough
from gravelight.storage.case import by_name_if_possible
from gravelight.storage.characters import Character, refuse_to_replace
from gravelight.storage.disk import write_atomically
from gravelight.storage.library import is_bundled
from gravelight.storage.save_file import SUFFIX as SAVE_SUFFIX
from gravelight.story.adventure import Adventure

_WIDTH = 96


def _key(key: str) -> str:
    return key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _toml(key)


def _toml(value: object) -> str:
    """Return the value as inline TOML, which for simple values is JSON."""
    if isinstance(value, dict):
        pairs = (f"{_key(key)} = {_toml(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True)
class FlowText:
    adventure: Adventure
    comment: str
    answers: Sequence[str]
    expect: Mapping[str, object]
    party: Sequence[str | Member] = ()
    seed: int | None = None
    dice: Sequence[int] = ()
    real_dice: bool = False
    load: str = ""
    start: Mapping[str, object] | None = None

    def text(self, folder: Path, signature: str = "") -> str:
        """Return the flow as it would be in a file in `folder`."""
        keys: dict[str, object] = {
            "format": FORMAT,
            "adventure": self._adventure_from(folder),
            "load": self.load or None,
            "party": self._party() or None,
            "seed": self.seed,
            "dice": list(self.dice) or None,
            "real_dice": self.real_dice or None,
        }
        lines = [f"# {' '.join(f'{self.comment} {signature}'.split())}", *_pairs(keys)]
        lines += _list("answers", self.answers)
        for header, table in (("[start]", self.start), ("[expect]", self.expect)):
            if pairs := _pairs(table or {}):
                lines += ["", header, *pairs]
        return "\n".join(lines) + "\n"

    def _party(self) -> list[object]:
        system, party = (
            self.adventure.header.system,
            by_name_if_possible(self.adventure, self.party),
        )
        return [each if isinstance(each, str) else Character(system, each).table for each in party]

    def _adventure_from(self, folder: Path) -> str:
        if is_bundled(self.adventure):
            return self.adventure.header.id
        path = self.adventure.path.resolve()
        with suppress(ValueError):  # Windows has no way from one drive to another
            path = Path(os.path.relpath(path, folder.resolve()))
        return path.as_posix()

    def write(self, path: Path, signature: str = "") -> None:
        """Write the flow, and its transcript unless it is one that breaks the story."""
        write_atomically(path, self.text(path.parent, signature).encode())
        if self.expect:
            transcripts.keep(path, run_flow(path, adventure=self.adventure).transcript)


def _pairs(keys: Mapping[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in keys.items() if value is not None]


def _list(key: str, values: Sequence[str]) -> list[str]:
    if len(line := f"{key} = {_toml(list(values))}") <= _WIDTH:
        return [line]
    lines = [" "]
    for word in (f" {_toml(value)}," for value in values):
        if len(lines[-1] + word) > _WIDTH and lines[-1].strip():
            lines.append(" ")
        lines[-1] += word
    return [f"{key} = [", *lines, "]"]


def write_game(playthrough: Playthrough, path: Path) -> None:
    if not path.name.endswith(SUFFIX):
        raise GravelightError(f"a flow's name ends in {SUFFIX}, and '{path.name}' does not")
    refuse_to_replace(path)
    if playthrough.game.prompt and playthrough.broken_by is None:  # or it would be a second save
        playthrough.case.refuse_if_ironman("no flow until it is over")
    flow_of(playthrough, path).write(path)


def flow_of(playthrough: Playthrough, path: Path) -> FlowText:
    """Return the game as a flow: from its start if the log allows, or else from a new save."""
    game, broken_by = playthrough.game, playthrough.broken_by
    expect = {} if broken_by is not None else {"node": game.node, "ending": game.ending}
    last = [] if broken_by is None else [broken_by]
    if start := _retraced(playthrough):
        answers = [*start.pop("answers"), *last]
        return FlowText(game.adventure, "A game as it was played.", answers, expect, **start)
    save = path.with_name(path.name.removesuffix(SUFFIX) + SAVE_SUFFIX)
    save_a_copy(playthrough, save)
    comment = "A game from where it was saved; its log could not retrace it."
    return FlowText(game.adventure, comment, last, expect, load=save.name)


def _retraced(playthrough: Playthrough) -> dict[str, Any] | None:
    """Return the flow's keys, if playing them comes to the very same position."""
    game, turns = playthrough.game, History(playthrough.log).turns
    with suppress(GravelightError, LookupError, TypeError):
        first = playthrough.log.entries()[0]
        answers = [turn.answer for turn in turns if turn.answer is not None]
        dice = first["start"]["dice"]
        keys = {"seed": dice["seed"], "dice": dice["forced"], "real_dice": dice["typed"]}
        keys["start"] = game.started_with
        party = playthrough.case.members(game.adventure) or first["party"]
        again = Game.start(game.adventure, party, **keys)
        for answer in answers:
            again.answer(answer)
        if again.position == game.position:
            return {**keys, "party": party, "answers": answers}
    return None
