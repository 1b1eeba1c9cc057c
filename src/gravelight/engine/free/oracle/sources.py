"""The tables that a game can roll on: its rule system's, and its copies of the player's own.

The copies are in the state, so that a save, an undo or a flow never depends on the files.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from gravelight.core.dice import MOST_SIDES
from gravelight.core.errors import BadAnswer, FileRefused
from gravelight.core.frozen import replace
from gravelight.core.oracle.tables import NO_DICE, Row, Table
from gravelight.engine.free.command import add_entries
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.story.random_tables.drafts import Draft, DraftRow, dice_as_kept
from gravelight.story.random_tables.shelf import Shelf, drafts_in, shelve

_FILE, SEALED_FILE = "oracle.toml", "sealed_oracle.toml"
_TABLES, _FAULTS = "tables", "table-faults"  # sections of what is enclosed with a line

_Copy = tuple[str, str, Annotated[list[tuple[int, int, str]], Field(min_length=1)]]


@cache
def system_tables(system: System, file: str = _FILE) -> Mapping[str, Table]:
    """Return a rule system's tables by key. One from another package may have none."""
    try:
        text = system.data.text(file)
    except FileNotFoundError:
        return {}
    shelf = shelve(drafts_in(text, file), {}, Shelf())
    if shelf.faults:
        raise FileRefused(fault for _, fault in shelf.faults)
    return {
        key: replace(table, is_a_deck=table.dice in ("", NO_DICE) and len(table.rows) > 1)
        for key, table in shelf.tables.items()
    }


def enclosure(shelf: Shelf) -> dict[str, dict[str, Any]]:
    """Write the player's tables, and their faults, as plain data for a game to keep."""
    tables = {
        key: [table.name, table.dice, [[row.lowest, row.highest, row.text] for row in table.rows]]
        for key, table in shelf.tables.items()
    }
    faults = [[key, f"{e.file}, line {e.line}: {e.message}"] for key, e in shelf.faults]
    return {_TABLES: tables, _FAULTS: {"all": faults}}


def faults_enclosed(sections: Mapping[str, Mapping[str, Any]]) -> list[str]:
    return [message for _, message in sections.get(_FAULTS, {}).get("all", ())]


def make_table(system: System, run: Run, name: str, rows: Sequence[str]) -> None:
    """Add a table that the player has typed, in place of any with its name. Raises BadAnswer."""
    draft = Draft("", 1, name, [DraftRow(1, each) for each in rows])
    shelf = shelve([draft], {**system_tables(system), **own_tables(run)}, Shelf())
    if shelf.faults:
        raise BadAnswer(shelf.faults[0][1].message)
    add_entries(run, {_TABLES: enclosure(shelf)[_TABLES]})


def own_tables(run: Run) -> dict[str, Table]:
    """Return the player's tables by key. One whose file has gone bad or away stays as it was."""
    copies = (run.state.improvised or {}).get(_TABLES, {})
    return {key: table for key, copy in copies.items() if (table := _table(copy))}


def own_faults(run: Run) -> list[tuple[str, str]]:
    """List what is wrong in the player's files, each with the key of its table or file."""
    try:
        written = (run.state.improvised or {}).get(_FAULTS, {}).get("all", "[]")
        faults: list[tuple[str, str]] = _reader(list[tuple[str, str]]).validate_json(written)
    except ValidationError:
        return []
    return faults


@cache
def _reader(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@lru_cache(maxsize=4096)
def _table(copy: str) -> Table | None:
    """Read a copy, unless an edit to the save or the flow has spoilt it."""
    try:
        name, dice, rows = _reader(_Copy).validate_json(copy)
    except ValidationError:
        return None
    table = Table(name, tuple(Row(*row) for row in rows), dice)
    if dice in ("", NO_DICE):
        return table if 1 <= table.rows[-1].highest <= MOST_SIDES else None
    return table if dice_as_kept(dice) == dice else None
