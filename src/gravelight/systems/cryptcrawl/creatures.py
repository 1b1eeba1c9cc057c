"""Monsters, made from their tables."""

from functools import lru_cache

from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.catalog import Catalog, built_in
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import Characteristics
from gravelight.systems.cryptcrawl.rules.gear import Gear, Stack, packed


def _inherited(catalog: Catalog, id: str) -> tables.CreatureTable:
    table: tables.CreatureTable = catalog.entries_of("creatures")[id]
    if table.base is None:
        return table
    base = built_in("creatures")[id] if table.base == id else _inherited(catalog, table.base)
    return base.model_copy(update={key: getattr(table, key) for key in table.model_fields_set})


def _monster(catalog: Catalog, id: str) -> Monster:
    it = _inherited(catalog, id)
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
