"""Reads the data files, and lists the names that authors can use from them."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from gravelight.core.safe_text import slug
from gravelight.engine.system_data import SystemData, aliases
from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Skill
from gravelight.systems.chill.rules.casework.methods import Method, Quantity, Result
from gravelight.systems.chill.rules.conditions import AILMENTS
from gravelight.systems.chill.rules.disciplines import Discipline
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.rules.journeys.travel import City, Means, Terrain, Weather
from gravelight.systems.chill.rules.weapons import Melee, Missile, Weapon

T = TypeVar("T")

SENSE = "sense-unknown"
UNSKILLED = "unskilled-melee"


DATA = SystemData("gravelight.systems.chill")

_ABILITY_OF = {short: ability for ability, short in ABBREVIATIONS.items()}


def _skills(entries: dict[str, Any]) -> dict[str, Skill]:
    return {
        id: Skill(id, entry["name"], tuple(_ABILITY_OF[each] for each in entry["based_on"].split()))
        for id, entry in entries.items()
    }


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(each) for key, each in value.items() if key != "aliases"}
    return tuple(value) if isinstance(value, list) else value


def _weapon(id: str, entry: dict[str, Any]) -> Weapon:
    melee = Melee(**entry["melee"]) if "melee" in entry else None
    missile = Missile(**_with_tuples(entry["missile"])) if "missile" in entry else None
    return Weapon(id, id, entry["name"], melee, missile, tuple(entry.get("made_of", ())))


def with_implied_kinds(*words: str) -> tuple[str, ...]:
    """Return those kinds of thing, and every kind that they imply."""
    kinds = [slug(word) for word in words]
    return tuple(dict.fromkeys((*kinds, *(more for k in kinds for more in _THINGS.get(k, ())))))


_SKILL_DATA, _ART_DATA, _WEAPON_DATA = DATA["skills.toml"], DATA["art.toml"], DATA["weapons.toml"]
_WAY_DATA, _THINGS = DATA["evil_way.toml"], DATA["things.toml"]
_CREATURE_DATA = DATA["bestiary.toml"]

BESTIARY = _CREATURE_DATA["creatures"]
EVIL_WAY = {id: Discipline(id, **_with_tuples(entry)) for id, entry in _WAY_DATA.items()}
SKILLS = _skills(_SKILL_DATA)
DISCIPLINES = _skills(_ART_DATA)
WEAPONS = {id: _weapon(id, entry) for id, entry in _WEAPON_DATA.items()}
STONES = "stones"  # picked up on the spot, and so not among those that a new envoy is offered
ARMOURY = {id: each for id, each in WEAPONS.items() if id != STONES}
WEAPON_SKILLS = {id for id, entry in _SKILL_DATA.items() if entry.get("weapon")}
LANGUAGES = {id: entry["language"] for id, entry in _SKILL_DATA.items() if "language" in entry}
PART_OF = {id: entry["part_of"] for id, entry in _SKILL_DATA.items() if "part_of" in entry}
# What a check of an ability or a skill calls for, beyond being able to act.
NEEDS: dict[str, tuple[Need, ...]] = {
    "perception": ("search",),
    "agility": ("move",),
    UNSKILLED: ("attack",),
    **{id: ("attack",) for id, skill in SKILLS.items() if skill.combat},
    **{id: tuple(entry["needs"]) for id, entry in _SKILL_DATA.items() if "needs" in entry},
}

NAMES = {
    "abilities": LooseNames("ability", ABBREVIATIONS, _ABILITY_OF),
    "skills": LooseNames("skill", SKILLS, aliases(_SKILL_DATA)),
    "checks": LooseNames(
        "ability or skill",
        [*ABBREVIATIONS, *SKILLS, SENSE, UNSKILLED],
        {
            **_ABILITY_OF,
            **aliases(_SKILL_DATA),
            **dict.fromkeys(("sense", "sensing unknown", "sensing the unknown"), SENSE),
        },
    ),
    "disciplines": LooseNames("discipline", DISCIPLINES, aliases(_ART_DATA)),
    "ways": LooseNames("discipline", EVIL_WAY, aliases(_WAY_DATA)),
    "ailments": LooseNames("condition", AILMENTS),
    "weapons": LooseNames("weapon", WEAPONS, aliases(_WEAPON_DATA)),
    "characters": LooseNames("character", DATA["envoys.toml"]["characters"]),
    "creatures": LooseNames("creature", BESTIARY, _CREATURE_DATA["aliases"]),
}


_TRAVEL_DATA = DATA["journeys.toml"]


def _travel_table(section: str, kind: Callable[..., T]) -> dict[str, T]:
    return {id: kind(**_with_tuples(entry)) for id, entry in _TRAVEL_DATA[section].items()}


def _travel_names(section: str, noun: str) -> LooseNames:
    entries = _TRAVEL_DATA[section].items()
    others = {alias: id for id, entry in entries for alias in entry.get("aliases", ())}
    return LooseNames(noun, _TRAVEL_DATA[section], others)


MEANS = _travel_table("means", Means)
WEATHER = _travel_table("weather", Weather)
TERRAIN = _travel_table("terrain", Terrain)
CITIES = _travel_table("cities", City)
ROADS: dict[str, int] = _TRAVEL_DATA["roads"]
CITY_NAMES = _travel_names("cities", "city")
TRAVEL_NAMES = {
    "means": _travel_names("means", "means of travel"),
    "weathers": _travel_names("weather", "weather"),
    "terrains": _travel_names("terrain", "terrain"),
    "roads": LooseNames("kind of road", ROADS),
}


def city(name: str) -> City | None:
    return CITIES.get(CITY_NAMES.find(name) or "")


def miles_between(one: City, other: City) -> int:
    earlier, later = sorted((one, other), key=lambda each: len(each.miles))
    return later.miles[len(earlier.miles)]


_QUANTITIES = ("before", "before_again", "takes", "lasts", "uses")


def _parsed(entry: dict[str, Any]) -> dict[str, Any]:
    parsed = {key: Quantity.parse(v) if key in _QUANTITIES else v for key, v in entry.items()}
    return parsed | ({"needs": tuple(entry["needs"])} if "needs" in entry else {})


def _method(id: str, entry: dict[str, Any]) -> Method:
    results = {code: Result(**_parsed(v)) for code, v in entry.items() if isinstance(v, dict)}
    keys = {key: v for key, v in _parsed(entry).items() if key not in (*results, "like")}
    tongues = keys.pop("languages", None)
    skills = keys.pop("skills", None) or [s for s, kind in LANGUAGES.items() if kind == tongues]
    return Method(id, skills=tuple(skills), results=results, **keys)


@cache
def methods() -> dict[str, Method]:
    entries = DATA["methods.toml"]
    return {id: _method(id, entries.get(e.get("like"), {}) | e) for id, e in entries.items()}


@cache
def methods_of(step: str) -> dict[str, Method]:
    """Return the methods that a step uses, by skill."""
    return {id: each for each in methods().values() if each.step == step for id in each.skills}
