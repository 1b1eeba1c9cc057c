"""Finds the ids by which the story view looks up words, since a fight knows things by name."""

from functools import lru_cache

from gravelight.story.adventure import Adventure
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.creatures import inherited, lineage
from gravelight.systems.cryptcrawl.rules.fight.state import Names
from gravelight.systems.cryptcrawl.rules.gear import FISTS


@lru_cache(maxsize=8)
def names_in(adventure: Adventure) -> Names:
    catalog = catalog_of(adventure)
    kinds = catalog.entries_of("creatures")
    weapons: dict[str, tuple[str, ...]] = {FISTS.name: ("fists",)}
    weapons |= {each.name: (id,) for id, each in catalog.gear.items() if each.is_weapon}
    weapons |= {each.name: (id, each.weapon) for id, each in adventure.items.items() if each.weapon}
    return Names(
        called={id: inherited(catalog, id).called for id in kinds},
        lineages={id: lineage(catalog, id) for id in kinds},
        of_weapons={name.casefold(): ids for name, ids in weapons.items()},
        of_aces={each.name: (id,) for id, each in catalog.aces.items()},
    )
