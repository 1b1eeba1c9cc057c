"""Envoys, made from their tables, and what anyone carries."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import cast

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.engine.run import Run
from gravelight.story.adventure import Adventure
from gravelight.systems.chill import goods
from gravelight.systems.chill.catalog import (
    DATA,
    DISCIPLINES,
    NAMES,
    SKILLS,
    WEAPONS,
    with_implied_kinds,
)
from gravelight.systems.chill.rules.abilities import Abilities, Rank, Skill
from gravelight.systems.chill.rules.beings import Being, Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.weapons import (
    Article,
    Kit,
    SpecialAmmunition,
    Spill,
    is_possessive,
)
from gravelight.systems.chill.tables import CharacterTable, Gear

OWN = "own:"  # before the id of a weapon that is part of a character, and no item of the story's
PACKED = "pack:"  # before the id of something in the standard pack


@cache
def _own_envoys() -> dict[str, Envoy]:
    tables = DATA.read_all(CharacterTable, NAMES, "envoys.toml", "characters")
    return {id: envoy(id, table) for id, table in tables.items()}


def ready_made(adventure: Adventure) -> dict[str, Envoy]:
    """Return the characters that a player may pick, the adventure's own first."""
    own = {id: envoy(id, table) for id, table in adventure.system_tables["characters"].items()}
    return own | {id: each for id, each in _own_envoys().items() if id not in own}


def ranked(skills: Mapping[str, Rank]) -> tuple[Skill, ...]:
    return tuple(replace(SKILLS[id], rank=rank) for id, rank in skills.items())


def envoy(id: str, table: CharacterTable) -> Envoy:
    abilities = Abilities(**table.abilities)
    background = table.background or ()
    return Envoy(
        id=id,
        name=table.name,
        short_name=table.short_name or short_name_of(table.name),
        abilities=abilities,
        body=Body(abilities.stamina, abilities.stamina),
        willpower=abilities.willpower,
        skills=ranked(table.skills),
        weapons=tuple(dict.fromkeys(table.weapons)),
        calling=table.calling,
        about=table.about,
        art=tuple(DISCIPLINES[id] for id in dict.fromkeys(table.art)),
        background={key: str(value) for key, value in background if value},
        native=table.native,
        pack=table.pack,
        **table.common_fields,
    )


def pack_of(envoy: Envoy, adventure: Adventure | None) -> tuple[str, ...]:
    """List what is in the envoy's standard pack, which depends on their skills and the year."""
    if not envoy.pack:
        return ()
    data, day = DATA["careers.toml"], adventure and adventure.header.clock.day
    professional = any(map(envoy.skill, data["groups"]["Professional"]))
    wanted = {"medical-bag": bool(envoy.skill("medicine")), "reference-books": professional}
    wanted |= {id: not day or day.year > year for id, year in data["issued-after"].items()}
    return tuple(PACKED + id for id in data["pack"] if wanted.get(id, True))


@cache
def packed(id: str) -> Gear:
    """Return something that is no item of the story's: from the standard pack, or bought."""
    if id.startswith(goods.BOUGHT):
        return goods.gear(id)
    return DATA.read(Gear, NAMES, "careers.toml", "pack", id.removeprefix(PACKED))


def _in_mid_sentence(name: str) -> str:
    """Put an item's name in lower case, but for the name of its owner: "Ada's knife"."""
    owner, _, rest = name.partition(" ")
    return f"{owner} {rest.lower()}" if rest and is_possessive(owner) else name.lower()


def kit_of(run: Run, being: Being) -> Kit:
    if being.conditions and being.has("wolf-form"):
        return Kit()
    if not isinstance(being, Envoy):
        return _kit(run.adventure, being.weapons, (), ())
    carried = run.state.carried.get(being.id, ())
    pack = (*pack_of(being, run.adventure), *goods.held_by(run, being.id))
    return _kit(run.adventure, being.weapons, carried, pack)


@lru_cache(maxsize=256)
def _kit(
    adventure: Adventure, weapons: tuple[str, ...], carried: tuple[str, ...], pack: tuple[str, ...]
) -> Kit:
    gear = {id: cast(Gear, adventure.items[id]) for id in carried} | {id: packed(id) for id in pack}
    own = [WEAPONS[id] for id in weapons]
    articles = [Article(f"{OWN}{each.id}", each.name, each.made_of, 0, each.id) for each in own]
    found = []
    for id, item in gear.items():
        name, like = _in_mid_sentence(item.name), WEAPONS[item.weapon] if item.weapon else None
        kinds = with_implied_kinds(id, *item.counts_as, *(like.made_of if like else ()))
        articles.append(Article(id, name, kinds, item.light, f"item:{id}" if like else ""))
        if like:
            found.append(
                replace(like, id=f"item:{id}", name=name, spare=item.rounds, made_of=kinds)
            )
    return Kit(
        weapons=(*own, *found),
        special=tuple(
            SpecialAmmunition(f"special:{id}", item.ammunition, item.rounds or 0)
            for id, item in gear.items()
            if item.ammunition
        ),
        spills=tuple(Spill(id, item.name, item.spill) for id, item in gear.items() if item.spill),
        light=max((item.light for item in gear.values()), default=0),
        cumbersome=any(item.cumbersome for item in gear.values()),
        articles=tuple(articles),
    )
