"""The [creatures.ID] table."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from gravelight.core.dice import Formula
from gravelight.core.matching import loose
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import (
    Line,
    OneOrMore,
    naming,
    one_of,
    parsed,
    quoted,
    reading,
)
from gravelight.story.validation.tables import CommonNoun, Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import BESTIARY, EVIL_WAY, NAMES
from gravelight.systems.chill.rules.body import WOUNDS
from gravelight.systems.chill.rules.traits import MOMENTS, Moment, Part
from gravelight.systems.chill.tables import (
    Count,
    CreatureId,
    Material,
    Name,
    Score,
    Skills,
    WeaponId,
    abilities_in,
)

Dice = Annotated[Formula, parsed(Formula.parse)]
WayId = Annotated[str, naming("ways")]
AbilityId = Annotated[str, naming("abilities")]
Feet = Annotated[int, Field(ge=0, le=1000)]


def _read_disciplines(raw: Any, context: Context) -> int | tuple[str, ...]:
    if type(raw) is int and 0 <= raw <= 100_000:
        return raw
    if not isinstance(raw, str | list):
        message = "'disciplines' is a list of their names, or else how many there are"
        raise Invalid("bad-value", message)
    names = raw if isinstance(raw, list) else [raw]
    return tuple(dict.fromkeys(context.names["ways"].resolve(quoted(name)) for name in names))


class RiteTable(Table):
    noun = "a rite"

    text: Line = ""
    does: Annotated[str, one_of("destroys", "pins", "scalds", "ignites")] = ""
    needs: OneOrMore[Material] = Field(default_factory=list)
    uses_up: bool = False
    where: Material = ""
    at_sunrise: bool = False
    on: Annotated[str, one_of("any", "held", "pinned")] = ""
    blow: Annotated[str, one_of("none", "hit", "colossal")] = ""
    rounds: Annotated[int, Field(ge=1, le=50)] = 1
    afar: bool = False
    spoken: bool = False
    summons: Dice | None = None


class CreatureTable(Table):
    """A creature as written. A key that is left out comes from `base`, or else from `Traits`."""

    noun = "a creature"

    base: Annotated[str, AfterValidator(NAMES["creatures"].resolve)] | None = None
    name: Name = ""
    short_name: Line = ""
    about: Line = ""
    habits: Line = ""
    feels: Line = ""
    abilities: dict[AbilityId, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict)
    rolled: bool = False
    exact: OneOrMore[AbilityId] = Field(default_factory=list)
    skills: Skills = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    fear: Annotated[int, Field(ge=0, le=10)] = 0
    insight: Count | None = None
    unique: bool = False
    nature: Annotated[str, one_of("human", "animal", "unknown")] = ""
    size: Annotated[str, one_of("small", "man", "large")] = ""

    attack: Score | None = None
    defence: Score | None = None
    attacks: Annotated[int, Field(ge=1, le=10)] = 1
    attack_name: Line = ""
    strikes: bool = True
    armed: bool = True
    worst_wound: Annotated[str, one_of("none", *WOUNDS)] = ""
    called_shot: Annotated[str, one_of("hold", "strangle")] = ""
    chilling: bool = False
    initiative: Annotated[str, one_of("rolls", "first", "last")] = ""
    initiative_bonus: Annotated[int, Field(ge=-9, le=9)] = 0
    lurks: bool = False
    flutters: bool = False
    mindless: bool = False

    poison: Annotated[int, Field(ge=0, le=10)] = 0
    disease: Annotated[int, Field(ge=0, le=100)] = 0
    passes_on: Annotated[str, one_of("lycanthropy", "wasting")] = ""
    drinks_blood: bool = False
    omen: bool = False
    haunts: bool = False

    move: Annotated[int, Field(ge=5, le=1000)] | None = None
    swim: Feet = 0
    climb: Annotated[int, Field(ge=5, le=1000)] = 5
    flies: bool = False
    slips: bool = False
    tireless: bool = False
    incorporeal: bool = False
    visibility: Annotated[str, one_of("visible", "partly invisible", "invisible")] = ""

    woundless: bool = False
    wounded_by: OneOrMore[Material] = Field(default_factory=list)
    slain_by: OneOrMore[Material] = Field(default_factory=list)
    weak_spot: Annotated[Part, one_of("head", "heart", "leg")] | None = None
    rises: Dice | None = None
    regenerates: Dice | None = None
    steadfast: bool = False
    frail: bool = False
    comes_apart: bool = False
    vanishes: Annotated[str, one_of("when slain", "when felled")] = ""

    fears: OneOrMore[Material] = Field(default_factory=list)
    turned_by: OneOrMore[Material] = Field(default_factory=list)
    hates: OneOrMore[Material] = Field(default_factory=list)
    shuns_sphere: bool = False
    shuns_running_water: bool = False
    perishes_in: OneOrMore[Material] = Field(default_factory=list)
    sleeps_by_day: bool = False
    casts_no_image: bool = False
    rites: dict[str, RiteTable] = Field(default_factory=dict)

    evil_way: Count = 0
    disciplines: Annotated[int | tuple[str, ...], reading(_read_disciplines)] = 0
    automatic: OneOrMore[WayId] = Field(default_factory=list)
    shapes: OneOrMore[CreatureId] = Field(default_factory=list)
    shifts: bool = False
    mortal_shapes: bool = False
    swarm_of: CreatureId = ""

    hunts: Annotated[str, one_of("nearest", "weakest", "one at a time")] = ""
    flanks: bool = False
    gives_up_at: Annotated[int, Field(ge=0, le=100)] = 0
    teases: Annotated[int, Field(ge=0, le=10)] = 0
    says: dict[Annotated[Moment, one_of(*MOMENTS)], Line] = Field(default_factory=dict)

    def as_a_common_noun(self) -> CommonNoun | None:
        return common_noun(self.name, self.short_name)

    @classmethod
    def part_ids(cls, raw: Mapping[str, Any]) -> Iterator[str]:
        rites = raw.get("rites")
        return (f"rite-{id}" for id in (rites if isinstance(rites, dict) else ()))

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        given = abilities_in(raw) if isinstance(raw.get("abilities"), dict) else []
        has_a_body = "stamina" in given or raw.get("incorporeal")
        if "base" not in raw and not ("name" in raw and has_a_body):
            message = "a creature needs a 'base', or its own 'name' and 'abilities.stamina'"
            yield Problem((), message, code="missing-key")
        for id in disciplines_in(raw, "disciplines"):
            if problem := score_fault(raw, id):
                yield Problem(("disciplines",), problem, code="bad-value")
        for id in disciplines_in(raw, "automatic"):
            if EVIL_WAY[id].is_subjection:
                message = f"{EVIL_WAY[id].name} is a Subjection: never automatic"
                yield Problem(("automatic",), message, code="bad-value")
        yield from _faulty_rites(raw)


# What follows reads tables that have not been checked yet.


def in_mid_sentence(name: str) -> str:
    first, _, rest = name.partition(" ")
    if first in ("The", "A", "An"):
        return f"{first.lower()} {rest}"
    is_a_proper_name = bool(rest) and name.split()[-1][0].isupper()
    return name if is_a_proper_name else f"the {name[:1].lower()}{name[1:]}"


def common_noun(name: str, short_name: str) -> CommonNoun | None:
    """Say how a name of one word reads, if no `short_name` says otherwise."""
    if short_name or len(name.split()) != 1:
        return None
    return CommonNoun(name, in_mid_sentence(name), f'add short_name = "{name}"')


def _base_of(raw: Mapping[str, Any]) -> Mapping[str, Any]:
    base: Mapping[str, Any] = BESTIARY.get(NAMES["creatures"].find(str(raw.get("base"))) or "", {})
    return base


def inherited(raw: Mapping[str, Any], key: str) -> Any:
    return raw[key] if key in raw else inherited(_base_of(raw), key) if raw else None


def raw_creature(context: Context, name: Any) -> Mapping[str, Any]:
    """Return that creature's raw table; empty if there is none, which is reported elsewhere."""
    id = context.names["creatures"].find(str(name)) or ""
    return context.raw("creatures", id) or BESTIARY.get(id, {})


def rites_of(raw: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """Return a creature's rites by id, each with its own keys laid over its base's."""
    rites = rites_of(_base_of(raw)) if raw else {}
    for id, rite in raw["rites"].items() if isinstance(raw.get("rites"), dict) else ():
        if isinstance(rite, dict):
            rites[id] = rites.get(id, {}) | rite
    return rites


def _faulty_rites(raw: Mapping[str, Any]) -> Iterator[Problem]:
    rites = rites_of(raw)
    can_be_pinned = any(loose(str(each.get("does"))) == "pins" for each in rites.values())
    for id, rite in rites.items():
        if "text" not in rite:
            yield Problem(("rites", id), "a new rite needs its 'text'", code="missing-key")
        if rite.get("uses_up") is True and not rite.get("needs"):
            message = "a rite that 'uses_up' a thing must say what it 'needs'"
            yield Problem(("rites", id), message, code="missing-key")
        if rite.get("on") == "pinned" and not can_be_pinned:
            message = "this rite waits for it to be pinned, and no rite 'pins'"
            yield Problem(("rites", id), message, code="bad-value")


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def disciplines_in(raw: Mapping[str, Any], key: str) -> list[str]:
    return list(filter(None, (NAMES["ways"].find(str(each)) for each in as_list(raw.get(key)))))


def disciplines_of(raw: Mapping[str, Any]) -> list[str]:
    """List a creature's disciplines. If it gives only a count, they are its base's."""
    if isinstance(raw.get("disciplines"), str | list) or not raw:
        return disciplines_in(raw, "disciplines")
    return disciplines_of(_base_of(raw))


def score_fault(raw: Mapping[str, Any], id: str) -> str:
    score, discipline = inherited(raw, "evil_way") or 0, EVIL_WAY[id]
    if not isinstance(score, int) or score >= discipline.least:
        return ""
    return f"{discipline.name} takes an 'evil_way' of {discipline.least}, and this one's is {score}"
