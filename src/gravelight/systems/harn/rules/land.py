"""Surroundings: the time tick, the chance of an encounter, and the pace of travel."""

from collections.abc import Mapping
from fractions import Fraction

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.almanac import DAY, MINUTE, WATCH
from gravelight.systems.harn.rules.mastery import working_roll

LEAGUE = 13_200  # feet: house rule
# In feet. The last three are lengths on the three kinds of map.
UNITS = {"leagues": LEAGUE, "feet": 1, "hexes": 5 * LEAGUE, "mm local": 10, "mm interior": 1}
MEANS = ("foot", "horse", "cart", "wagon")


@frozen
class Environ:
    """A kind of country. `by_day` and `by_night` are the least d20 for an encounter; 0 is never."""

    tick: int
    pace: int  # feet in a tick, on foot; 0 where it depends on the ship, or no one travels
    by_day: int
    by_night: int


ENVIRONS = {
    "urban": Environ(MINUTE, 250, 16, 19),
    "rural": Environ(WATCH, 4 * LEAGUE, 14, 19),
    "highway": Environ(WATCH, 5 * LEAGUE, 17, 19),
    "wilderness": Environ(WATCH, 4 * LEAGUE, 19, 20),
    "sealanes": Environ(WATCH, 0, 19, 19),
    "open sea": Environ(WATCH, 0, 20, 20),
    "underworld": Environ(MINUTE, 100, 20, 20),
    "safe": Environ(DAY, 0, 20, 0),
}
AT_SEA = ("sealanes", "open sea")

# Leagues in a watch, for each of MEANS.
MOVEMENT: Mapping[str, Mapping[str, tuple[float, ...]]] = {
    "flat": {
        "paved road": (5, 10, 5, 5),
        "unpaved road": (5, 9, 5, 4),
        "trail": (5, 9, 4, 3),
        "cropland": (4, 6, 2, 1),
        "mixed woodland": (4, 6, 2, 1),
        "heathland": (4, 6, 0.5, 0),
        "mixed forest": (3, 4, 0.5, 0),
        "needleleaf forest": (4, 5, 1, 0),
        "swamp": (1, 1, 0, 0),
    },
    "hilly": {
        "paved road": (4.5, 9, 4, 4),
        "unpaved road": (4.5, 8, 4, 3),
        "trail": (4.5, 7, 2, 2),
        "cropland": (3.5, 5, 1, 0),
        "mixed woodland": (3.5, 5, 1, 0),
        "heathland": (3.5, 5, 0.5, 0),
        "mixed forest": (2.5, 2, 0.5, 0),
        "needleleaf forest": (3.5, 3, 0.5, 0),
    },
    "mountainous": {
        "paved road": (3, 6, 3, 2),
        "unpaved road": (3, 6, 2, 1),
        "trail": (3, 5, 1, 0),
        "cold woodland": (2, 4, 0, 0),
        "alpine": (2, 4, 0, 0),
        "mixed forest": (1, 1, 0, 0),
        "needleleaf forest": (2, 2, 0, 0),
        "rockfield": (1, 3, 0, 0),
    },
}


def pace(environ: str, relief: str, terrain: str | None, means: str) -> int:
    """Return the feet covered in a tick. With no terrain, it is the environ's walking pace."""
    if terrain is None or ENVIRONS[environ].tick != WATCH:
        return ENVIRONS[environ].pace
    return int(MOVEMENT[relief][terrain][MEANS.index(means)] * LEAGUE)


def _least_roll(environ: str, night: bool) -> int:
    return ENVIRONS[environ].by_night if night else ENVIRONS[environ].by_day


def odds_of_encounter(environ: str, *, night: bool) -> Fraction:
    least = _least_roll(environ, night)
    return Fraction(21 - least if least else 0, 20)


def encounter(referee: Referee, environ: str, *, night: bool) -> bool:
    least = _least_roll(environ, night)
    purpose = f"Encounter on {least}{' or more' if least < 20 else ''}"
    return bool(least) and working_roll(referee, Formula(1, 20), purpose, "encounter") >= least


def distance_in_words(feet: int) -> str:
    if feet < LEAGUE // 10:
        return f"{feet:,} feet"
    leagues = round(feet / LEAGUE, 1)
    return "1 league" if leagues == 1 else f"{leagues:g} leagues"
