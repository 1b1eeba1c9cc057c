"""The skills, disciplines and weapons in the data files, and their names."""

from importlib.resources import files
from typing import Any

import tomli

from gravelight.story.vocabulary import LooseNames
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Skill
from gravelight.systems.chill.rules.weapons import Melee, Missile, Weapon

SENSE = "sense-unknown"
UNSKILLED = "unskilled-melee"


def data_text(name: str) -> str:
    return (files("gravelight.systems.chill") / "data" / name).read_text("utf-8")


def _data(name: str) -> dict[str, Any]:
    return tomli.loads(data_text(name))


def _aliases(entries: dict[str, Any]) -> dict[str, str]:
    return {
        alias: id
        for id, entry in entries.items()
        for alias in (entry["name"], *entry.get("aliases", ()))
    }


_ABILITY_OF = {short: ability for ability, short in ABBREVIATIONS.items()}


def _skills(entries: dict[str, Any]) -> dict[str, Skill]:
    return {
        id: Skill(id, entry["name"], tuple(_ABILITY_OF[each] for each in entry["based_on"].split()))
        for id, entry in entries.items()
    }


def _weapon(id: str, entry: dict[str, Any]) -> Weapon:
    missile = {k: tuple(v) if type(v) is list else v for k, v in entry.get("missile", {}).items()}
    melee = Melee(**entry["melee"]) if "melee" in entry else None
    return Weapon(id, id, entry["name"], melee, Missile(**missile) if missile else None)  # type: ignore[arg-type]


_SKILL_DATA, _ART_DATA, _WEAPON_DATA = map(_data, ("skills.toml", "art.toml", "weapons.toml"))

SKILLS = _skills(_SKILL_DATA)
DISCIPLINES = _skills(_ART_DATA)
WEAPONS = {id: _weapon(id, entry) for id, entry in _WEAPON_DATA.items()}
WEAPON_SKILLS = {id for id, entry in _SKILL_DATA.items() if entry.get("weapon")}
SEARCHES = {"perception", *(id for id, entry in _SKILL_DATA.items() if entry.get("searching"))}

NAMES = {
    "abilities": LooseNames("ability", ABBREVIATIONS, _ABILITY_OF),
    "skills": LooseNames("skill", SKILLS, _aliases(_SKILL_DATA)),
    "checks": LooseNames(
        "ability or skill",
        [*ABBREVIATIONS, *SKILLS, SENSE, UNSKILLED],
        {
            **_ABILITY_OF,
            **_aliases(_SKILL_DATA),
            **dict.fromkeys(("sense", "sensing unknown", "sensing the unknown"), SENSE),
        },
    ),
    "disciplines": LooseNames("discipline", DISCIPLINES),
    "weapons": LooseNames("weapon", WEAPONS, _aliases(_WEAPON_DATA)),
    "characters": LooseNames("character", _data("envoys.toml")["characters"]),
    "creatures": LooseNames("creature", _data("bestiary.toml")["creatures"]),
}
