"""A fight as plain data. Saves hold these fields by name."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import Card
from gravelight.systems.cryptcrawl.rules.gear import FISTS, Gear

FEET = 5  # to a square
ROUND = 30  # seconds

Ruling = Literal["engaged", "cover"]  # of the game master's, which can be appealed


@frozen
class Stance:
    """How one fighter stands. The ground is a line of squares, with the way out at 0."""

    at: int
    held: Gear = FISTS
    empty: tuple[str, ...] = ()  # the weapons that need reloading
    actions: int = 0
    armour: int = 0  # as much as is active
    initiative: int = 0
    stunned: bool = False
    surprised: bool = False
    hidden: bool = False
    subduing: bool = False
    fled: bool = False
    engaging: tuple[str, ...] = ()  # those next to them whom they have attacked
    lasting: Card | None = None
    lasts_until: int = 0
    dies_after: int = 0  # the round
    wary: bool = False  # someone has tried a trick on them
    upheld: tuple[Ruling, ...] = ()
    overturned: tuple[Ruling, ...] = ()


@frozen
class GoalReached:
    goal: str
    who: str


@frozen
class Fight:
    foes: tuple[Monster, ...]
    stances: Mapping[str, Stance]
    length: int  # the last square
    escape: bool = True
    round: int = 1
    segment: str = ""
    achieved: str = ""  # the goal that has ended it
    feats: tuple[GoalReached, ...] = ()
    feats_told: int = 0  # how many of them the story has followed up
    auto: bool = False
    asking: str = ""


@frozen
class Goal:
    """Something to do other than fight."""

    id: str
    text: str
    actions: int
    check: str = ""  # the deed that is rolled, if any
    difficulty: int = 0
    ends: bool = True


@frozen
class Names:
    """What the story view calls each kind of monster, and the ids that may have words."""

    called: Mapping[str, str] = field(default_factory=dict)
    lineages: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a kind, then its bases
    of_weapons: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by casefolded name
    of_aces: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by name


@frozen
class Setting:
    """What the story says of a fight. It is worked out afresh for each round."""

    cover: int = 0
    goals: tuple[Goal, ...] = ()
    names: Names = field(default_factory=Names)
