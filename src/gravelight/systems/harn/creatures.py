"""Creatures, made from their tables."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from gravelight.core.frozen import replace
from gravelight.story.adventure import Adventure
from gravelight.systems.harn.catalog import DATA, NAMES
from gravelight.systems.harn.characters import being_from
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.gear import ASPECTS, Armour, Weapon
from gravelight.systems.harn.tables import CreatureTable


def _table(written: Mapping[str, CreatureTable], id: str) -> CreatureTable:
    return written.get(id) or DATA.read(CreatureTable, NAMES, "creatures.toml", "creatures", id)


def _inherited(written: Mapping[str, CreatureTable], id: str) -> CreatureTable:
    """Return a creature's table laid over its base's. Attributes, skills and hide are merged."""
    table = _table(written, id)
    if table.base is None:
        return table
    base = _inherited({} if table.base == id else written, table.base)
    own: dict[str, Any] = {key: getattr(table, key) for key in table.model_fields_set}
    for key in ("attributes", "skills", "hide"):
        own[key] = getattr(base, key) | getattr(table, key)
    return base.model_copy(update=own)


def _lineage(written: Mapping[str, CreatureTable], id: str) -> tuple[str, ...]:
    base = _table(written, id).base
    return (id, *_lineage({} if base == id else written, base)) if base else (id,)


@lru_cache(maxsize=256)
def creature(adventure: Adventure, id: str) -> Being:
    table = _inherited(adventure.system_tables["creatures"], id)
    being = being_from(id, table.name or id.replace("-", " "), table)
    natural = tuple(
        Weapon(name, name, "unarmed", impact, natural=True)
        for name, impact in table.natural.items()
    )
    hide = Armour("hide", dict.fromkeys(ASPECTS, 0) | table.hide)
    return replace(
        being,
        short_name=being.name if table.proper else f"the {being.name}",
        weapons=being.weapons + natural,
        armour=(*being.armour, hide) if table.hide else being.armour,
        traits=tuple(table.traits),
        hostile=True,
        kinds=_lineage(adventure.system_tables["creatures"], id),
    )
