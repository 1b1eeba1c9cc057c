"""Characters, made from their tables."""

from collections.abc import Mapping
from functools import cache

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.story.adventure import Adventure
from gravelight.systems.harn.catalog import ARMOUR, DATA, NAMES, SKILLS, armed_with
from gravelight.systems.harn.rules.beings import ATTRIBUTES, Being, opening_level
from gravelight.systems.harn.tables import CharacterTable, Figures

_ORDINARY = 10  # an attribute that is not given


def opening_levels(attributes: Mapping[str, int], chosen: tuple[str, ...]) -> dict[str, int]:
    levels = {id: opening_level(e, attributes, chosen=id in chosen) for id, e in SKILLS.items()}
    return {id: level for id, level in levels.items() if level}


def being_from(id: str, name: str, table: Figures, chosen: tuple[str, ...] = ()) -> Being:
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
        being_from(id, table.name, table, tuple(table.chosen)),
        short_name=table.short_name or short_name_of(table.name),
        calling=table.calling,
        baggage=table.baggage,
        born=table.born,
        morality=table.morality,
        deity=table.deity or "",
        piety=table.piety,
        **table.common_fields,
    )


@cache
def _built_in() -> dict[str, Being]:
    tables = DATA.read_all(CharacterTable, NAMES, "characters.toml", "characters")
    return {id: character(id, each) for id, each in tables.items()}


def ready_made(adventure: Adventure) -> dict[str, Being]:
    """Return the ready-made characters by id, the adventure's before the system's."""
    own = {id: character(id, e) for id, e in adventure.system_tables["characters"].items()}
    return own | {id: each for id, each in _built_in().items() if id not in own}
