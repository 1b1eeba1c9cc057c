"""The tables that CHILL adds to adventure files: characters, creatures and gear."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from gravelight.core.grammar import listed
from gravelight.core.safe_text import slug
from gravelight.engine.people.tables import CharacterBase
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import Condition, Line, OneOrMore, Prose, naming, one_of
from gravelight.story.validation.schema import Item
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import LANGUAGES, NAMES
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, RANKS, Rank
from gravelight.systems.chill.rules.art import DREAM, EMPATHY, MOST_WORDS, SENDING
from gravelight.systems.chill.rules.beings import ENGLISH
from gravelight.systems.chill.rules.body import WOUNDS, Wound

NATIVE_LANGUAGES = [id for id, kind in LANGUAGES.items() if kind == "contemporary"]

Count = Annotated[int, Field(ge=0, le=100_000)]
Column = Annotated[int, Field(ge=1, le=10)]
Score = Annotated[int, Field(ge=1, le=999)]
Scores = dict[Annotated[str, naming("abilities")], Score]
Skills = dict[Annotated[str, naming("skills")], Annotated[Rank, one_of(*RANKS)]]
WeaponId = Annotated[str, naming("weapons")]
CreatureId = Annotated[str, naming("creatures")]
WoundName = Annotated[Wound, one_of(*WOUNDS)]
Material = Annotated[str, AfterValidator(slug)]


def _not_blank(name: str) -> str:
    if not name:
        raise Invalid("bad-value", "a name cannot be empty")
    return name


Name = Annotated[Line, AfterValidator(_not_blank)]


def _or_a_person(raw: Any, as_creature: ValidatorFunctionWrapHandler, info: ValidationInfo) -> Any:
    context: Any = info.context
    context.recorder.field = info.field_name
    return (isinstance(raw, str) and context.names["people"].use(raw)) or as_creature(raw)


Combatant = Annotated[CreatureId, WrapValidator(_or_a_person)]
WhoCowers = Annotated[Literal["actor", "all"], one_of("actor", "all")]
FateName = Annotated[Literal["destroyed", "driven off"], one_of("destroyed", "driven off")]


def abilities_in(raw: dict[str, Any]) -> list[str | None]:
    return [NAMES["abilities"].find(name) for name in raw["abilities"]]


class Background(Table):
    noun = "a background"

    age: Annotated[int, Field(ge=1, le=999)] | None = None
    sex: Line = ""
    height: Line = ""
    weight: Line = ""
    hair: Line = ""
    eyes: Line = ""
    nationality: Line = ""
    education: Line = ""
    means: Line = ""
    loss: Line = ""
    fear: Line = ""
    bond: Line = ""


class CharacterTable(CharacterBase):
    noun = "a character"

    name: Name
    short_name: Line = ""
    calling: Line = ""
    about: Line = ""
    abilities: Scores
    skills: Skills = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    art: OneOrMore[Annotated[str, naming("disciplines")]] = Field(default_factory=list)
    native: Annotated[str, one_of(*NATIVE_LANGUAGES)] = ENGLISH
    pack: bool = False
    background: Background | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if isinstance(raw.get("abilities"), dict) and None not in (given := abilities_in(raw)):
            if missing := [ability for ability in ABBREVIATIONS if ability not in given]:
                message = f"a character also needs {listed(missing)}"
                yield Problem(("abilities",), message, code="missing-key")
            elif len(given) > len(ABBREVIATIONS):
                message = "an ability is given twice, under two names"
                yield Problem(("abilities",), message, code="duplicate-key")


class Gear(Item):
    rounds: Count | None = None
    ammunition: Material = ""
    counts_as: OneOrMore[Material] = Field(default_factory=list)
    light: Count = 0
    cumbersome: bool = False
    spill: Annotated[Literal["oil", "glass"], one_of("oil", "glass")] | None = None

    @property
    def is_spent_in_fights(self) -> bool:
        return self.spill is not None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "ammunition" in raw and "rounds" not in raw:
            message = "special ammunition needs its number of 'rounds'"
            yield Problem(("ammunition",), message, code="missing-key")
        if "rounds" in raw and not raw.keys() & {"ammunition", "weapon"}:
            message = "'rounds' belongs to a 'weapon' or to 'ammunition'"
            yield Problem(("rounds",), message, True, code="conflicting-keys")
        if "rounds" in raw and raw.get("stack"):
            message = "an item with 'rounds' is counted by its shots, and so cannot also 'stack'"
            yield Problem(("stack",), message, True, code="conflicting-keys")


def too_many_words(raw: dict[str, Any]) -> Iterator[Problem]:
    if len(str(raw.get("words", "")).split()) > MOST_WORDS:
        yield Problem(("words",), f"a Sending is {MOST_WORDS} words at most", code="bad-value")


class Vision(Table):
    """What the story has to say to a Dream, a Sending or Empathy."""

    noun = "a vision"

    art: Annotated[str, naming("disciplines")]
    subject: Line = ""
    words: Line = ""
    when: Condition | None = None
    text: Prose

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        art = NAMES["disciplines"].find(str(raw.get("art")))
        if art not in (None, DREAM, SENDING, EMPATHY):
            message = "only a Dream, a Sending or Empathy brings a vision"
            yield Problem(("art",), message, code="conflicting-keys")
        elif art in (SENDING, EMPATHY) and not raw.get("subject"):
            yield Problem((), "this vision needs a 'subject': whose mind it is", code="missing-key")
        yield from too_many_words(raw)
