"""How long a journey takes."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.sky import DAY, MINUTE

Medium = Literal["land", "rail", "sea", "air"]


@frozen
class Means:
    how: str
    way: Medium
    mph: float
    miles_a_day: float
    passengers: bool = False
    power: Literal["feet", "horses", "engine"] = "engine"


@frozen
class Weather:
    veil: str = ""
    starlit: bool = False
    slows: Mapping[Medium, int] = field(default_factory=dict)
    stops: tuple[Medium, ...] = ()
    lies: bool = False
    safe_speed: tuple[int, ...] = ()


@frozen
class Terrain:
    slows: int = 1
    sight: int | None = None
    needs_gear: bool = False


@frozen
class City:
    name: str
    zone: int
    miles: tuple[int, ...]


def combined(factors: Iterable[int]) -> int:
    """Add up slowing factors: double for one thing and triple for another is five times."""
    return sum(each for each in factors if each > 1) or 1


def slowing(means: Means, weather: Weather, terrain: Terrain, *, equipped: bool) -> int:
    by_weather = 1 if equipped and weather.lies else weather.slows.get(means.way, 1)
    return combined((by_weather, terrain.slows if means.way == "land" else 1))


def seconds_for(miles: int, means: Means) -> int:
    """Return a journey's time. Each day's miles take the whole day, except the last's."""
    days = -int(-miles // means.miles_a_day) - 1
    return days * DAY + MINUTE * max(1, round(60 * (miles - days * means.miles_a_day) / means.mph))
