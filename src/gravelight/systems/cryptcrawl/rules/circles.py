"""The nine Circle cards. The book gives the idea, and the figures are house rules."""

from gravelight.systems.cryptcrawl.rules.cards import Characteristics

NAMES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
CIRCLES = range(1, len(NAMES) + 1)
FIRST_POINTS = 10


def points_needed(circle: int) -> int:
    return FIRST_POINTS + 15 * (circle - 1)


def circle_at(card_points: int) -> int:
    return max((each for each in CIRCLES if points_needed(each) <= card_points), default=1)


def gives(circle: int) -> Characteristics:
    return Characteristics(toughness=4 * circle, actions=3 + (circle - 1) // 2)


def price_of_a_point(circle: int) -> int:
    """Return the role-playing points that one card point costs in this Circle."""
    return 5 + 5 * circle


def title(circle: int) -> str:
    return f"{NAMES[circle - 1]} Circle"
