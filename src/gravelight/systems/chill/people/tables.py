"""The [people.ID] table."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from gravelight.engine.people.cast import companions_written
from gravelight.story.validation.fields import Line, OneOrMore, naming, one_of
from gravelight.story.validation.tables import CommonNoun, Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.creatures import CreatureTable, common_noun
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.people.attitudes import SERVED, Attitude
from gravelight.systems.chill.rules.people.bribes import USUAL_DISHONESTY
from gravelight.systems.chill.rules.people.state import NEUTRAL
from gravelight.systems.chill.tables import Count, Name, Scores, Skills, WeaponId

_DATA = DATA["people.toml"]
_AVERAGE = {ability: 50 for ability in ABBREVIATIONS if ability != "luck"}
_PRICES: dict[str, int] = _DATA["prices"]
ROLLED_ATTITUDES = tuple(Attitude(id, **entry) for id, entry in _DATA["attitudes"].items())
ATTITUDES = {
    each.id: each for each in (*ROLLED_ATTITUDES, Attitude(NEUTRAL, "takes no side", SERVED))
}

PersonId = Annotated[str, naming("people")]
AttitudeId = Annotated[str, one_of(*ATTITUDES)]


class PersonTable(Table):
    noun = "a person"

    name: Name
    short_name: Line = ""
    about: Line = ""
    abilities: Scores = Field(default_factory=dict)
    attitude: AttitudeId = ""
    official: bool = False
    rank: Annotated[str, one_of(*_PRICES)] = "guard"
    price: Annotated[int, Field(ge=1)] | None = None
    dishonest: Annotated[int, Field(ge=0, le=100)] = USUAL_DISHONESTY
    believes: bool = False
    envoy: bool = False
    skills: Skills = Field(default_factory=dict)
    weapons: OneOrMore[WeaponId] = Field(default_factory=list)
    insight: Count = 0

    def as_a_common_noun(self) -> CommonNoun | None:
        return common_noun(self.name, self.short_name)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "rank" in raw and "price" in raw:
            message = "a person has a 'rank' or a 'price', not both"
            yield Problem(("price",), message, True, code="conflicting-keys")
        abilities = raw["abilities"] if isinstance(raw.get("abilities"), dict) else ()
        for name in abilities:
            if context.names["abilities"].find(name) == "luck":
                message = "no one but an envoy has Luck"
                yield Problem(("abilities", name), message, True, code="bad-value")
        for id in (id for id, written in context.raw("people").items() if written is raw):
            creatures, characters = context.names["creatures"], context.names["characters"]
            is_a_companion = characters.find(id) and id in companions_written(context)
            for others in (creatures,) if is_a_companion else (creatures, characters):
                if others.find(id):
                    message = f"'{id}' is already the id of a {others.kind}; choose another"
                    yield Problem((), message, at_key=True, code="duplicate-id")

    @property
    def least_bribe(self) -> int:
        return self.price or _PRICES[self.rank]

    @cached_property
    def as_creature(self) -> CreatureTable:
        """The person as a creature's table, which is what fights and the rules work with."""
        own = ("name", "short_name", "about", "skills", "weapons", "insight")
        return CreatureTable.model_construct(
            **{key: getattr(self, key) for key in own},
            abilities=_AVERAGE | self.abilities,
            nature="human",
            gives_up_at=50,
        )
