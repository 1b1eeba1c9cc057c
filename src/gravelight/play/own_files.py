"""Brings the player's own files into a free game.

What is new or changed in them is enclosed with the next line that is typed. From then on it is part
of the game, so saves, undo and flows do not depend on the files.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.line_prompt import ENCLOSED, LinePrompt
from gravelight.core.prompts import Option, Prompt
from gravelight.engine.game import Game

FOLDER = "free-play"  # in the saves folder

Sections = Mapping[str, Mapping[str, Any]]  # tables, by section and id
A = TypeVar("A", bound=Option | str)


def _readers() -> tuple[Callable[[Path, str], Sections], ...]:
    """Return the readers, each given the folder and a system. Other games start without them."""
    from gravelight.storage.own_creatures import read_own_creatures
    from gravelight.storage.own_tables import read_own_tables

    return read_own_creatures, read_own_tables


def make_folders(saves_folder: Path) -> list[str]:
    """Make the folders for the player's files, and return a line on each."""
    lines = []
    for name, kinds in (("tables", "TOML, CSV or Markdown"), ("creatures", "TOML")):
        folder = (saves_folder / FOLDER / name).absolute()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GravelightError(f"{folder} cannot be made: {error.strerror}") from None
        lines.append(f"Your {name}, as {kinds}, go in {folder}")
    return lines


class OwnFiles:
    def __init__(self, saves_folder: Path, warn: Callable[[str], object]) -> None:
        """`warn` is told of the faults in the files, once. The game goes on without those files."""
        self._folder, self._warn = saves_folder / FOLDER, warn
        self._faults = ""

    def answer_for(self, game: Game, answer: A) -> A | str:
        """Return the answer, with what the game has yet to be told of the files."""
        if isinstance(game.prompt, LinePrompt) and (news := self._news(game)):
            return f"{answer}{ENCLOSED}{json.dumps(news, ensure_ascii=False)}"
        return answer

    def prompt_of(self, game: Game) -> Prompt | None:
        """Return the game's prompt, which also completes the names that are only in the files."""
        if not (isinstance(prompt := game.prompt, LinePrompt) and (news := self._news(game))):
            return prompt
        informed = cache(partial(_with_news, game.copy(), news))
        return replace(prompt, complete=lambda text: informed().complete(text))

    def _news(self, game: Game) -> dict[str, dict[str, Any]]:
        known = game.position.state.improvised or {}
        news: dict[str, dict[str, Any]] = {}
        faults: list[str] = []
        for read in _readers():
            try:
                sections = read(self._folder, game.adventure.header.system)
            except FileRefused as refused:
                sections, faults = {}, [*faults, str(refused)]
            faults += _faults_in(sections)
            for section, tables in sections.items():
                had = known.get(section, {})
                changed = {id: e for id, e in tables.items() if had.get(id) != _as_kept(e)}
                news |= {section: changed} if changed else {}
        if (told := "\n".join(faults)) and told != self._faults:
            self._warn(told)
        self._faults = told
        return news


def _faults_in(sections: Sections) -> list[str]:
    from gravelight.engine.free.oracle.sources import faults_enclosed

    faults = faults_enclosed(sections)
    more = [f"There are {len(faults)} faults in your tables; 'tables' lists them."]
    return [*faults[:1], *(more if faults[1:] else [])]


def _as_kept(table: object) -> str:
    return json.dumps(table, ensure_ascii=False)


def _with_news(game: Game, news: Sections) -> LinePrompt:
    from gravelight.engine.free.command import add_entries

    game.intervene(partial(add_entries, sections=news))
    assert isinstance(game.prompt, LinePrompt)
    return game.prompt
