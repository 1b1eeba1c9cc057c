"""People and creatures: attributes, skills, and the physical penalty."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Any

from gravelight.core.events import Tone
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import capitalised
from gravelight.systems.harn.rules import stature
from gravelight.systems.harn.rules.body import Body
from gravelight.systems.harn.rules.gear import Armour, Aspect, Weapon
from gravelight.systems.harn.rules.mastery import Attempt

ATTRIBUTES = {
    "strength": "STR",
    "stamina": "STA",
    "dexterity": "DEX",
    "agility": "AGL",
    "eyesight": "EYE",
    "hearing": "HRG",
    "smell": "SML",
    "voice": "VOI",
    "intelligence": "INT",
    "aura": "AUR",
    "will": "WIL",
}
CHOSEN_SKILLS, CHOSEN_BONUS = 5, 2  # house rule


@frozen
class Skill:
    id: str
    name: str
    based_on: tuple[str, ...]
    multiple: int = 3
    physical: bool = True
    closed: bool = False  # no one has it who has not chosen it


def mean(*scores: int) -> int:
    return (2 * sum(scores) + len(scores)) // (2 * len(scores))


def skill_base(skill: Skill, attributes: Mapping[str, int]) -> int:
    return mean(*(attributes[each] for each in skill.based_on))


def opening_level(skill: Skill, attributes: Mapping[str, int], *, chosen: bool) -> int:
    if skill.closed and not chosen:
        return 0
    return skill_base(skill, attributes) * (skill.multiple + (CHOSEN_BONUS if chosen else 0))


@frozen
class Being:
    id: str
    name: str
    short_name: str  # as it stands within a sentence: "Aldith", "the wolf"
    attributes: Mapping[str, int]
    skills: Mapping[str, int]  # mastery levels
    height: int = 68  # inches
    weight: int = stature.MAN
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    baggage: int = 0  # pounds, beside arms and armour
    body: Body = Body()
    traits: tuple[str, ...] = ()
    hostile: bool = False
    calling: str = ""
    about: str = ""
    chosen: tuple[str, ...] = ()
    born: tuple[int, int] = (1, 15)  # month and day
    morality: int = 11
    deity: str = ""
    piety: int = 0
    blessing: int = 0  # from a prayer, for the next test of a skill
    ward: int = 0  # armour from a spell, until the watch ends
    today: tuple[str, ...] = ()  # what they have done that can be done once a day
    items: Mapping[str, int] = field(default_factory=dict)  # the story's, with their pounds
    journeys: tuple[str, ...] = ()
    practised: int = 0  # how many of those they have learnt from
    pronouns: str = ""  # empty unless they have stated any
    recalls: tuple[str, ...] = ()  # facts from earlier adventures
    kinds: tuple[str, ...] = ()  # a creature's id and its bases', any of which may have words

    @property
    def subject(self) -> str:
        return capitalised(self.short_name)

    @property
    def harm_tone(self) -> Tone:
        """The tone in which to tell their misfortune: good if they are a foe."""
        return "good" if self.hostile else "bad"

    @property
    def alive(self) -> bool:
        return self.body.state != "dead"

    @property
    def standing(self) -> bool:
        return self.body.state == "awake"

    @property
    def present(self) -> bool:
        return self.body.state == "awake"

    @property
    def able(self) -> bool:
        return self.body.state == "awake" and not self.body.shock

    @property
    def endurance(self) -> int:
        return mean(*(self.attributes[each] for each in ("strength", "stamina", "will")))

    @property
    def load(self) -> int:
        worn = sum(each.pounds for each in self.armour)
        fitted = round(worn * stature.factor(self.weight)) if worn else 0
        arms = sum(each.pounds for each in self.weapons if not each.broken)
        return fitted + arms + self.baggage + sum(self.items.values())

    @property
    def penalties(self) -> Sequence[tuple[str, int]]:
        """The physical penalties. House rule: injury, fatigue, and load divided by Endurance."""
        return (
            ("injury", 0 if "bloodless" in self.traits else -self.body.injury),
            ("fatigue", -self.body.tiredness),
            ("load", -(self.load // self.endurance)),
        )

    @property
    def penalty(self) -> int:
        return -sum(amount for _, amount in self.penalties)

    @property
    def mobility(self) -> int:
        """The hexes moved in a turn. House rule: Agility, less one for ten points of penalty."""
        pace = self.attributes["agility"] * (2 if "swift" in self.traits else 1)
        lame = len(self.body.useless("leg"))
        return max(1, (pace - self.penalty // 10) // (1, 2, 10)[lame])

    def protection(self, location: str, aspect: Aspect) -> int:
        """Return the armour on a location against an aspect. House rule: layers add."""
        layers = (each for each in self.armour if not each.covers or location in each.covers)
        return sum(each.stops[aspect] for each in layers) + self.ward

    def with_body(self, **changes: Any) -> "Being":
        return replace(self, body=replace(self.body, **changes))

    def attempt(
        self, doing: str, against: str, base: int, *, physical: bool, topic: str | None = None
    ) -> Attempt:
        what = f"{self.subject} {doing}".strip()
        attempt = Attempt(
            self.id, what, against, base, hostile=self.hostile, topic=topic, name=self.short_name
        )
        return attempt.plus(*self.penalties) if physical else attempt

    def using(
        self, skill: str, doing: str = "", *, physical: bool = True, topic: str = "skill"
    ) -> Attempt:
        name, level = capitalised(skill.replace("-", " ")), self.skills.get(skill, 0)
        attempt = self.attempt(doing, name, level, physical=physical, topic=topic)
        return attempt.plus(("prayer", self.blessing))

    def trying(self, attribute: str, times: int, doing: str = "", *, physical: bool) -> Attempt:
        against = f"{capitalised(attribute)} ×{times} ="
        base = self.attributes[attribute] * times
        return self.attempt(doing, against, base, physical=physical, topic=f"attribute:{times}")

    def after(self, attempt: Attempt) -> "Being":
        """Return the being after an attempt, which uses up any prayer that helped it."""
        used = self.blessing and any(each.name == "prayer" for each in attempt.modifiers)
        return replace(self, blessing=0) if used else self

    @property
    def evasion(self) -> str:
        """The better of the two skills that get one out of the way."""
        return max(("dodge", "acrobatics"), key=lambda each: self.skills.get(each, 0))
