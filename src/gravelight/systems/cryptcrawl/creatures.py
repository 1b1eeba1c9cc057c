"""Monsters, made from their tables."""

from functools import lru_cache

from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.catalog import Catalog, built_in
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import Characteristics
from gravelight.systems.cryptcrawl.rules.gear import Gear, Stack, packed


def inherited(catalog: Catalog, id: str) -> tables.CreatureTable:
    """Return the creature's table, with its gaps filled from its bases."""
    table: tables.CreatureTable = catalog.entries_of("creatures")[id]
    if table.base is None:
        return table
    base = built_in("creatures")[id] if table.base == id else inherited(catalog, table.base)
    own = {key: getattr(table, key) for key in table.model_fields_set}
    # What a base is called does not fit a creature with another name.
    return base.model_copy(update={"called": ""} | own if "name" in own else own)


def lineage(catalog: Catalog, id: str) -> tuple[str, ...]:
    """Return the id, and then those of its bases."""
    base = catalog.entries_of("creatures")[id].base
    return (id,) if base in (None, id) else (id, *lineage(catalog, base))


def _monster(catalog: Catalog, id: str) -> Monster:
    it = inherited(catalog, id)
    gear = [
        Gear(it.attack_name, "melee", attack=it.attack, damage=it.damage),
        Gear("guard", "shield", parry=it.parry),
        Gear("armour", "armour", armour=it.armour),
    ]
    if it.ranged is not None:
        gear.append(Gear(it.ranged_name, "missile", attack=it.ranged, damage=it.damage))
    total = Characteristics(it.toughness, it.move, it.initiative, it.actions)
    traits = it.model_dump(include={"rp", "cover", "wits", "mindless", "lurks"})
    hand, pack = catalog.hand(it.aces), packed(map(Stack, gear))
    return Monster(id, it.name, it.name, total, it.about, hand, pack, kind=id, **traits)


@lru_cache(maxsize=8)
def monsters(catalog: Catalog) -> dict[str, Monster]:
    return {id: _monster(catalog, id) for id in catalog.entries_of("creatures")}
