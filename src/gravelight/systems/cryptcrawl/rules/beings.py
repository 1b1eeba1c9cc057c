"""Spirit Warriors and monsters. Saves hold these fields by name."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.cryptcrawl.rules import circles
from gravelight.systems.cryptcrawl.rules.cards import (
    UNIVERSAL,
    Adaption,
    Base,
    Characteristics,
    Damage,
    Hand,
)
from gravelight.systems.cryptcrawl.rules.gear import GOLD, Pack

# The dead wait for the Chalice. Those who are gone had no life left to come back on.
State = Literal["up", "senseless", "dying", "dead", "gone"]

LIVES = 8  # of nine: one went on becoming a Spirit Warrior
FIRST_PURSE = 400 * GOLD


@frozen
class Being:
    id: str
    name: str
    short_name: str
    total: Characteristics
    about: str = ""
    hand: Hand = ()
    pack: Pack = ()
    wounds: Mapping[Damage, int] = field(default_factory=dict)
    state: State = "up"

    @property
    def toughness(self) -> int:
        return self.total.toughness - sum(self.wounds.values())

    @property
    def alive(self) -> bool:
        return self.state not in ("dead", "gone")

    @property
    def standing(self) -> bool:
        return self.state == "up"


@frozen
class Warrior(Being):
    base: Base = field(kw_only=True)
    appearance: str = "Human"
    gender: str = ""
    expertises: tuple[str, ...] = (UNIVERSAL,)
    adaptions: tuple[Adaption, ...] = ()
    spare_points: int = 0  # card points that are not yet on any card
    rp: int = 0
    lives: int = LIVES
    purse: int = 0
    locker: Pack = ()
    banked: int = 0  # silver in the locker
    newborn: bool = False  # back from the dead, and yet to choose a new shape
    adventures: tuple[str, ...] = ()
    pronouns: str = ""  # empty unless they have stated any
    recalls: tuple[str, ...] = ()  # facts from earlier adventures

    @property
    def present(self) -> bool:
        return self.standing

    @property
    def able(self) -> bool:
        return self.standing

    @property
    def card_points(self) -> int:
        learnt = sum(expertise_cost(nth + 1) for nth in range(len(self.expertises)))
        cards = sum(each.points for each in self.hand) + sum(e.points for e in self.adaptions)
        return learnt + cards + self.spare_points

    @property
    def circle(self) -> int:
        return circles.circle_at(self.card_points)


@frozen
class Monster(Being):
    kind: str = ""  # its id in the bestiary
    rp: int = 0
    cover: int = 0  # extra armour against missiles
    wits: int = 0  # the difficulty of tricking it
    mindless: bool = False
    lurks: bool = False


def expertise_cost(nth: int) -> int:
    """Return the card points that the nth Expertise costs (section 19). The first is Universal."""
    return 5 * (nth - 1)
