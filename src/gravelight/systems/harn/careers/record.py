"""A character as the roster and character files hold one: their table, and a career."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.core.grammar import short_name_of
from gravelight.engine.careers import without_blanks
from gravelight.engine.people.tables import common_keys
from gravelight.story.validation.fields import Line, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.harn import characters
from gravelight.systems.harn.rules.almanac import MONTHS
from gravelight.systems.harn.rules.anatomy import LOCATIONS
from gravelight.systems.harn.rules.beings import ATTRIBUTES, Being
from gravelight.systems.harn.rules.body import Body, State, Want, Wound
from gravelight.systems.harn.rules.privation import THIRST
from gravelight.systems.harn.tables import AspectName, CharacterTable, Count

Rate = Annotated[int, Field(ge=0, le=5)]


class WoundTable(Table):
    noun = "a wound"

    location: Annotated[str, one_of(*LOCATIONS)]
    side: Annotated[str, one_of("left", "right")] = ""
    aspect: AspectName = "blunt"
    level: Annotated[int, Field(ge=1, le=5)] = 1
    points: Count = 0
    severed: bool = False
    tended: bool = False
    hours: Count = 0

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        location = LOCATIONS.get(str(raw.get("location")))
        if location and location.limb and "side" not in raw:
            yield Problem(("location",), "a wound to a limb needs its 'side'", code="missing-key")


class WantTable(Table):
    noun = "hunger or thirst"

    lost: Annotated[int, Field(ge=0, le=30)] = 0
    rate: Rate = 0


class Career(Table):
    noun = "a career"

    journeys: list[Line] = Field(default_factory=list)
    practised: Count = 0
    state: Annotated[State, one_of("awake", "unconscious", "dead")] = "awake"
    wounds: list[WoundTable] = Field(default_factory=list)
    blood: Count = 0
    shock: Rate = 0
    hunger: WantTable | None = None
    thirst: WantTable | None = None


class RecordTable(CharacterTable):
    career: Career | None = None


def read(id: str, table: CharacterTable) -> Being:
    being = characters.character(id, table)
    if not isinstance(table, RecordTable) or not (career := table.career):
        return being
    hunger, thirst = (Want(e.lost, e.rate) if e else Want() for e in (career.hunger, career.thirst))
    body = Body(
        career.state,
        tuple(Wound(**dict(each)) for each in career.wounds),
        blood=career.blood,
        shock=career.shock,
        hunger=hunger,
        thirst=replace(thirst, lost=min(thirst.lost, THIRST.bands[-1][0])),
    )
    return replace(being, body=body, journeys=tuple(career.journeys), practised=career.practised)


def write(being: Being) -> dict[str, Any]:
    """Return the character as a table, leaving out keys that have their default values."""
    body, opening = being.body, characters.opening_levels(being.attributes, being.chosen)
    wounds = (replace(each, bleeding=False, seen_today=False) for each in body.wounds)
    career = {
        "journeys": list(being.journeys),
        "practised": being.practised,
        "state": "" if being.standing else body.state,
        "wounds": [without_blanks(asdict(each)) for each in wounds],
        "blood": body.blood,
        "shock": body.shock,
        "hunger": without_blanks(asdict(body.hunger)),
        "thirst": without_blanks(asdict(body.thirst)),
    }
    table = {
        "name": being.name,
        "short_name": "" if being.short_name == short_name_of(being.name) else being.short_name,
        "calling": being.calling,
        "about": being.about,
        **common_keys(being),
        "born": f"{being.born[1]} {MONTHS[being.born[0] - 1]}",
        "height": being.height,
        "weight": being.weight,
        "morality": being.morality,
        "deity": being.deity,
        "piety": being.piety,
        "chosen": list(being.chosen),
        "weapons": [each.kind for each in being.weapons if not each.item],
        "armour": [each.name.replace(" ", "-") for each in being.armour if not each.item],
        "baggage": being.baggage,
        "attributes": {short: being.attributes[id] for id, short in ATTRIBUTES.items()},
        "skills": {id: level for id, level in being.skills.items() if level != opening.get(id)},
        "career": without_blanks(career),
    }
    return without_blanks(table)
