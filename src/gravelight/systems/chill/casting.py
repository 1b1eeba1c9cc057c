"""Envoys and creatures, made from their tables, and what each of them carries."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any, cast

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.story.source import Source
from gravelight.story.tables import T, read_table
from gravelight.story.vocabulary import Context, Vocabulary
from gravelight.systems.chill.catalog import DISCIPLINES, NAMES, SKILLS, WEAPONS, data_text
from gravelight.systems.chill.rules.abilities import Abilities, Rank, Skill
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.insight import insight_value
from gravelight.systems.chill.rules.traits import Traits
from gravelight.systems.chill.rules.weapons import Kit, SpecialAmmunition, Spill
from gravelight.systems.chill.tables import CharacterTable, CreatureTable, Gear

_TITLES = ("dr", "prof", "mr", "mrs", "ms", "miss", "rev", "sir", "lady", "lord", "the")


def _read(model: type[T], file: str, section: str) -> dict[str, T]:
    source, context = Source.parse(data_text(file), file), Context(Vocabulary(), NAMES)
    return {id: read_table(model, source, context, section, id) for id in source.data[section]}


@cache
def _own_envoys() -> dict[str, Envoy]:
    tables = _read(CharacterTable, "envoys.toml", "characters")
    return {id: envoy(id, table) for id, table in tables.items()}


@cache
def _bestiary() -> dict[str, CreatureTable]:
    return _read(CreatureTable, "bestiary.toml", "creatures")


def ready_made(adventure: Adventure) -> dict[str, Envoy]:
    """The adventure's own first."""
    own = {id: envoy(id, table) for id, table in adventure.system_tables["characters"].items()}
    return own | {id: each for id, each in _own_envoys().items() if id not in own}


def _ranked(skills: Mapping[str, Rank]) -> tuple[Skill, ...]:
    return tuple(replace(SKILLS[id], rank=rank) for id, rank in skills.items())


def envoy(id: str, table: CharacterTable) -> Envoy:
    abilities = Abilities(**table.abilities)
    first_word = table.name.split()[0]
    titled = first_word.lower().rstrip(".") in _TITLES
    return Envoy(
        id=id,
        name=table.name,
        short_name=table.short_name or (table.name if titled else first_word),
        abilities=abilities,
        body=Body(abilities.stamina, abilities.stamina),
        willpower=abilities.willpower,
        skills=_ranked(table.skills),
        weapons=tuple(dict.fromkeys(table.weapons)),
        calling=table.calling,
        about=table.about,
        art=tuple(DISCIPLINES[id] for id in table.art),
    )


@lru_cache(maxsize=256)
def creature(adventure: Adventure, id: str) -> Creature:
    table: CreatureTable = adventure.system_tables["creatures"].get(id) or _bestiary()[id]
    keys = _written(_bestiary()[table.base]) if table.base else {}
    if table.name:
        keys.pop("short_name", None)
    for key, value in _written(table).items():
        keys[key] = {**keys.get(key, {}), **value} if isinstance(value, dict) else value
    keys.setdefault("nature", "unknown")
    abilities = Abilities(**keys.get("abilities", {}))
    stamina = abilities.stamina or 1  # what has no body never loses it
    traits = Traits(**{each.name: keys[each.name] for each in fields(Traits) if each.name in keys})
    by_the_formula = insight_value(
        traits, **{key: keys.get(key, 0) for key in ("fear", "evil_way", "disciplines", "unique")}
    )
    return Creature(
        id=id,
        name=keys["name"],
        short_name=keys.get("short_name") or _in_mid_sentence(keys["name"]),
        abilities=abilities,
        body=Body(stamina, stamina),
        willpower=abilities.willpower,
        skills=_ranked(keys.get("skills", {})),
        weapons=tuple(dict.fromkeys(keys.get("weapons", ()))),
        traits=traits,
        kind=table.base or id,
        entry=id,
        fear=keys.get("fear", 0),
        insight_value=keys.get("insight", by_the_formula),
    )


def ally(adventure: Adventure, id: str) -> Creature:
    """A creature, or a character whom the program plays."""
    if id in adventure.context.names["creatures"].ids:
        return creature(adventure, id)
    character = ready_made(adventure)[id]
    return Creature(kind=id, **{each.name: getattr(character, each.name) for each in fields(Being)})


def _written(table: CreatureTable) -> dict[str, Any]:
    values = {key: getattr(table, key) for key in table.model_fields_set}
    return {key: tuple(value) if type(value) is list else value for key, value in values.items()}


def _in_mid_sentence(name: str) -> str:
    first, _, rest = name.partition(" ")
    if first in ("The", "A", "An"):
        return f"{first.lower()} {rest}"
    is_a_proper_name = bool(rest) and name.split()[-1][0].isupper()
    return name if is_a_proper_name else f"the {name[:1].lower()}{name[1:]}"


def kit_of(run: Run, being: Being) -> Kit:
    carried = run.state.carried.get(being.id, ()) if isinstance(being, Envoy) else ()
    return _kit(run.adventure, being.weapons, carried)


@lru_cache(maxsize=256)
def _kit(adventure: Adventure, weapons: tuple[str, ...], carried: tuple[str, ...]) -> Kit:
    gear = {id: cast(Gear, adventure.items[id]) for id in carried}
    found = [
        replace(WEAPONS[item.weapon], id=f"item:{id}", name=item.name.lower(), spare=item.rounds)
        for id, item in gear.items()
        if item.weapon
    ]
    return Kit(
        weapons=(*(WEAPONS[id] for id in weapons), *found),
        special=tuple(
            SpecialAmmunition(f"special:{id}", item.ammunition, item.rounds or 0)
            for id, item in gear.items()
            if item.ammunition
        ),
        spills=tuple(Spill(id, item.name, item.spill) for id, item in gear.items() if item.spill),
        light=max((item.light for item in gear.values()), default=0),
        cumbersome=any(item.cumbersome for item in gear.values()),
    )
