"""Heroes, who roll; foes, who do not; and the harm that either can carry."""

from collections.abc import Mapping
from dataclasses import field

from gravelight.core.frozen import frozen
from gravelight.core.grammar import capitalised
from gravelight.systems.unisystem.rules.gear import Aim, Armour, Manoeuvre, Score, Weapon
from gravelight.systems.unisystem.rules.rolls import Attempt

ATTRIBUTES = ("strength", "dexterity", "constitution", "intelligence", "perception", "willpower")
AVERAGE_DIE = 6  # what a foe's fixed score has in place of a roll
SICKNESS = -2
_SPELLINGS = {"mr-fix-it": "Mr. Fix-It"}


def title(id: str) -> str:
    """Return the printed name of an attribute or a skill."""
    return _SPELLINGS.get(id) or id.replace("-", " ").title()


@frozen
class Quality:
    """A talent. Each level of it adds the amounts in `gives` to the things that they name."""

    id: str
    name: str
    cost: int
    gives: Mapping[str, int]
    most: int = 1
    about: str = ""


@frozen
class Body:
    full: int
    damage: int = 0
    burns: int = 0  # how much of the damage came from fire
    out: bool = False
    out_for: int = 0  # seconds so far
    dying: bool = False
    dead: bool = False
    died_at: int | None = None  # while a doctor might yet bring them back
    tended: bool = False  # first aid has done what it can
    mending: int = 0  # toward the next Life Point, in point-seconds

    @property
    def life(self) -> int:
        return self.full - self.damage

    @property
    def penalty(self) -> int:
        """The penalty that low Life Points put on rolls in a fight. Only the worse one counts."""
        return -4 if self.life <= 5 else -2 if self.life <= 10 else 0


@frozen
class Illness:
    name: str
    strength: int
    due: int  # seconds until the next roll


@frozen
class Bonds:
    arms: bool
    legs: bool
    knots: int  # the penalty to work free


@frozen
class Hero:
    id: str
    name: str
    short_name: str
    type: str
    attributes: Mapping[str, int]
    skills: Mapping[str, int]
    body: Body
    drama: int
    qualities: Mapping[str, int] = field(default_factory=dict)
    bonuses: Mapping[str, int] = field(default_factory=dict)  # what the qualities add up to
    weapons: tuple[str, ...] = ()
    armour: str = ""
    spells: tuple[str, ...] = ()
    calling: str = ""
    about: str = ""
    castings: int = 0  # since the last rest
    seen: Mapping[str, int] = field(default_factory=dict)  # Fear Tests, by what caused them
    illness: Illness | None = None
    bonds: Bonds | None = None
    experience: int = 0
    spent: int = 0  # experience that has gone on attributes and skills
    cases: tuple[str, ...] = ()
    pronouns: str = ""  # empty unless they have stated any
    recalls: tuple[str, ...] = ()  # facts from earlier adventures

    @property
    def alive(self) -> bool:
        return not self.body.dead

    @property
    def standing(self) -> bool:
        return not (self.body.dead or self.body.out)

    @property
    def present(self) -> bool:
        return self.standing

    @property
    def able(self) -> bool:
        return self.standing

    @property
    def strength(self) -> int:
        return self.attributes["strength"]

    @property
    def dexterity(self) -> int:
        return self.attributes["dexterity"]

    @property
    def speed(self) -> int:
        """The yards that they can run in a Turn."""
        return 5 * (self.dexterity + self.attributes["constitution"])

    @property
    def miles_an_hour(self) -> int:
        return 2 * (self.dexterity + self.attributes["constitution"])

    def level(self, id: str) -> int:
        return self.attributes.get(id) or self.skills.get(id, 0)

    def bonus(self, to: str) -> int:
        return self.bonuses.get(to, 0)

    def attempt(self, what: str, *parts: str, score: Score = "brains") -> Attempt:
        """Return an attempt at the sum of these attributes and skills. One given twice doubles."""
        levels = [self.level(id) for id in parts]
        basis = " + ".join([f"{title(id)} {self.level(id)}" for id in parts])
        if len(parts) == 2 and parts[0] == parts[1]:
            basis = f"{title(parts[0])} {levels[0]} doubled"
        made = Attempt(self.id, what, basis, sum(levels))
        knack = self.bonus(parts[-1])
        return made.plus(("knack", knack), ("sick", SICKNESS if self.illness else 0))

    def best_of(self, skills: tuple[str, ...]) -> str:
        return max(skills, key=self.level)


def life_points(attributes: Mapping[str, int], bonuses: Mapping[str, int]) -> int:
    return 4 * (attributes["strength"] + attributes["constitution"]) + 10 + bonuses.get("life", 0)


def extra_actions(dexterity: int) -> int:
    return max(0, (dexterity - 3) // 2)


@frozen
class Attack:
    """One of a foe's ways of fighting."""

    move: Manoeuvre
    weapon: Weapon | None = None
    aim: Aim | None = None


@frozen
class Foe:
    id: str
    kind: str  # its entry in the bestiary or the adventure
    short_name: str  # as it reads in the middle of a sentence
    scores: Mapping[str, int]
    dexterity: int
    speed: int
    body: Body
    attacks: tuple[Attack, ...]
    armour: Armour = field(default_factory=Armour)
    fear: int | None = None  # its modifier to a Fear Test, if it calls for one
    undead: bool = False
    heart: str = ""  # what destroys it, if driven through there
    immune: tuple[str, ...] = ()  # to kinds of damage, and to aimed blows
    flees_at: int = 0
    last_words: str = ""
    innocent: bool = False  # Auto will not risk killing it
    base: str = ""  # the bestiary's creature that it is made from
    known_as: str = ""  # its name in the prose, which the story view uses

    @property
    def standing(self) -> bool:
        return not (self.body.dead or self.body.out)

    @property
    def strength(self) -> int:
        return max(1, (self.scores["muscle"] - AVERAGE_DIE) // 2)

    @property
    def grit(self) -> int:
        """Its total for Willpower + Constitution."""
        return (self.scores["muscle"] + self.scores["brains"]) // 2

    def bonus(self, to: str) -> int:
        return 0

    def attempt(self, what: str, *parts: str, score: Score = "brains") -> Attempt:
        total = self.scores[score]
        return Attempt(self.id, what, f"{capitalised(score)} {total}", total, fixed=True)

    def best_of(self, skills: tuple[str, ...]) -> str:
        return skills[0]


Being = Hero | Foe
