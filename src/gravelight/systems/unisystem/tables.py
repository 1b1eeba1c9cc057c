"""The tables that the Unisystem adds to adventure files: characters, gear and spells."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from gravelight.core.grammar import listed
from gravelight.core.safe_text import slug
from gravelight.engine.people.tables import CharacterBase
from gravelight.story.validation.fields import Line, OneOrMore, naming, one_of
from gravelight.story.validation.schema import Item
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.catalog import NAMES, QUALITIES
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES
from gravelight.systems.unisystem.rules.gear import KINDS, Kind

Count = Annotated[int, Field(ge=0, le=100_000)]
Level = Annotated[int, Field(ge=1, le=30)]
Splatter = Annotated[int, Field(ge=0, le=4)]
Name = Annotated[Line, Field(min_length=1)]
Material = Annotated[str, AfterValidator(slug)]
DamageType = Annotated[Kind, one_of(*KINDS)]
WeaponId = Annotated[str, naming("weapons")]
ArmourId = Annotated[str, naming("armours")]
SpellId = Annotated[str, naming("spells")]
CreatureId = Annotated[str, naming("creatures")]


class CharacterTable(CharacterBase):
    noun = "a character"

    name: Name
    short_name: Line = ""
    type: Annotated[str, naming("types")] = "hero"
    calling: Line = ""
    about: Line = ""
    attributes: dict[Annotated[str, naming("attributes")], Level]
    skills: dict[Annotated[str, naming("skills")], Level] = Field(default_factory=dict)
    qualities: dict[Annotated[str, naming("qualities")], Level] = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    armour: ArmourId | None = None
    spells: OneOrMore[SpellId] = Field(default_factory=list)
    drama: Count | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if isinstance(raw.get("attributes"), dict):
            given = [NAMES["attributes"].find(name) for name in raw["attributes"]]
            if None not in given and (missing := [id for id in ATTRIBUTES if id not in given]):
                message = f"a character also needs {listed(missing)}"
                yield Problem(("attributes",), message, code="missing-key")
            elif None not in given and len(given) > len(ATTRIBUTES):
                message = "an attribute is given twice, under two names"
                yield Problem(("attributes",), message, code="duplicate-key")
        for name, level in raw["qualities"].items() if type(raw.get("qualities")) is dict else ():
            quality = QUALITIES.get(NAMES["qualities"].find(name) or "")
            if quality and type(level) is int and level > quality.most:
                message = f"{quality.name} goes no higher than {quality.most}"
                yield Problem(("qualities", name), message, code="bad-value")


class Gear(Item):
    armour: ArmourId | None = None
    spell: SpellId | None = None
    made_of: OneOrMore[Material] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "made_of" in raw and "weapon" not in raw:
            message = "'made_of' belongs to a 'weapon'"
            yield Problem(("made_of",), message, at_key=True, code="conflicting-keys")


class SpellTable(Table):
    noun = "a spell"

    name: Name
    power: Annotated[int, Field(ge=1, le=15)]
    about: Line = ""
    effect: Annotated[
        Literal["story", "harm", "heal", "ward", "bind"],
        one_of("story", "harm", "heal", "ward", "bind"),
    ] = "story"
    amount: Annotated[int, Field(ge=1, le=999)] | None = None
    type: DamageType = "bash"

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        does_something = slug(str(raw.get("effect", "story"))) in ("harm", "heal", "ward", "bind")
        if does_something and "amount" not in raw:
            yield Problem((), "a spell with this 'effect' needs an 'amount'", code="missing-key")
