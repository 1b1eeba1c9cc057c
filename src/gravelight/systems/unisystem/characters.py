"""Heroes, made from their tables, and what they carry."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import cast

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.unisystem.catalog import (
    ARMOURS,
    DATA,
    NAMES,
    QUALITIES,
    SPELLS,
    TYPES,
    WEAPONS,
)
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Body, Hero, life_points
from gravelight.systems.unisystem.rules.gear import Armour, Kit, Spell
from gravelight.systems.unisystem.tables import CharacterTable, Gear, SpellTable


def recalculated(hero: Hero) -> Hero:
    """Return the hero with their bonuses and Life Points worked out afresh."""
    bonuses: Counter[str] = Counter()
    for id, level in hero.qualities.items():
        bonuses.update({to: amount * level for to, amount in QUALITIES[id].gives.items()})
    body = replace(hero.body, full=life_points(hero.attributes, bonuses))
    return replace(hero, bonuses=dict(bonuses), body=body)


def with_level(hero: Hero, id: str, level: int) -> Hero:
    """Return the hero with an attribute, a skill or a quality at this level."""
    field = "attributes" if id in ATTRIBUTES else "qualities" if id in QUALITIES else "skills"
    levels = {each: n for each, n in {**getattr(hero, field), id: level}.items() if n}
    return recalculated(replace(hero, **{field: levels}))  # type: ignore[arg-type]


def hero(id: str, table: CharacterTable) -> Hero:
    return recalculated(
        Hero(
            id=id,
            name=table.name,
            short_name=table.short_name or short_name_of(table.name),
            type=table.type,
            attributes={each: table.attributes[each] for each in ATTRIBUTES},
            skills=table.skills,
            body=Body(0),
            drama=TYPES[table.type].drama if table.drama is None else table.drama,
            qualities=table.qualities,
            weapons=tuple(dict.fromkeys(table.weapons)),
            armour=table.armour or "",
            spells=tuple(dict.fromkeys(table.spells)),
            calling=table.calling,
            about=table.about,
            **table.common_fields,
        )
    )


@cache
def _built_in() -> dict[str, Hero]:
    tables = DATA.read_all(CharacterTable, NAMES, "characters.toml", "characters")
    return {id: hero(id, each) for id, each in tables.items()}


def ready_made(adventure: Adventure) -> Mapping[str, Hero]:
    """Return the ready-made heroes by id, the adventure's before the system's."""
    own = {id: hero(id, table) for id, table in adventure.system_tables["characters"].items()}
    return own | {id: each for id, each in _built_in().items() if id not in own}


def spell(adventure: Adventure | None, id: str) -> Spell:
    table: SpellTable | None = adventure.system_tables["spells"].get(id) if adventure else None
    if table is None:
        return SPELLS.get(id) or Spell(id, id, 1)  # one that only some adventure can describe
    return Spell(
        id, table.name, table.power, table.effect, table.amount or 0, table.type, table.about
    )


def kit_of(hero: Hero, run: Run | None) -> Kit:
    carried = run.state.carried.get(hero.id, ()) if run else ()
    return _kit(run.adventure if run else None, hero.weapons, hero.armour, hero.spells, carried)


@lru_cache(maxsize=256)
def _kit(
    adventure: Adventure | None,
    weapons: tuple[str, ...],
    armour: str,
    spells: tuple[str, ...],
    carried: tuple[str, ...],
) -> Kit:
    gear = {id: cast(Gear, adventure.items[id]) for id in carried} if adventure else {}
    found = [
        replace(
            like := WEAPONS[item.weapon],
            id=f"item-{id}",
            name=_bare(item.name),
            made_of=(*like.made_of, *item.made_of),
        )
        for id, item in gear.items()
        if item.weapon
    ]
    worn = [ARMOURS[id] for id in (armour, *(each.armour for each in gear.values())) if id]
    known = dict.fromkeys((*spells, *(each.spell for each in gear.values() if each.spell)))
    return Kit(
        (*(WEAPONS[id] for id in weapons), *found),
        max(worn, key=lambda each: each.value, default=Armour()),
        tuple(spell(adventure, id) for id in known),
    )


def _bare(name: str) -> str:
    """Return an item's name without its article, so that it can follow "the"."""
    article, _, rest = name.partition(" ")
    return rest if rest and article.lower() in ("a", "an", "the") else name
