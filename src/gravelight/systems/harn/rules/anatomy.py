"""Where a blow lands, and how grave it is there. The figures are the third edition's."""

from typing import Literal

from gravelight.core.frozen import frozen

Aim = Literal["body", "head", "arms", "legs"]
AIMS: dict[Aim, int] = {"body": 0, "head": -10, "arms": -15, "legs": -10}
Limb = Literal["", "arm", "leg"]
GRIEVOUS = 4


@frozen
class Location:
    """A body part. `high`, `middle` and `low` are its last d100 roll in each column, or 0."""

    name: str
    high: int
    middle: int
    low: int
    levels: tuple[int, int, int, int, int]  # at an impact of 1-4, 5-8, 9-12, 13-16, and 17 or more
    kills_from: int = 0  # the least impact that calls for a kill roll
    severs: bool = False
    limb: Limb = ""  # an arm fumbles, and a leg stumbles

    def level(self, impact: int) -> int:
        return self.levels[min(4, (impact - 1) // 4)]

    def may_kill(self, impact: int) -> bool:
        return 0 < self.kills_from <= impact


LOCATIONS = {
    each.name: each
    for each in (
        Location("skull", 15, 5, 0, (1, 2, 3, 4, 5), kills_from=13),
        Location("face", 30, 10, 0, (1, 2, 3, 4, 5), kills_from=17),
        Location("neck", 45, 15, 0, (1, 2, 3, 4, 5), kills_from=13, severs=True),
        Location("shoulder", 57, 27, 0, (1, 2, 3, 4, 4), kills_from=17, limb="arm"),
        Location("upper arm", 69, 33, 0, (1, 1, 2, 3, 4), severs=True, limb="arm"),
        Location("elbow", 73, 35, 0, (1, 2, 3, 4, 5), severs=True, limb="arm"),
        Location("forearm", 81, 39, 6, (1, 1, 2, 3, 4), severs=True, limb="arm"),
        Location("hand", 85, 43, 12, (1, 2, 3, 4, 5), severs=True, limb="arm"),
        Location("thorax", 95, 60, 19, (1, 2, 3, 4, 5), kills_from=17),
        Location("abdomen", 100, 70, 29, (1, 2, 3, 4, 5), kills_from=13),
        Location("groin", 0, 74, 35, (1, 2, 3, 4, 5), severs=True),
        Location("hip", 0, 80, 49, (1, 2, 3, 4, 4), kills_from=17, limb="leg"),
        Location("thigh", 0, 88, 69, (1, 2, 3, 4, 4), kills_from=17, severs=True, limb="leg"),
        Location("knee", 0, 90, 77, (1, 2, 3, 4, 5), severs=True, limb="leg"),
        Location("calf", 0, 96, 91, (1, 1, 2, 3, 4), severs=True, limb="leg"),
        Location("foot", 0, 100, 100, (1, 2, 3, 4, 5), severs=True, limb="leg"),
    )
}
_ON_FOUR_LEGS = {
    "face": "muzzle",
    "upper arm": "foreleg",
    "elbow": "foreleg",
    "forearm": "foreleg",
    "hand": "forefoot",
    "thorax": "ribs",
    "abdomen": "belly",
    "groin": "flank",
    "hip": "haunch",
    "thigh": "hind leg",
    "knee": "hock",
    "calf": "hind leg",
    "foot": "hind foot",
}


def locate(aim: Aim, roll: int) -> tuple[Location, str]:
    """Return where a blow lands, and a limb's side. How an aim picks its column is a house rule."""
    side = "left" if roll % 2 else "right"
    if aim == "arms":
        roll = 46 + (roll - 1) % 40
    for each in LOCATIONS.values():
        if roll <= {"body": each.middle, "legs": each.low}.get(aim, each.high):
            return each, side if each.limb else ""
    raise ValueError(f"{roll} is not a d100 roll")


def part_name(location: str, side: str, *, beast: bool = False) -> str:
    return f"{side} {_ON_FOUR_LEGS.get(location, location) if beast else location}".strip()
