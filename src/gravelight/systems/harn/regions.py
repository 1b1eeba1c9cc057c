"""What an author writes under [regions]: the surroundings that the party can be in."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.story.validation.fields import RoutineId, naming, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.rules.gathering import FORAGING
from gravelight.systems.harn.rules.land import AT_SEA, ENVIRONS, MOVEMENT
from gravelight.systems.harn.rules.magic import NOISES
from gravelight.systems.harn.tables import DeityId

_TERRAINS = tuple(dict.fromkeys(each for rows in MOVEMENT.values() for each in rows))

RegionId = Annotated[str, naming("regions")]
Conditions = Annotated[str, one_of(*FORAGING)]
Waters = Annotated[str, one_of("fresh", "salt")]
Noise = Annotated[str, one_of(*NOISES)]


def word_in(raw: Mapping[str, Any], key: str, words: Any, usual: str = "") -> str:
    """Return which of `words` a key holds, in a table that is not yet checked, or else ""."""
    written = raw.get(key, usual)
    return next((each for each in words if loose(each) == loose(str(written))), "")


class Region(Table):
    noun = "a region"

    environ: Annotated[str, one_of(*ENVIRONS)] = "wilderness"
    relief: Annotated[str, one_of(*MOVEMENT)] = "flat"
    terrain: Annotated[str, one_of(*_TERRAINS)] | None = None
    encounters: RoutineId | None = None
    foraging: Conditions | None = None
    fishing: Conditions | None = None
    waters: Waters | None = None
    dry: bool | None = None
    fed: bool | None = None
    dark: bool | None = None
    noise: Noise = "quiet"
    sacred_to: DeityId | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        relief = word_in(raw, "relief", MOVEMENT, "flat")
        terrain = word_in(raw, "terrain", _TERRAINS)
        if relief and terrain and terrain not in MOVEMENT[relief]:
            there = listed([f"'{each}'" for each in MOVEMENT[relief]], "or")
            message = f"{relief} country has no '{terrain}'; use {there}"
            yield Problem(("terrain",), message, code="bad-value")

    @property
    def provides_food(self) -> bool:
        return self.environ in ("urban", "safe") if self.fed is None else self.fed

    @property
    def provides_water(self) -> bool:
        return self.environ not in AT_SEA if self.dry is None else not self.dry

    @property
    def has_a_sky(self) -> bool:
        return self.environ not in ("underworld", "safe")

    @property
    def fished(self) -> str:
        return self.waters or ("salt" if self.environ in AT_SEA else "fresh")


NOWHERE = Region.model_construct(environ="safe")  # until a story names its first
