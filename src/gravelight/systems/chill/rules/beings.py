"""Envoys, and everyone and everything else that can fight or be hurt."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.names import capitalised
from gravelight.systems.chill.rules.abilities import Abilities, Skill
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.traits import HUMAN, Traits

COLD_FEET = 20
DROWSY_AFTER = 24 * 3600


@dataclass(frozen=True, kw_only=True)
class Being:
    id: str
    name: str
    short_name: str  # as it reads in mid-sentence: "Paul", "the ghoul"
    abilities: Abilities
    body: Body
    willpower: int
    skills: tuple[Skill, ...] = ()
    weapons: tuple[str, ...] = ()
    traits: Traits = HUMAN
    loaded: Mapping[str, int] = field(default_factory=dict)  # by weapon; full if not listed
    spare: Mapping[str, int] = field(default_factory=dict)  # by weapon or item; see `Kit`

    @property
    def subject(self) -> str:
        return capitalised(self.short_name)

    @property
    def alive(self) -> bool:
        return self.body.state != "dead"

    @property
    def standing(self) -> bool:
        return self.body.state == "awake"

    @property
    def cold_feet(self) -> bool:
        has_a_will = self.abilities.willpower > 0 and self.traits.nature != "animal"
        return has_a_will and self.willpower < COLD_FEET

    def skill(self, id: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.id == id), None)

    def score_in(self, skill: Skill) -> int:
        """Lost Willpower lowers no skill, but the two that rest on Stamina use what is left."""
        return skill.score(replace(self.abilities, stamina=self.body.stamina))

    def ability(self, name: str) -> int:
        """The score to roll against: the current one for Stamina and Willpower."""
        current = {"stamina": self.body.stamina, "willpower": self.willpower}
        return current.get(name, self.abilities.score(name))

    def attempt(
        self, ability: str, what: str, *modifiers: Modifier, hostile: bool = False
    ) -> Attempt:
        what = f"{self.subject} {what}"
        score = self.ability(ability)
        return Attempt(self.id, what, ability.capitalize(), score, modifiers, hostile=hostile)


@dataclass(frozen=True, kw_only=True)
class Envoy(Being):
    calling: str = ""
    about: str = ""
    art: tuple[Skill, ...] = ()
    met: tuple[str, ...] = ()  # kinds of creature
    beaten: tuple[str, ...] = ()
    insight: int = 0
    fled: bool = False
    awake_for: int = 0  # these three are seconds without a break
    slept: int = 0
    in_bed: int = 0

    @property
    def present(self) -> bool:
        return self.standing and not self.fled

    @property
    def able(self) -> bool:
        return self.present and self.willpower > 0

    @property
    def drowsy(self) -> bool:
        return self.awake_for >= DROWSY_AFTER


@dataclass(frozen=True, kw_only=True)
class Creature(Being):
    kind: str  # what it counts as when an envoy has met its like
    entry: str = ""  # its id in the adventure or the bestiary; in a fight, `id` may be numbered
    fear: int = 0  # a column, or 0 if it calls for no check
    insight_value: int = 0


B = TypeVar("B", bound=Being)
