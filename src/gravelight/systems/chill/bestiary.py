"""Creatures, made from their tables."""

from dataclasses import fields
from functools import cache, lru_cache
from typing import Any, cast

from gravelight.core.frozen import replace
from gravelight.story.adventure import Adventure
from gravelight.story.validation.tables import Table
from gravelight.systems.chill.catalog import DATA, EVIL_WAY, NAMES
from gravelight.systems.chill.characters import ranked, ready_made
from gravelight.systems.chill.creatures import CreatureTable, in_mid_sentence
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.beings import Being, Creature
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.insight import insight_value
from gravelight.systems.chill.rules.traits import Rite, Traits


@cache
def _own_table(id: str) -> CreatureTable:
    return DATA.read(CreatureTable, NAMES, "bestiary.toml", "creatures", id)


def _table(adventure: Adventure | None, id: str) -> CreatureTable:
    if adventure and (person := adventure.system_tables["people"].get(id)):
        return cast(CreatureTable, person.as_creature)
    written = adventure.system_tables["creatures"].get(id) if adventure else None
    return written or _own_table(id)


@lru_cache(maxsize=256)
def creature_keys(adventure: Adventure | None, id: str) -> dict[str, Any]:
    """Return a creature's keys, laid over its base's. With no adventure, use the bestiary's."""
    table = _table(adventure, id)
    keys, own = dict(creature_keys(None, table.base)) if table.base else {}, _written_keys(table)
    if table.name:
        keys.pop("short_name", None)
    if isinstance(own.get("disciplines"), int):
        own["discipline_count"] = own.pop("disciplines")
    return _overlaid(keys, own)


def _overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    return under | {
        key: _overlaid(under.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in over.items()
    }


def _written_keys(value: Any) -> Any:
    if isinstance(value, Table):
        return {key: _written_keys(getattr(value, key)) for key in value.model_fields_set}
    if isinstance(value, dict):
        return {key: _written_keys(each) for key, each in value.items()}
    return tuple(value) if type(value) is list else value


@lru_cache(maxsize=256)
def creature(adventure: Adventure | None, id: str) -> Creature:
    shapes = (
        _without_shapes(adventure, each).shape
        for each in creature_keys(adventure, id).get("shapes", ())
    )
    return replace(_without_shapes(adventure, id), shapes=tuple(shapes))


def _without_shapes(adventure: Adventure | None, id: str) -> Creature:
    keys: dict[str, Any] = {"nature": "unknown", "fear": 0} | creature_keys(adventure, id)
    abilities = Abilities(**keys.get("abilities", {}))
    stamina = abilities.stamina or 1  # what has no body never loses it
    keys["rites"] = tuple(Rite(id, **rite) for id, rite in keys.get("rites", {}).items())
    traits = Traits(**{each.name: keys[each.name] for each in fields(Traits) if each.name in keys})
    unique = keys.get("unique", any(EVIL_WAY[each].unique for each in traits.disciplines))
    count = keys.get("discipline_count", len(traits.disciplines))
    return Creature(
        id=id,
        name=keys["name"],
        short_name=keys.get("short_name") or in_mid_sentence(keys["name"]),
        abilities=abilities,
        body=Body(stamina, stamina),
        willpower=abilities.willpower,
        skills=ranked(keys.get("skills", {})),
        weapons=tuple(dict.fromkeys(keys.get("weapons", ()))),
        traits=traits,
        kind=_table(adventure, id).base or id if _is_written(adventure, id) else id,
        entry=id,
        fear=keys["fear"],
        insight_value=keys.get("insight", insight_value(traits, keys["fear"], count, unique)),
    )


def _is_written(adventure: Adventure | None, id: str) -> bool:
    return adventure is not None and id in adventure.system_tables["creatures"]


def ally(adventure: Adventure, id: str) -> Creature:
    """Build the creature, person or character that fights on the party's side."""
    if id in adventure.context.names["creatures"].ids or id in adventure.system_tables["people"]:
        return creature(adventure, id)
    character = ready_made(adventure)[id]
    return Creature(kind=id, **{each.name: getattr(character, each.name) for each in fields(Being)})
