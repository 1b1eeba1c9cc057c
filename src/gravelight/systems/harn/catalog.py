"""What is in the data files, and its names."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.engine.system_data import SystemData, aliases
from gravelight.story.clock import EvenCalendar
from gravelight.story.vocabulary import LooseNames
from gravelight.systems.harn.rules import almanac
from gravelight.systems.harn.rules.beings import ATTRIBUTES, Skill
from gravelight.systems.harn.rules.gathering import Fish
from gravelight.systems.harn.rules.gear import ASPECTS, Armour, Weapon
from gravelight.systems.harn.rules.religion import Deity
from gravelight.systems.harn.rules.weather import Weather

DATA = SystemData("gravelight.systems.harn")
CALENDAR = EvenCalendar(almanac.MONTHS, almanac.DAYS_IN_MONTH, "720-04-01 08:00")
ATTRIBUTE_OF = {short: attribute for attribute, short in ATTRIBUTES.items()}
_GEAR, _NATURE = DATA["gear.toml"], DATA["nature.toml"]


class Lamp(NamedTuple):
    name: str
    feet: int
    hours: int


def _skill(id: str, based_on: str, convocation: str = "", **more: Any) -> Skill:
    return Skill(
        id, capitalised(id), tuple(ATTRIBUTE_OF[each] for each in based_on.split()), **more
    )


def _weapon(id: str, entry: Mapping[str, Any]) -> Weapon:
    ranges = _GEAR["ranges"].get(id, _GEAR["ranges"]["melee"])
    return Weapon(id, id.replace("-", " "), ranges=tuple(ranges), **entry)


def _armour(material: str, garment: str) -> Armour:
    stuff, cut = _GEAR["materials"][material], _GEAR["garments"][garment]
    stops = dict(zip(ASPECTS, stuff["stops"], strict=True))
    pounds = round(stuff["pounds"] * cut["share"] / 100)
    return Armour(f"{material} {garment}", stops, tuple(cut["covers"]), pounds)


SKILLS = {id: _skill(id, **entry) for id, entry in DATA["skills.toml"].items()}
CONVOCATIONS = {id: e["convocation"] for id, e in DATA["skills.toml"].items() if "convocation" in e}
WEAPONS = {id: _weapon(id, entry) for id, entry in _GEAR["weapons"].items()}
ARMOUR = {f"{m}-{g}": _armour(m, g) for m in _GEAR["materials"] for g in _GEAR["garments"]}
LIGHTS = {id: Lamp(**entry) for id, entry in _GEAR["lights"].items()}
DEITIES = {
    id: Deity(**entry | {"morality": tuple(entry["morality"])})
    for id, entry in DATA["deities.toml"].items()
}
FISH = {
    waters: [Fish(name, up_to, Formula.parse(dice)) for name, up_to, dice in species]
    for waters, species in _NATURE["fish"].items()
}
CHARTS: Mapping[str, Sequence[Weather]] = {
    season: [
        Weather(sky, wind, sky in _NATURE["weather"]["foul"])
        for sky, wind in _NATURE["weather"][season]
    ]
    for season in almanac.SEASONS
}
BESTIARY = DATA["creatures.toml"]["creatures"]

NAMES = {
    "attributes": LooseNames("attribute", ATTRIBUTES, ATTRIBUTE_OF),
    "skills": LooseNames("skill", SKILLS),
    "checks": LooseNames("attribute or skill", [*ATTRIBUTES, *SKILLS], ATTRIBUTE_OF),
    "weapons": LooseNames("weapon", WEAPONS, {"shield": "round-shield"}),
    "armour": LooseNames("armour", ARMOUR),
    "deities": LooseNames("deity", DEITIES, aliases(DATA["deities.toml"])),
    "stores": LooseNames("store", ["food", "water", "herbs", *LIGHTS]),
    "characters": LooseNames("character", DATA["characters.toml"]["characters"]),
    "creatures": LooseNames("creature", BESTIARY),
}


def armed_with(kinds: Iterable[str]) -> tuple[Weapon, ...]:
    weapons: list[Weapon] = []
    for kind in kinds:
        twins = sum(each.kind == kind for each in weapons)
        weapons.append(replace(WEAPONS[kind], id=f"{kind}#{twins + 1}" if twins else kind))
    return tuple(weapons)
