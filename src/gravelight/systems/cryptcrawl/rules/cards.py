"""The cards that make up a character: base, Circle, Aces and Adaptions."""

from collections.abc import Iterable
from typing import Literal, get_args

from gravelight.core.frozen import frozen, replace

Segment = Literal["warm-up", "go-time", "reaction", "cool-down"]
Damage = Literal["normal", "subdual", "poison", "disease", "magic"]
SEGMENTS: tuple[Segment, ...] = get_args(Segment)
DAMAGE: tuple[Damage, ...] = get_args(Damage)

UNIVERSAL = "Universal"
ACES = "Ace|Aces"  # as the story view counts those that are charged
MOST_UNIVERSAL_POINTS, MOST_POINTS = 3, 5  # on one Ace: a house rule


@frozen
class Characteristics:
    toughness: int = 0
    move: int = 0  # in squares of five feet
    initiative: int = 0
    actions: int = 0

    def __add__(self, other: "Characteristics") -> "Characteristics":
        return Characteristics(
            self.toughness + other.toughness,
            self.move + other.move,
            self.initiative + other.initiative,
            self.actions + other.actions,
        )


@frozen
class Base:
    """One of the nine Spirit Warrior cards."""

    name: str
    gives: Characteristics


@frozen
class Adaption:
    name: str
    points: int
    gives: Characteristics


@frozen
class Ace:
    """A kind of Ace card, which comes in sizes."""

    name: str
    boosts: str
    segments: tuple[Segment, ...]
    expertise: str
    universal: bool = False  # its small sizes need no Expertise
    per_point: int = 2
    actions: int = 1  # which also pay for the deed that it boosts
    lasts: int = 0  # rounds; with none, it boosts one roll
    damage: Damage | None = None
    text: str = ""

    def most_points(self, expertises: Iterable[str]) -> int:
        if self.expertise in expertises:
            return MOST_POINTS
        return MOST_UNIVERSAL_POINTS if self.universal else 0


@frozen
class Card:
    """An Ace in someone's hand."""

    ace: Ace
    points: int
    drained: bool = False

    @property
    def bonus(self) -> int:
        return self.points * self.ace.per_point

    @property
    def healing(self) -> int:
        return 2 * self.bonus

    def __str__(self) -> str:
        return f"{self.ace.name} {self.points}"


Hand = tuple[Card, ...]


def charged(hand: Hand, boosts: str) -> list[Card]:
    """List one of each undrained card that boosts this, the biggest first."""
    cards = dict.fromkeys(card for card in hand if card.ace.boosts == boosts and not card.drained)
    return sorted(cards, key=lambda card: -card.bonus)


def drain(hand: Hand, card: Card) -> Hand:
    at = hand.index(card)
    return *hand[:at], replace(card, drained=True), *hand[at + 1 :]


def recharge(hand: Hand) -> Hand:
    return tuple(replace(card, drained=False) for card in hand)
