"""What an author writes under [spells] and [invocations], and who can use them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from gravelight.core.dice import Formula
from gravelight.story.adventure import Adventure
from gravelight.story.validation.fields import Line, one_of, parsed
from gravelight.story.validation.tables import Table
from gravelight.systems.harn.catalog import CONVOCATIONS
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.tables import AspectName, DeityId, Name

Level = Annotated[int, Field(ge=0, le=9)]


class Effects(Table):
    name: Name
    about: Line = ""
    seconds: Annotated[int, Field(ge=1, le=3600)] = 10
    strikes: Annotated[int, Field(ge=0, le=10)] = 0
    aspect: AspectName = "blunt"
    heals: Annotated[Formula, parsed(Formula.parse)] | None = None
    wards: Annotated[int, Field(ge=0, le=20)] = 0
    shines: Annotated[int, Field(ge=0, le=300)] = 0
    daunts: bool = False

    def power(self, id: str, skill: str, level: int, deity: str = "") -> Power:
        effects = self.strikes, self.aspect, self.heals, self.wards, self.shines, self.daunts
        return Power(id, self.name, self.about, skill, level, self.seconds, deity, *effects)


class Spell(Effects):
    noun = "a spell"

    convocation: Annotated[str, one_of(*CONVOCATIONS)]
    level: Level = 1


class Invocation(Effects):
    noun = "an invocation"

    deity: DeityId | None = None
    circle: Level = 1


@lru_cache(maxsize=16)
def powers(adventure: Adventure) -> Mapping[str, Power]:
    """Return the adventure's spells and invocations, by "spells/ID" or "invocations/ID"."""
    tables = adventure.system_tables
    found = [e.power(f"spells/{id}", e.convocation, e.level) for id, e in tables["spells"].items()]
    found += (
        each.power(f"invocations/{id}", "ritual", each.circle, each.deity or "")
        for id, each in tables["invocations"].items()
    )
    return {each.id: each for each in found}


def at_hand(adventure: Adventure, being: Being) -> list[Power]:
    """List the spells and invocations that they know, and have not used up for the day."""
    known = (each for each in powers(adventure).values() if each.is_known_to(being))
    return [each for each in known if each.id not in being.today]
