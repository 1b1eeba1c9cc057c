"""What has been done to a body: wounds one by one, fatigue, lost blood, hunger and thirst."""

from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.harn.rules.anatomy import GRIEVOUS, LOCATIONS, Limb
from gravelight.systems.harn.rules.gear import Aspect

State = Literal["awake", "unconscious", "dead"]
CRIPPLING = 16
_MARKS = {"blunt": "blow", "edge": "cut", "point": "puncture"}
_SEVERITIES = ("minor", "serious", "grievous")


@frozen
class Wound:
    location: str
    side: str
    aspect: Aspect
    level: int
    points: int
    bleeding: bool = False
    severed: bool = False
    tended: bool = False
    seen_today: bool = False  # by a physician, who cannot try again until tomorrow
    hours: int = 0  # since it was taken, or last tested for healing

    @property
    def kind(self) -> str:
        if self.severed:
            return "severed"
        degree = 2 if self.level >= GRIEVOUS else int(self.level > 1)
        return f"{_SEVERITIES[degree]} {_MARKS[self.aspect]}"

    @property
    def cripples(self) -> bool:
        return self.severed or self.points >= CRIPPLING


@frozen
class Want:
    """Hunger or thirst. `rate` is the healing rate, once it has been treated."""

    lost: int = 0  # per cent of body weight
    rate: int = 0


@frozen
class Body:
    state: State = "awake"
    wounds: tuple[Wound, ...] = ()
    fatigue: int = 0  # a few minutes' rest takes it away
    weariness: int = 0  # fatigue that only sleep takes away
    blood: int = 0  # blood points lost
    shock: int = 0  # the healing rate while in shock, and otherwise 0
    shock_hours: int = 0
    hunger: Want = Want()
    thirst: Want = Want()

    @property
    def injury(self) -> int:
        return sum(each.points for each in self.wounds)

    @property
    def tiredness(self) -> int:
        """All fatigue points. House rule: two for each per cent of weight lost."""
        return self.fatigue + self.weariness + 2 * (self.hunger.lost + self.thirst.lost)

    @property
    def index(self) -> int:
        """The endurance index, EI."""
        return (self.injury + self.tiredness) // 10

    @property
    def bleeders(self) -> int:
        return sum(each.bleeding for each in self.wounds)

    def useless(self, limb: Limb) -> set[str]:
        """Return the sides on which that limb cannot be used."""
        return {e.side for e in self.wounds if e.cripples and LOCATIONS[e.location].limb == limb}
