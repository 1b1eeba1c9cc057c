"""What data/careers.toml holds. It is read only when an envoy is made or trained."""

from dataclasses import dataclass

from gravelight.systems.chill.catalog import DATA, LANGUAGES, NAMES, PART_OF, SKILLS
from gravelight.systems.chill.rules.careers.training import TrainingRules


@dataclass(frozen=True)
class Calling:
    name: str
    abilities: tuple[str, ...]  # the most needed first
    skills: tuple[str, ...]
    education: str


_DATA = DATA["careers.toml"]

TRAINING = TrainingRules(SKILLS, _DATA["costs-double"], _DATA["prerequisites"], _DATA["forms"])
GROUPS: dict[str, list[str]] = {
    **_DATA["groups"],
    "Languages": [id for id in LANGUAGES if id not in PART_OF],
}
USES: dict[str, str] = _DATA["uses"]
NAME_LISTS: dict[str, list[str]] = _DATA["names"]
CALLINGS = [
    Calling(
        name,
        tuple(map(NAMES["abilities"].resolve, entry["abilities"].split())),
        tuple(entry["skills"]),
        entry["education"],
    )
    for name, entry in _DATA["callings"].items()
]
