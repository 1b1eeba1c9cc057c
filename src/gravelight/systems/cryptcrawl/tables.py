"""The tables that Crypt Crawl adds to adventure files. Its own data is written in the same ones."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.engine.people.tables import CharacterBase
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import (
    Line,
    OneOrMore,
    naming,
    one_of,
    pick_word,
    quoted,
    reading,
)
from gravelight.story.validation.schema import Item
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.cryptcrawl.names import APPEARANCES, DATA
from gravelight.systems.cryptcrawl.rules.beings import LIVES
from gravelight.systems.cryptcrawl.rules.cards import DAMAGE, MOST_POINTS, SEGMENTS, Damage, Segment
from gravelight.systems.cryptcrawl.rules.gear import KINDS, Kind

# When an Ace for each purpose is played, unless it says otherwise (section 22).
USUAL_SEGMENTS: dict[str, tuple[Segment, ...]] = {
    "melee": ("go-time",),
    "ranged": ("go-time",),
    "parry": ("reaction",),
    "dodge": ("reaction",),
    "armour": ("warm-up", "reaction"),
    "initiative": ("warm-up",),
    "recovery": SEGMENTS,
    "healing": ("cool-down",),
    "senses": ("warm-up", "go-time"),
    "oratory": ("warm-up", "reaction"),
}
LASTING = ("armour", "initiative")  # these boost no deed of their own


def table_like(example: str) -> BeforeValidator:
    """Make a validator that refuses anything but a table, and shows the author an example."""

    def check(raw: Any) -> Any:
        if not isinstance(raw, dict):
            raise Invalid("wrong-type", f"this must be a table; write it like {example}")
        return raw

    return BeforeValidator(check)


Name = Annotated[Line, Field(min_length=1), BeforeValidator(lambda raw: quoted(raw).strip())]
Figure = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Points = Annotated[int, Field(ge=1, le=MOST_POINTS)]
DamageKind = Annotated[Damage, one_of(*DAMAGE)]
GearId = Annotated[str, naming("gear")]
DeedId = Annotated[str, naming("deeds")]
ExpertiseId = Annotated[str, naming("expertises")]
CreatureId = Annotated[str, naming("creatures")]
GearCounts = Annotated[
    dict[GearId, Annotated[int, Field(ge=1, le=10**9)]], table_like("gear.sword = 1")
]


def _read_card(raw: Any, context: Context) -> tuple[str, int]:
    name, _, points = quoted(raw).strip().rpartition(" ")
    if points not in map(str, range(1, MOST_POINTS + 1)) or not name:
        message = f"write an Ace with its points, 1 to {MOST_POINTS}, as in 'hard-swing 2'"
        raise Invalid("bad-value", message)
    return context.names["aces"].resolve(name), int(points)


def _read_boost(raw: Any, context: Context) -> str:
    deeds = context.names["deeds"]
    return deeds.use(quoted(raw)) or pick_word(raw, [*USUAL_SEGMENTS, *deeds.ids])


CardName = Annotated[tuple[str, int], reading(_read_card)]


class Named(Table):
    noun = "an Expertise or a deed"

    name: Name


class AdaptionTable(Table):
    noun = "an Adaption"

    name: Name
    points: Annotated[int, Field(ge=1, le=99)]
    toughness: Figure = 0
    move: Figure = 0
    initiative: Figure = 0


class AceFigures(Table):
    noun = "an Ace"

    name: Name
    text: Line = ""
    boosts: Name
    expertise: Name
    universal: bool = False
    segments: OneOrMore[Annotated[Segment, one_of(*SEGMENTS)]] = Field(default_factory=list)
    per_point: Annotated[int, Field(ge=1, le=10)] = 2
    actions: Annotated[int, Field(ge=1, le=7)] = 1
    lasts: Annotated[int, Field(ge=0, le=10)] = 0
    damage: DamageKind | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        boosts = loose(str(raw.get("boosts")))
        if "damage" in raw and boosts not in ("melee", "ranged"):
            message = "only an Ace that boosts an attack has a 'damage'"
            yield Problem(("damage",), message, True, code="conflicting-keys")
        if raw.get("lasts") and boosts == "healing":
            message = "an Ace that heals does so once, and cannot last"
            yield Problem(("lasts",), message, True, code="conflicting-keys")
        fit = USUAL_SEGMENTS.get(boosts, ("go-time",))
        if raw.get("lasts") or boosts == "healing":
            fit = SEGMENTS if boosts == "healing" else SEGMENTS[:-1]
        written = raw.get("segments", [])
        for name in written if isinstance(written, list) else [written]:
            if loose(str(name)) in {loose(each) for each in SEGMENTS if each not in fit}:
                only = listed([f"'{each}'" for each in fit], "or")
                message = f"this Ace could never be played in '{name}'; use {only}"
                yield Problem(("segments",), message, code="bad-value")


class AceTable(AceFigures):
    boosts: Annotated[str, reading(_read_boost)]
    expertise: ExpertiseId = "universal"


_KEYS_OF: dict[str, tuple[Kind, ...]] = {
    "attack": ("melee", "missile"),
    "parry": ("melee", "missile", "shield"),
    "armour": ("armour", "helm"),
    "damage": ("melee", "missile", "potion"),
    "heals": ("potion",),
    "two_handed": ("melee", "missile"),
    **dict.fromkeys(("ammunition", "thrown", "reloads", "in_melee"), ("missile",)),
}


class GearFigures(Table):
    noun = "a piece of gear"

    name: Name
    text: Line = ""
    kind: Annotated[Kind, one_of(*KINDS)]
    gold: Count = 0
    silver: Count = 0
    attack: Figure = 0
    parry: Figure = 0
    armour: Annotated[int, Field(ge=0, le=15)] = 0
    damage: DamageKind = "normal"
    heals: Annotated[int, Field(ge=0, le=999)] = 0
    two_handed: bool = False
    ammunition: Line = ""
    thrown: bool = False
    reloads: bool = False
    in_melee: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        kind = loose(str(raw.get("kind")))
        for key, kinds in _KEYS_OF.items():
            if key in raw and kind in KINDS and kind not in kinds:
                fit = listed([f"'{each}'" for each in kinds], "or")
                message = f"'{key}' is for gear whose kind is {fit}"
                yield Problem((key,), message, True, code="conflicting-keys")
        if raw.get("thrown") and "ammunition" in raw:
            message = "what is 'thrown' is its own ammunition"
            yield Problem(("ammunition",), message, True, code="conflicting-keys")


class GearTable(GearFigures):
    ammunition: GearId = ""


class StoryItem(Item):
    weapon: GearId | None = None


class CreatureTable(Table):
    """A creature as it is written. Any key that is left out comes from `base`."""

    noun = "a creature"

    base: CreatureId | None = None
    name: Name = ""
    called: Name = ""
    about: Line = ""
    toughness: Annotated[int, Field(ge=1, le=999)] = 1
    actions: Annotated[int, Field(ge=1, le=7)] = 2
    move: Annotated[int, Field(ge=0, le=30)] = 5
    initiative: Figure = 0
    attack: Figure = 0
    attack_name: Name = "weapon"
    damage: DamageKind = "normal"
    ranged: Figure | None = None
    ranged_name: Name = "missile"
    parry: Figure = 0
    armour: Annotated[int, Field(ge=0, le=15)] = 0
    cover: Figure = 0
    aces: OneOrMore[CardName] = Field(default_factory=list)
    wits: Figure = 0
    mindless: bool = False
    lurks: bool = False
    rp: Annotated[int, Field(ge=0, le=9999)] = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for key in ("name", "toughness") if "base" not in raw else ():
            if key not in raw:
                yield Problem((), f"a creature with no 'base' needs '{key}'", code="missing-key")
        seen: list[str] = []
        link: Any = raw
        while (id := context.names["creatures"].find(str(link.get("base")))) and id not in seen:
            seen.append(id)
            if context.raw("creatures", id) is link and id in DATA["bestiary.toml"]["creatures"]:
                return  # it changes the bestiary's creature of its own name
            link = context.written.get("creatures", {}).get(id)
            link = link if isinstance(link, dict) else {}
        if id:
            message = f"the bases go round in a circle, back to '{id}'"
            yield Problem(("base",), message, code="bad-value")


class CharacterTable(CharacterBase):
    noun = "a character"

    name: Name
    short_name: Line = ""
    about: Line = ""
    base: Annotated[str, naming("bases")]
    appearance: Annotated[str, one_of(*APPEARANCES)] = APPEARANCES[0]
    gender: Line = ""
    aces: OneOrMore[CardName] = Field(default_factory=list)
    expertises: OneOrMore[ExpertiseId] = Field(default_factory=list)
    adaptions: OneOrMore[Annotated[str, naming("adaptions")]] = Field(default_factory=list)
    gear: GearCounts = Field(default_factory=dict)
    locker: GearCounts = Field(default_factory=dict)
    gold: Count | None = None
    rp: Count = 0
    lives: Annotated[int, Field(ge=0, le=LIVES)] = LIVES
