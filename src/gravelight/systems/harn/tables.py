"""What an author writes under [characters], [creatures] and [items]."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from gravelight.engine.people.tables import CharacterBase
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Line, OneOrMore, naming, one_of, parsed, pick_word
from gravelight.story.validation.schema import Item
from gravelight.story.validation.tables import CommonNoun, Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.catalog import BESTIARY
from gravelight.systems.harn.rules.almanac import DAYS_IN_MONTH, MONTHS
from gravelight.systems.harn.rules.gear import ASPECTS, Aspect

TRAITS = ("beast", "swift", "night eyes", "fearless", "bloodless", "grappler")


def _not_blank(text: str) -> str:
    if not text:
        raise Invalid("bad-value", "a name cannot be empty")
    return text


def _birthday(text: str) -> tuple[int, int]:
    day, _, month = text.strip().partition(" ")
    if not (day.isdecimal() and len(day) < 3 and 1 <= int(day) <= DAYS_IN_MONTH):
        raise Invalid("bad-value", f'write a day from 1 to {DAYS_IN_MONTH} and a month: "12 Savor"')
    return MONTHS.index(pick_word(month, MONTHS)) + 1, int(day)


Name = Annotated[Line, AfterValidator(_not_blank)]
Count = Annotated[int, Field(ge=0, le=9999)]
Points = Annotated[int, Field(ge=0, le=99)]
SkillId = Annotated[str, naming("skills")]
DeityId = Annotated[str, naming("deities")]
CreatureId = Annotated[str, naming("creatures")]
ArmourId = Annotated[str, naming("armour")]
AspectName = Annotated[Aspect, one_of(*ASPECTS)]
WindFrom = Annotated[str, one_of("across", "ahead", "behind")]
Checkable = Annotated[OneOrMore[Annotated[str, naming("checks")]], Field(min_length=1)]


class Figures(Table):
    """What people and creatures have in common."""

    about: Line = ""
    attributes: dict[Annotated[str, naming("attributes")], Annotated[int, Field(ge=1, le=99)]] = (
        Field(default_factory=dict)
    )
    skills: dict[SkillId, Annotated[int, Field(ge=0, le=200)]] = Field(default_factory=dict)
    height: Annotated[int, Field(ge=1, le=600)] = 68
    weight: Annotated[int, Field(ge=1, le=9999)] = 150
    weapons: OneOrMore[Annotated[str, naming("weapons")]] = Field(default_factory=list)
    armour: OneOrMore[ArmourId] = Field(default_factory=list)


class CharacterTable(Figures, CharacterBase):
    noun = "a character"

    name: Name
    short_name: Line = ""
    calling: Line = ""
    chosen: OneOrMore[SkillId] = Field(default_factory=list)
    baggage: Count = 0
    born: Annotated[tuple[int, int], parsed(_birthday)] = (1, 15)
    morality: Annotated[int, Field(ge=3, le=18)] = 11
    deity: DeityId | None = None
    piety: Count = 0


class CreatureTable(Figures):
    noun = "a creature"

    base: CreatureId | None = None
    name: Name | None = None
    proper: bool = False
    natural: dict[Name, Annotated[dict[AspectName, Points], Field(min_length=1)]] = Field(
        default_factory=dict
    )
    hide: dict[AspectName, Points] = Field(default_factory=dict)
    traits: OneOrMore[Annotated[str, one_of(*TRAITS)]] = Field(default_factory=list)

    def as_a_common_noun(self) -> CommonNoun | None:
        if not self.name or "proper" in self.model_fields_set:
            return None
        return CommonNoun(self.name, f"the {self.name}", "add proper = true")

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        chain: list[Mapping[str, Any]] = [raw]
        while isinstance(name := chain[-1].get("base"), str):
            id = context.names["creatures"].find(name)
            base = context.raw("creatures", id)
            if base is chain[-1] and id in BESTIARY:  # it stands in for the system's own
                return
            if any(base is each for each in chain):
                yield Problem(("base",), "this creature is based on itself", code="bad-value")
                return
            chain.append(base)


class Gear(Item):
    armour: ArmourId | None = None
    pounds: Count = 0
    quality: Annotated[int, Field(ge=1, le=24)] | None = None
    magic: bool = False
    tied: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for key in ("quality", "magic", "tied"):
            if key in raw and "weapon" not in raw:
                message = f"'{key}' is for an item that is a 'weapon'"
                yield Problem((key,), message, at_key=True, code="conflicting-keys")
