"""Envoys, and everyone and everything else that can fight or be hurt."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, field
from typing import TypeVar

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import capitalised
from gravelight.systems.chill.rules.abilities import UNSKILLED_MELEE, Abilities, Skill
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.conditions import (
    DEEDS,
    FREE,
    KINDS,
    SENSES,
    Condition,
    in_force,
)
from gravelight.systems.chill.rules.hindrances import Score, hindered
from gravelight.systems.chill.rules.traits import HUMAN, Shape, Traits

ENGLISH = "english"
COLD_FEET = 20
DROWSY_AFTER = 24 * 3600


@frozen
class Being:
    _: KW_ONLY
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
    conditions: tuple[Condition, ...] = ()
    own_shape: Shape | None = None  # kept while conditions change its `traits` and `abilities`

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
    def conscious(self) -> bool:
        """Whether they are standing, and in no sleep or trance."""
        return self.body.state == "awake" and not (self.conditions and self.stopped == SENSES)

    @property
    def stopped(self) -> int:
        return max((KINDS[kind].stops for kind in in_force(self.conditions)), default=FREE)

    @property
    def self_possessed(self) -> bool:
        if not self.conditions:
            return True
        return self.stopped < DEEDS and not any(KINDS[k].wild for k in in_force(self.conditions))

    def has(self, kind: str) -> Condition | None:
        return next((each for each in self.conditions if each.kind == kind), None)

    def under(self, kind: str) -> Condition | None:
        """Return their condition of that kind, unless the Art is holding it off."""
        return in_force(self.conditions).get(kind) if self.conditions else None

    def score(self, of: str | Skill, base: int | None = None) -> Score:
        """Return an ability or a skill as their conditions leave it. Every roll starts from this.

        `base` stands in for the usual score, as a creature's printed attack does.
        """
        if base is None:
            base = self.ability(of) if isinstance(of, str) else self.score_in(of)
        if not (self.conditions or self.drowsy):
            return Score(base)
        return hindered(in_force(self.conditions), of, base, drowsy=self.drowsy)

    @property
    def drowsy(self) -> bool:
        return False

    @property
    def shape(self) -> Shape:
        """Its own shape, even while it wears another."""
        return self.own_shape or Shape(self.id, self.name, self.abilities, self.traits)

    @property
    def sensing(self) -> Score:
        """Sensing the Unknown, which is a fifth of whatever Perception now is."""
        perception = self.score("perception")
        return Score(perception.now // 5, (), perception.penalties)

    @property
    def sense_unknown(self) -> int:
        """The chance of it, all told."""
        return max(0, sum([each.amount for each in self.sensing.penalties], self.sensing.base))

    @property
    def unskilled_melee(self) -> Score:
        return self.score(UNSKILLED_MELEE, self.traits.defence or self.abilities.unskilled_melee)

    @property
    def lift(self) -> int:
        return replace(self.abilities, strength=self.score("strength").now).lift

    @property
    def cold_feet(self) -> bool:
        if self.willpower >= COLD_FEET or (self.willpower and self.has("steadied")):
            return False
        return self.abilities.willpower > 0 and self.traits.nature != "animal"

    def skill(self, id: str) -> Skill | None:
        for skill in self.skills:  # a third of the time of next(), and menus ask thousands of times
            if skill.id == id:
                return skill
        return None

    def score_in(self, skill: Skill) -> int:
        """Return the score in a skill. Lost Stamina lowers those based on it; Willpower none."""
        if "stamina" not in skill.based_on:
            return skill.score(self.abilities)
        return skill.score(replace(self.abilities, stamina=self.body.stamina))

    def ability(self, name: str) -> int:
        """Return an ability before conditions. For Stamina and Willpower it is the current one."""
        current = {"stamina": self.body.stamina, "willpower": self.willpower}
        return current.get(name, self.abilities.score(name))

    def attempt(
        self, ability: str, what: str, *modifiers: Modifier, hostile: bool = False
    ) -> Attempt:
        what, score = f"{self.subject} {what}", self.score(ability)
        modifiers += score.modifiers
        return Attempt(self.id, what, ability.capitalize(), score.base, modifiers, hostile=hostile)


@frozen
class Practice:
    """A use of the Art that counts toward a limit."""

    discipline: str
    subject: str
    at: int


@frozen
class Friend:
    """Someone outside the party, who stays a friend from case to case."""

    id: str
    name: str


@frozen
class Envoy(Being):
    _: KW_ONLY
    calling: str = ""
    about: str = ""
    background: Mapping[str, str] = field(default_factory=dict)  # age, height and the like
    native: str = ENGLISH  # the language that they need no skill for
    pack: bool = False  # they carry S.A.V.E.'s standard one
    art: tuple[Skill, ...] = ()
    met: tuple[str, ...] = ()  # kinds of creature
    beaten: tuple[str, ...] = ()
    friends: tuple[Friend, ...] = ()
    rebuffed_by: tuple[str, ...] = ()  # people whose friendship they failed to win
    warned: bool = False  # these two are by S.A.V.E., for breaking its rules
    dismissed: bool = False
    insight: int = 0
    bonus: int = 0  # Insight Points earned in this case, and paid at its end
    cases: tuple[str, ...] = ()
    bought: tuple[str, ...] = ()  # with Insight Points, since the last case
    fled: bool = False
    drawn: str = ""  # the id of a weapon that they carry in hand, ready for a fight
    awake_for: int = 0  # these three are seconds without a break
    slept: int = 0
    in_bed: int = 0
    practised: tuple[Practice, ...] = ()
    pronouns: str = ""  # empty unless they have stated any
    recalls: tuple[str, ...] = ()  # facts from earlier adventures

    @property
    def present(self) -> bool:
        return self.standing and not self.fled and self.self_possessed

    @property
    def able(self) -> bool:
        return self.present and self.willpower > 0

    @property
    def drowsy(self) -> bool:
        return self.awake_for >= DROWSY_AFTER or bool(self.under("drowsy"))

    def discipline(self, id: str) -> Skill | None:
        return next((each for each in self.art if each.id == id), None)


@frozen
class Creature(Being):
    _: KW_ONLY
    kind: str  # what it counts as when an envoy has met its like
    entry: str = ""  # its id in the adventure or the bestiary; in a fight, `id` may be numbered
    fear: int = 0  # a column, or 0 if it calls for no check
    insight_value: int = 0
    shapes: tuple[Shape, ...] = ()  # those that it can take

    @property
    def is_one_of_a_kind(self) -> bool:
        """Whether it is of the Unknown and came alone, and so is the same one next time."""
        return self.id == self.entry and self.traits.nature == "unknown"


B = TypeVar("B", bound=Being)


def skilled(being: Being, id: str, what: str, *modifiers: Modifier) -> Attempt | None:
    """Build an attempt at that skill, or return None if they lack it."""
    skill = being.skill(id)
    if skill is None:
        return None
    score, what = being.score(skill), f"{being.subject} {what}"
    return Attempt(being.id, what, skill.name, score.base, modifiers + score.modifiers)


def ranks_in(being: Being, skill: str) -> int:
    found = being.skill(skill)
    return found.ranks if found else 0
