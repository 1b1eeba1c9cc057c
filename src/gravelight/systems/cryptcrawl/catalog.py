"""Cards and gear, made from the system's data files and an adventure's tables."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from gravelight.story.adventure import Adventure
from gravelight.story.validation.tables import Table
from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.names import DATA, NAMES, SECTIONS
from gravelight.systems.cryptcrawl.rules.cards import (
    Ace,
    Adaption,
    Base,
    Card,
    Characteristics,
    Hand,
)
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Gear, Pack, stow

MODELS: dict[str, type[Table]] = {
    "expertises": tables.Named,
    "deeds": tables.Named,
    "aces": tables.AceTable,
    "adaptions": tables.AdaptionTable,
    "gear": tables.GearTable,
    "creatures": tables.CreatureTable,
    "characters": tables.CharacterTable,
}
BASES = {
    id: Base(each["name"], Characteristics(each["toughness"], each["move"], each["initiative"]))
    for id, each in DATA["cards.toml"]["bases"].items()
}


@cache
def built_in(section: str) -> dict[str, Any]:
    return DATA.read_all(MODELS[section], NAMES, SECTIONS[section][0], section)


def ace_from(table: tables.AceFigures, expertise: str) -> Ace:
    lasts = table.lasts or int(table.boosts in tables.LASTING)
    usual = tables.USUAL_SEGMENTS.get(table.boosts, ("go-time",))
    if lasts and table.boosts not in tables.LASTING:
        usual = ("warm-up",)
    figures = table.model_dump(include={"universal", "per_point", "actions", "damage", "text"})
    segments = tuple(table.segments) or usual
    return Ace(table.name, table.boosts, segments, expertise, lasts=lasts, **figures)


def adaption_from(table: tables.AdaptionTable) -> Adaption:
    gives = Characteristics(table.toughness, table.move, table.initiative)
    return Adaption(table.name, table.points, gives)


def gear_from(table: tables.GearFigures, ammunition: str) -> Gear:
    figures = table.model_dump(exclude={"gold", "silver", "thrown", "ammunition", "count"})
    price = table.gold * GOLD + table.silver
    return Gear(price=price, ammunition=table.name if table.thrown else ammunition, **figures)


class Catalog:
    """The system's entries and an adventure's. Where an id is in both, the adventure's wins."""

    def __init__(self, own: Mapping[str, Mapping[str, Any]]) -> None:
        self.own = own

    def entries_of(self, section: str) -> dict[str, Any]:
        return {**built_in(section), **self.own.get(section, {})}

    @cached_property
    def expertises(self) -> dict[str, str]:
        return {id: each.name for id, each in self.entries_of("expertises").items()}

    @cached_property
    def deeds(self) -> dict[str, str]:
        return {id: each.name for id, each in self.entries_of("deeds").items()}

    @cached_property
    def aces(self) -> dict[str, Ace]:
        entries = self.entries_of("aces").items()
        return {id: ace_from(each, self.expertises[each.expertise]) for id, each in entries}

    @cached_property
    def adaptions(self) -> dict[str, Adaption]:
        return {id: adaption_from(each) for id, each in self.entries_of("adaptions").items()}

    @cached_property
    def gear(self) -> dict[str, Gear]:
        entries = self.entries_of("gear")
        return {
            id: gear_from(each, entries[each.ammunition].name if each.ammunition else "")
            for id, each in entries.items()
        }

    def hand(self, cards: Iterable[tuple[str, int]]) -> Hand:
        return tuple(Card(self.aces[id], points) for id, points in cards)

    def pack(self, counts: Mapping[str, int]) -> Pack:
        pack: Pack = ()
        for id, count in counts.items():
            pack = stow(pack, self.gear[id], count)
        return pack


STOCK = Catalog({})


@lru_cache(maxsize=8)
def catalog_of(adventure: Adventure) -> Catalog:
    return Catalog(adventure.system_tables)
