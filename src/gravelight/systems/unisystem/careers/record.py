"""A hero as a table, with what their adventures have left on them."""

from typing import Any

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.engine.people.tables import common_keys
from gravelight.story.validation.fields import Line
from gravelight.systems.unisystem import characters
from gravelight.systems.unisystem.rules.beings import Body, Hero
from gravelight.systems.unisystem.tables import CharacterTable, Count


class HeroTable(CharacterTable):
    damage: Count = 0
    burns: Count = 0
    dead: bool = False
    seen: dict[str, Count] = Field(default_factory=dict)
    experience: Count = 0
    spent: Count = 0
    cases: list[Line] = Field(default_factory=list)


def read(id: str, table: CharacterTable) -> Hero:
    hero = characters.hero(id, table)
    if not isinstance(table, HeroTable):
        return hero
    return replace(
        hero,
        body=Body(hero.body.full, table.damage, min(table.burns, table.damage), dead=table.dead),
        seen=table.seen,
        experience=table.experience,
        spent=table.spent,
        cases=tuple(table.cases),
    )


def write(hero: Hero) -> dict[str, Any]:
    table = {
        "name": hero.name,
        "short_name": hero.short_name,
        "type": hero.type,
        "calling": hero.calling,
        "about": hero.about,
        **common_keys(hero),
        "drama": hero.drama,
        "weapons": list(hero.weapons),
        "armour": hero.armour,
        "spells": list(hero.spells),
        "damage": hero.body.damage,
        "burns": hero.body.burns,
        "dead": hero.body.dead,
        "experience": hero.experience,
        "spent": hero.spent,
        "cases": list(hero.cases),
        "attributes": dict(hero.attributes),
        "skills": dict(hero.skills),
        "qualities": dict(hero.qualities),
        "seen": dict(hero.seen),
    }
    return {key: value for key, value in table.items() if value or key == "drama"}
