"""The tables that CHILL adds to adventure files: characters, creatures and gear."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from gravelight.core.dice import Formula
from gravelight.core.names import listed, loose
from gravelight.story.fields import Line, OneOrMore, naming, one_of, parsed
from gravelight.story.schema import Item
from gravelight.story.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import NAMES
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, RANKS, Rank
from gravelight.systems.chill.rules.body import WOUNDS, Wound
from gravelight.systems.chill.rules.traits import Moment, Part

Count = Annotated[int, Field(ge=0, le=100_000)]
Column = Annotated[int, Field(ge=1, le=10)]
Score = Annotated[int, Field(ge=1, le=999)]
Scores = dict[Annotated[str, naming("abilities")], Score]
Skills = dict[Annotated[str, naming("skills")], Annotated[Rank, one_of(*RANKS)]]
WeaponId = Annotated[str, naming("weapons")]
CreatureId = Annotated[str, naming("creatures")]
WoundName = Annotated[Wound, one_of(*WOUNDS)]
Material = Annotated[str, AfterValidator(loose)]


def _not_blank(name: str) -> str:
    if not name:
        raise ValueError("a name cannot be empty")
    return name


Name = Annotated[Line, AfterValidator(_not_blank)]


def _abilities_in(raw: dict[str, Any]) -> list[str | None]:
    return [NAMES["abilities"].find(name) for name in raw["abilities"]]


class CharacterTable(Table):
    noun = "a character"

    name: Name
    short_name: Line = ""
    calling: Line = ""
    about: Line = ""
    abilities: Scores
    skills: Skills = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    art: OneOrMore[Annotated[str, naming("disciplines")]] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if isinstance(raw.get("abilities"), dict) and None not in (given := _abilities_in(raw)):
            if missing := [ability for ability in ABBREVIATIONS if ability not in given]:
                yield Problem(("abilities",), f"a character also needs {listed(missing)}")
            elif len(given) > len(ABBREVIATIONS):
                yield Problem(("abilities",), "an ability is given twice, under two names")


class CreatureTable(Table):
    """Only the keys that are written count; the rest come from `base`, or from `Traits`."""

    noun = "a creature"

    base: Annotated[str, AfterValidator(NAMES["creatures"].resolve)] | None = None
    name: Name = ""
    short_name: Line = ""
    abilities: Scores = Field(default_factory=dict)
    skills: Skills = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    fear: Annotated[int, Field(ge=0, le=10)] = 0
    insight: Count | None = None
    evil_way: Count = 0
    disciplines: Count = 0
    unique: bool = False

    nature: Annotated[str, one_of("human", "animal", "unknown")] = ""
    size: Annotated[str, one_of("small", "man", "large")] = ""
    attack: Score | None = None
    attacks: Annotated[int, Field(ge=1, le=10)] = 1
    attack_name: Line = ""
    armed: bool = True
    worst_wound: WoundName = "critical"
    called_shot: Annotated[str, one_of("hold", "strangle")] = ""
    chilling: bool = False
    initiative: Annotated[str, one_of("rolls", "first", "last")] = ""
    initiative_bonus: Annotated[int, Field(ge=-9, le=9)] = 0
    move: Annotated[int, Field(ge=5, le=1000)] | None = None
    swim: Annotated[int, Field(ge=0, le=1000)] = 0
    flies: bool = False
    incorporeal: bool = False
    visibility: Annotated[str, one_of("visible", "partly invisible", "invisible")] = ""
    woundless: bool = False
    wounded_by: OneOrMore[Material] = Field(default_factory=list)
    slain_by: OneOrMore[Material] = Field(default_factory=list)
    weak_spot: Annotated[Part, one_of("head", "heart", "leg")] | None = None
    rises: Annotated[Formula, parsed(Formula.parse)] | None = None
    hunts: Annotated[str, one_of("nearest", "weakest", "one at a time")] = ""
    flanks: bool = False
    gives_up_at: Annotated[int, Field(ge=0, le=100)] = 0
    says: dict[
        Annotated[Moment, one_of("falls", "rises", "destroyed", "unharmed", "flees")], Line
    ] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "base" in raw:
            return
        given = _abilities_in(raw) if isinstance(raw.get("abilities"), dict) else []
        if "name" not in raw or not ("stamina" in given or raw.get("incorporeal")):
            yield Problem(
                (), "a creature needs a 'base', or its own 'name' and 'abilities.stamina'"
            )


class Gear(Item):
    rounds: Count | None = None
    ammunition: Material = ""
    light: Count = 0
    cumbersome: bool = False
    spill: Annotated[Literal["oil", "glass"], one_of("oil", "glass")] | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "ammunition" in raw and "rounds" not in raw:
            yield Problem(("ammunition",), "special ammunition needs its number of 'rounds'")
        if "rounds" in raw and not raw.keys() & {"ammunition", "weapon"}:
            yield Problem(("rounds",), "'rounds' belongs to a 'weapon' or to 'ammunition'", True)
