"""Abilities, skills, and the scores that follow from them."""

from dataclasses import dataclass
from typing import Literal

Rank = Literal["student", "teacher", "master"]
RANKS: tuple[Rank, ...] = ("student", "teacher", "master")
_RANK_BONUS = {"student": 15, "teacher": 30, "master": 55}

ABBREVIATIONS = {
    "strength": "STR",
    "dexterity": "DEX",
    "agility": "AGL",
    "personality": "PER",
    "perception": "PCN",
    "willpower": "WPR",
    "luck": "LUCK",
    "stamina": "STA",
}


@dataclass(frozen=True)
class Abilities:
    """Base scores. One that a creature lacks is 0."""

    strength: int = 0
    dexterity: int = 0
    agility: int = 0
    personality: int = 0
    perception: int = 0
    willpower: int = 0
    luck: int = 0
    stamina: int = 0

    def score(self, ability: str) -> int:
        return int(getattr(self, ability))

    def average(self, *abilities: str) -> int:
        return -(-sum(map(self.score, abilities)) // len(abilities))

    @property
    def unskilled_melee(self) -> int:
        return -(-(self.strength + self.agility) // 2)

    @property
    def lift(self) -> int:
        """The most that they can lift, in pounds."""
        return 5 * self.strength

    @property
    def sense_unknown(self) -> int:
        return self.perception // 5

    @property
    def fit_for_the_art(self) -> bool:
        return self.perception >= 60 and self.willpower >= 50


@dataclass(frozen=True)
class Skill:
    """A skill at some rank, or a discipline of the Art, which has none."""

    id: str
    name: str
    based_on: tuple[str, ...]
    rank: Rank | None = None

    @property
    def ranks(self) -> int:
        return RANKS.index(self.rank) + 1 if self.rank else 0

    @property
    def combat(self) -> Literal["", "melee", "missile"]:
        """Only melee skills are based on Agility, and only missile skills on Dexterity alone."""
        if "agility" in self.based_on:
            return "melee"
        return "missile" if self.based_on == ("dexterity",) else ""

    def score(self, abilities: Abilities) -> int:
        return abilities.average(*self.based_on) + (_RANK_BONUS[self.rank] if self.rank else 0)


# What anyone fights with, who lacks the skill.
UNSKILLED_MELEE = Skill("unskilled-melee", "Unskilled Melee", ("strength", "agility"))
UNSKILLED_MISSILE = Skill("dexterity", "Dexterity", ("dexterity",))
