"""People and creatures, made from their tables."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.story.adventure import Adventure
from gravelight.systems.harn.catalog import ARMOUR, DATA, NAMES, SKILLS, armed_with
from gravelight.systems.harn.rules.beings import ATTRIBUTES, Being, opening_level
from gravelight.systems.harn.rules.gear import ASPECTS, Armour, Weapon
from gravelight.systems.harn.tables import CharacterTable, CreatureTable, Figures

_ORDINARY = 10  # an attribute that is not given


def opening_levels(attributes: Mapping[str, int], chosen: tuple[str, ...]) -> dict[str, int]:
    levels = {id: opening_level(e, attributes, chosen=id in chosen) for id, e in SKILLS.items()}
    return {id: level for id, level in levels.items() if level}


def _being(id: str, name: str, table: Figures, chosen: tuple[str, ...] = ()) -> Being:
    attributes = dict.fromkeys(ATTRIBUTES, _ORDINARY) | table.attributes
    return Being(
        id,
        name,
        name,
        attributes,
        opening_levels(attributes, chosen) | table.skills,
        table.height,
        table.weight,
        armed_with(table.weapons),
        tuple(ARMOUR[each] for each in table.armour),
        about=table.about,
        chosen=chosen,
    )


def character(id: str, table: CharacterTable) -> Being:
    return replace(
        _being(id, table.name, table, tuple(table.chosen)),
        short_name=table.short_name or short_name_of(table.name),
        calling=table.calling,
        baggage=table.baggage,
        born=table.born,
        morality=table.morality,
        deity=table.deity or "",
        piety=table.piety,
    )


@cache
def _own_characters() -> dict[str, Being]:
    tables = DATA.read_all(CharacterTable, NAMES, "characters.toml", "characters")
    return {id: character(id, each) for id, each in tables.items()}


def ready_made(adventure: Adventure) -> dict[str, Being]:
    """Return the ready-made characters by id, the adventure's before the system's."""
    own = {id: character(id, e) for id, e in adventure.system_tables["characters"].items()}
    return own | {id: each for id, each in _own_characters().items() if id not in own}


def _inherited(written: Mapping[str, CreatureTable], id: str) -> CreatureTable:
    """Return a creature's table laid over its base's. Attributes, skills and hide are merged."""
    table = written.get(id) or DATA.read(CreatureTable, NAMES, "creatures.toml", "creatures", id)
    if table.base is None:
        return table
    base = _inherited({} if table.base == id else written, table.base)
    own: dict[str, Any] = {key: getattr(table, key) for key in table.model_fields_set}
    for key in ("attributes", "skills", "hide"):
        own[key] = getattr(base, key) | getattr(table, key)
    return base.model_copy(update=own)


@lru_cache(maxsize=256)
def creature(adventure: Adventure, id: str) -> Being:
    table = _inherited(adventure.system_tables["creatures"], id)
    being = _being(id, table.name or id.replace("-", " "), table)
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
    )
