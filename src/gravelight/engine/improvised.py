"""What the player of a free game has added to its adventure: steps, people and things.

The state holds them as JSON, so a save needs no other file in order to open.
"""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast
from weakref import WeakKeyDictionary

from gravelight.story.adventure import Adventure
from gravelight.story.references import Recorder
from gravelight.story.validation.money import Money
from gravelight.story.validation.schema import TABLES
from gravelight.story.validation.steps import Step, read_step
from gravelight.story.vocabulary import Context, LooseNames, Names

FREE_FILE = "free_play.toml"  # in a system's data folder
TYPED = "typed/"  # begins the owner of a typed step; the rest is the step's table

Entries = Mapping[str, Mapping[str, str]]  # each table as JSON, by section and id

_ORIGINALS: WeakKeyDictionary[Adventure, Adventure] = WeakKeyDictionary()


def free_id(system: str) -> str:
    """Return the id of the adventure in which a system is played freely."""
    return f"free-play-{system}"


def is_free(adventure: Adventure) -> bool:
    header = adventure.header
    return header.id == free_id(header.system) and adventure.path.name == FREE_FILE


def typed_owner(table: Mapping[str, Any]) -> str:
    """Return the owner of a frame that runs this step."""
    return TYPED + json.dumps(table, ensure_ascii=False)


@lru_cache(maxsize=64)
def typed_step(adventure: Adventure, owner: str, party: tuple[str, ...]) -> Step:
    """Read the step of a `typed_owner`, which can name anyone in the party. Raises ValueError."""
    return read_typed_step(adventure.context, owner, party)


def read_typed_step(context: Context, owner: str, party: tuple[str, ...]) -> Step:
    characters = cast(LooseNames, context.names["characters"]).plus(party)
    context = replace(context, names={**context.names, "characters": characters})
    return read_step(json.loads(owner.removeprefix(TYPED)), context)


def with_entries(adventure: Adventure, entries: Entries | None) -> Adventure:
    """Return the adventure with these tables, in place of any others that were added to it.

    A section that adventures do not have is left out. Raises ValueError for a faulty table.
    """
    original = _ORIGINALS.get(adventure, adventure)
    sections = original.context.vocabulary.tables
    added = tuple(
        (section, id, table)
        for section, tables in (entries or {}).items()
        if section in sections
        for id, table in tables.items()
    )
    return _extended(original, added) if added else original


@lru_cache(maxsize=8)
def _extended(original: Adventure, added: tuple[tuple[str, str, str], ...]) -> Adventure:
    raw: dict[str, dict[str, Any]] = {}
    for section, id, table in added:
        raw.setdefault(section, {})[id] = json.loads(table)
    context = context_with(original, raw)
    tables = {section: dict(each) for section, each in original.system_tables.items()}
    known = original.context.compiled  # so that one more table is all that there is to read
    for entry in added:
        section, id, _ = entry
        if entry not in known:
            model = context.vocabulary.tables[section]
            known[entry] = model.model_validate(raw[section][id], context=context)
        tables[section][id] = known[entry]
    common: dict[str, Any] = {section: tables[section] for section in TABLES if section in tables}
    extended = replace(original, context=context, system_tables=tables, **common)
    _ORIGINALS[extended] = original
    return extended


def context_with(adventure: Adventure, added: Mapping[str, Mapping[str, Any]]) -> Context:
    """Return what tables are checked against once these are added, by section and id."""
    context = adventure.context
    written = {
        section: {**own, **added.get(section, {})} for section, own in context.written.items()
    }
    # A character is a companion, and so can leave, only if some step has them join.
    written["routines"]["companions"] = {"do": [{"join": list(written["characters"])}]}
    names = dict(context.names)
    for section in added:
        own, ids = context.vocabulary.names.get(section), written[section]
        names[section] = own.plus(ids) if own else Names(names[section].kind, ids)
    kept: dict[object, Any] = {Money: context.compiled[Money]} if Money in context.compiled else {}
    return replace(context, names=names, written=written, compiled=kept, recorder=Recorder())
