"""From tables to cards, gear, monsters and warriors: the system's own, and an adventure's."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property, lru_cache
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.story.adventure import Adventure
from gravelight.story.validation.tables import Table
from gravelight.systems.cryptcrawl import tables
from gravelight.systems.cryptcrawl.names import DATA, NAMES, SECTIONS
from gravelight.systems.cryptcrawl.rules import circles, growth
from gravelight.systems.cryptcrawl.rules.beings import FIRST_PURSE, Monster, Warrior
from gravelight.systems.cryptcrawl.rules.cards import (
    UNIVERSAL,
    Ace,
    Adaption,
    Base,
    Card,
    Characteristics,
    Hand,
)
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Gear, Pack, Stack, packed, stow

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
def _built_in(section: str) -> dict[str, Any]:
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
        self._own = own

    def _tables(self, section: str) -> dict[str, Any]:
        return {**_built_in(section), **self._own.get(section, {})}

    @cached_property
    def expertises(self) -> dict[str, str]:
        return {id: each.name for id, each in self._tables("expertises").items()}

    @cached_property
    def deeds(self) -> dict[str, str]:
        return {id: each.name for id, each in self._tables("deeds").items()}

    @cached_property
    def aces(self) -> dict[str, Ace]:
        entries = self._tables("aces").items()
        return {id: ace_from(each, self.expertises[each.expertise]) for id, each in entries}

    @cached_property
    def adaptions(self) -> dict[str, Adaption]:
        return {id: adaption_from(each) for id, each in self._tables("adaptions").items()}

    @cached_property
    def gear(self) -> dict[str, Gear]:
        entries = self._tables("gear")
        return {
            id: gear_from(each, entries[each.ammunition].name if each.ammunition else "")
            for id, each in entries.items()
        }

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return {id: self._monster(id) for id in self._tables("creatures")}

    @cached_property
    def warriors(self) -> dict[str, Warrior]:
        entries = {**self._own.get("characters", {}), **self._tables("characters")}
        return {id: self.warrior(id, each) for id, each in entries.items()}

    def hand(self, cards: Iterable[tuple[str, int]]) -> Hand:
        return tuple(Card(self.aces[id], points) for id, points in cards)

    def pack(self, counts: Mapping[str, int]) -> Pack:
        pack: Pack = ()
        for id, count in counts.items():
            pack = stow(pack, self.gear[id], count)
        return pack

    def warrior(self, id: str, table: tables.CharacterTable) -> Warrior:
        """Build a warrior. What is left of the first ten points and first purse is theirs."""
        pack, locker = self.pack(table.gear), self.pack(table.locker)
        change = FIRST_PURSE - sum(each.gear.price * each.count for each in pack + locker)
        learnt = (self.expertises[each] for each in table.expertises)
        warrior = Warrior(
            id,
            table.name,
            table.short_name or short_name_of(table.name),
            Characteristics(),
            table.about,
            self.hand(table.aces),
            pack,
            base=BASES[table.base],
            appearance=table.appearance,
            gender=table.gender,
            expertises=tuple(dict.fromkeys((UNIVERSAL, *learnt))),
            adaptions=tuple(self.adaptions[each] for each in table.adaptions),
            rp=table.rp,
            lives=table.lives,
            purse=max(0, change) if table.gold is None else table.gold * GOLD,
            locker=locker,
        )
        spare = max(0, circles.FIRST_POINTS - warrior.card_points)
        return growth.totalled(replace(warrior, spare_points=spare))

    def _inherited(self, id: str) -> tables.CreatureTable:
        table: tables.CreatureTable = self._tables("creatures")[id]
        if table.base is None:
            return table
        base = _built_in("creatures")[id] if table.base == id else self._inherited(table.base)
        return base.model_copy(update={key: getattr(table, key) for key in table.model_fields_set})

    def _monster(self, id: str) -> Monster:
        it = self._inherited(id)
        gear = [
            Gear(it.attack_name, "melee", attack=it.attack, damage=it.damage),
            Gear("guard", "shield", parry=it.parry),
            Gear("armour", "armour", armour=it.armour),
        ]
        if it.ranged is not None:
            gear.append(Gear(it.ranged_name, "missile", attack=it.ranged, damage=it.damage))
        total = Characteristics(it.toughness, it.move, it.initiative, it.actions)
        traits = it.model_dump(include={"rp", "cover", "wits", "mindless", "lurks"})
        hand, pack = self.hand(it.aces), packed(map(Stack, gear))
        return Monster(id, it.name, it.name, total, it.about, hand, pack, kind=id, **traits)


STOCK = Catalog({})


@lru_cache(maxsize=8)
def catalog_of(adventure: Adventure) -> Catalog:
    return Catalog(adventure.system_tables)
