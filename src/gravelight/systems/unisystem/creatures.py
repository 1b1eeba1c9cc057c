"""A creature's table, and the foe that is made from it."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.story.adventure import Adventure
from gravelight.story.codes import Invalid
from gravelight.story.sources.strings import strings_in
from gravelight.story.validation.fields import Line, NodeId, OneOrMore, naming, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.catalog import (
    AIMS,
    ARMOURS,
    BESTIARY,
    DATA,
    MANOEUVRES,
    NAMES,
    WEAPONS,
)
from gravelight.systems.unisystem.rules.beings import Attack, Body, Foe
from gravelight.systems.unisystem.rules.fear import hideousness
from gravelight.systems.unisystem.rules.gear import KINDS, SCORES, Armour, Damage, Weapon
from gravelight.systems.unisystem.tables import (
    ArmourId,
    Count,
    DamageType,
    Level,
    Material,
    Name,
    WeaponId,
)

Stat = Annotated[int, Field(ge=1, le=9999)]
_NEEDED = (*SCORES, "life")


class AttackTable(Table):
    noun = "an attack"

    name: Line = ""
    move: Annotated[str, naming("manoeuvres")] | None = None
    weapon: WeaponId | None = None
    aim: Annotated[str, naming("aims")] | None = None
    damage: Stat | None = None
    type: DamageType | None = None
    poison: Level | None = None
    needs_hold: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        def found(key: str, kind: str) -> str:
            return NAMES[kind].find(str(raw.get(key))) or ""

        move = MANOEUVRES.get(found("move", "manoeuvres"))
        weapon = WEAPONS.get(found("weapon", "weapons"))
        if not raw.keys() & {"move", "weapon", "damage"}:
            yield Problem(
                (), "an attack needs a 'move', a 'weapon' or 'damage'", code="missing-key"
            )
        elif "damage" not in raw and (key := next((k for k in ("type", "name") if k in raw), "")):
            message = f"'{key}' goes with 'damage'"
            yield Problem((key,), message, at_key=True, code="conflicting-keys")
        elif "poison" in raw and not raw.keys() & {"weapon", "damage"}:
            message = "'poison' goes with a 'weapon' or 'damage'"
            yield Problem(("poison",), message, at_key=True, code="conflicting-keys")
        elif move and (weapon or "weapon" not in raw):
            suits = {
                "": not weapon,
                "melee": not (weapon and weapon.ranges) and raw.keys() & {"weapon", "damage"},
                "thrown": weapon and weapon.thrown,
                "shot": weapon and weapon.ranges and (weapon.automatic or not move.bullets),
            }
            if not suits.get(move.uses):
                how = f"with the weapon '{weapon.id}'" if weapon else "without a 'weapon'"
                yield Problem(("move",), f"'{move.id}' cannot be done {how}", code="bad-value")

    @model_validator(mode="after")
    def _has_no_idle_key(self) -> Self:
        made = self.attack(0)
        if self.damage and made.move.is_harmless:
            message = f"'{made.move.id}' does no 'damage'; give that an attack of its own"
            raise Invalid("conflicting-keys", message)
        if made.aim and (made.aim.effect == "heart" or not made.aim.suits(made.move, made.weapon)):
            raise Invalid("bad-value", f"a creature cannot aim this attack as '{made.aim.id}'")
        return self

    def attack(self, number: int) -> Attack:
        weapon = WEAPONS[self.weapon] if self.weapon else None
        usual = "shoot" if weapon and weapon.ranges else "strike"
        move = MANOEUVRES[self.move or usual]
        if self.damage:
            flat = Damage(flat=self.damage)
            weapon = weapon or Weapon(f"own-{number}", "", flat, natural=True)
            weapon = replace(weapon, name=self.name or weapon.name, kind=self.type or weapon.kind)
            weapon = replace(weapon, damage=flat, thrown=flat, listed=True)
        return Attack(
            replace(move, needs_hold=move.needs_hold or self.needs_hold),
            replace(weapon, poison=self.poison or 0) if weapon else None,
            AIMS[self.aim] if self.aim else None,
        )


class CreatureTable(Table):
    noun = "a creature"

    base: Annotated[str, one_of(*BESTIARY)] | None = None
    name: Name | None = None
    about: Line = ""
    muscle: Stat | None = None
    combat: Stat | None = None
    brains: Stat | None = None
    life: Stat | None = None
    dexterity: Level = 3
    speed: Annotated[int, Field(ge=1, le=999)] = 30
    armour: Count = 0
    wears: ArmourId | None = None
    attacks: OneOrMore[AttackTable] = Field(default_factory=list)
    fear: Annotated[int, Field(ge=-20, le=20)] | None = None
    attractiveness: Annotated[int, Field(ge=-20, le=-1)] | None = None
    undead: bool = False
    innocent: bool = False
    heart: Material = ""
    immune: OneOrMore[Annotated[str, one_of(*KINDS, *AIMS, "bind")]] = Field(default_factory=list)
    flees_at: Count = 0
    last_words: Line = ""
    known_as: dict[NodeId, OneOrMore[Name]] = Field(default_factory=dict)

    @classmethod
    def part_ids(cls, raw: Mapping[str, Any]) -> Iterator[str]:
        names = (text for path, text in strings_in(raw.get("attacks")) if path[-1:] == ("name",))
        return ("-".join(name.lower().split()) for name in names)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "base" not in raw and (
            missing := [f"'{k}'" for k in ("name", *_NEEDED) if k not in raw]
        ):
            message = f"a creature needs a 'base', or else {listed(missing)}"
            yield Problem((), message, code="missing-key")


@cache
def _in_bestiary(id: str) -> CreatureTable:
    return DATA.read(CreatureTable, NAMES, "bestiary.toml", "creatures", id)


@lru_cache(maxsize=256)
def creature(adventure: Adventure, id: str) -> CreatureTable:
    """Return a creature's table, with all that it takes from its base."""
    own: CreatureTable | None = adventure.system_tables["creatures"].get(id)
    if own is None or own.base is None:
        return own or _in_bestiary(id)
    changes = {key: getattr(own, key) for key in own.model_fields_set}
    # What the bestiary says of its own creature may not be true of this one.
    unsaid = {"about": "", "last_words": ""} if own.name else {}
    return _in_bestiary(own.base).model_copy(update=unsaid | changes)


def _with_article(name: str) -> str:
    return f"the {name.removeprefix('the ')}" if name[0].islower() else name


@lru_cache(maxsize=256)
def foe(adventure: Adventure, kind: str, number: int = 0) -> Foe:
    """Build a foe. `number` tells it from others of its kind."""
    table = creature(adventure, kind)
    name, own = table.name or kind, adventure.system_tables["creatures"].get(kind)
    worn = ARMOURS[table.wears] if table.wears else Armour()
    hide = {each: points + table.armour for each, points in worn.against.items()}
    looks = None if table.attractiveness is None else hideousness(table.attractiveness)
    frights = [each for each in (table.fear, looks) if each is not None]
    attacks = [each.attack(at) for at, each in enumerate(table.attacks)]
    return Foe(
        id=f"foe:{kind}:{number}" if number else f"foe:{kind}",
        kind=kind,
        short_name=f"{name.removeprefix('the ')} {number}" if number else _with_article(name),
        scores={score: getattr(table, score) for score in SCORES},
        dexterity=table.dexterity,
        speed=table.speed,
        body=Body(table.life or 1),
        attacks=tuple(attacks),
        armour=Armour(worn.name, worn.value + table.armour, hide),
        fear=sum(frights) if frights else None,
        undead=table.undead,
        heart=table.heart,
        immune=tuple(table.immune),
        flees_at=table.flees_at,
        last_words=table.last_words,
        innocent=table.innocent,
        base=own.base or "" if own else "",
    )
