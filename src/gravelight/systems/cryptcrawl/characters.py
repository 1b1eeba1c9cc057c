"""Spirit Warriors, made from their tables."""

from functools import lru_cache

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.catalog import BASES, Catalog
from gravelight.systems.cryptcrawl.rules import circles, growth
from gravelight.systems.cryptcrawl.rules.beings import FIRST_PURSE, Warrior
from gravelight.systems.cryptcrawl.rules.cards import UNIVERSAL, Characteristics
from gravelight.systems.cryptcrawl.rules.gear import GOLD


def character(catalog: Catalog, id: str, table: tables.CharacterTable) -> Warrior:
    """Build a warrior. What is left of the first ten points and first purse is theirs."""
    pack, locker = catalog.pack(table.gear), catalog.pack(table.locker)
    change = FIRST_PURSE - sum(each.gear.price * each.count for each in pack + locker)
    learnt = (catalog.expertises[each] for each in table.expertises)
    warrior = Warrior(
        id,
        table.name,
        table.short_name or short_name_of(table.name),
        Characteristics(),
        table.about,
        catalog.hand(table.aces),
        pack,
        base=BASES[table.base],
        appearance=table.appearance,
        gender=table.gender,
        expertises=tuple(dict.fromkeys((UNIVERSAL, *learnt))),
        adaptions=tuple(catalog.adaptions[each] for each in table.adaptions),
        rp=table.rp,
        lives=table.lives,
        purse=max(0, change) if table.gold is None else table.gold * GOLD,
        locker=locker,
        **table.common_fields,
    )
    spare = max(0, circles.FIRST_POINTS - warrior.card_points)
    return growth.totalled(replace(warrior, spare_points=spare))


@lru_cache(maxsize=8)
def warriors(catalog: Catalog) -> dict[str, Warrior]:
    """Return the ready-made warriors by id, the adventure's before the system's."""
    entries = {**catalog.own.get("characters", {}), **catalog.entries_of("characters")}
    return {id: character(catalog, id, each) for id, each in entries.items()}
