"""Role-playing points, and the cards that they buy (sections 2, 3, 19 and 21)."""

from collections.abc import Iterator, Sequence

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import circles
from gravelight.systems.cryptcrawl.rules.beings import Warrior, expertise_cost
from gravelight.systems.cryptcrawl.rules.cards import UNIVERSAL, Adaption, Base, Card

RP_FOR_A_PLACE = 2  # a house rule


def totalled(warrior: Warrior) -> Warrior:
    """Add up the base card, the Circle card and every Adaption, and sort the cards."""
    total = warrior.base.gives + circles.gives(warrior.circle)
    return replace(
        warrior,
        total=sum((each.gives for each in warrior.adaptions), total),
        hand=tuple(sorted(warrior.hand, key=lambda card: (card.ace.name, -card.points))),
        adaptions=tuple(sorted(warrior.adaptions, key=lambda each: each.name)),
        expertises=tuple(sorted(warrior.expertises, key=lambda name: (name != UNIVERSAL, name))),
    )


def shares(pool: int, count: int) -> list[int]:
    """Divide a pool as evenly as possible. Any remainder goes to the first shares."""
    return [pool // count + (nth < pool % count) for nth in range(count)]


def price(warrior: Warrior, points: int) -> int:
    """Return the role-playing points that these card points cost.

    Spare points are spent first, and each new Circle raises the rate.
    """
    held = warrior.card_points
    bought = range(held, held + max(0, points - warrior.spare_points))
    return sum(circles.price_of_a_point(circles.circle_at(each)) for each in bought)


def _paid(warrior: Warrior, points: int) -> Warrior:
    spare = max(0, warrior.spare_points - points)
    return replace(warrior, rp=warrior.rp - price(warrior, points), spare_points=spare)


def with_card(warrior: Warrior, card: Card) -> Warrior:
    return totalled(replace(_paid(warrior, card.points), hand=(*warrior.hand, card)))


def with_adaption(warrior: Warrior, adaption: Adaption) -> Warrior:
    paid = _paid(warrior, adaption.points)
    return totalled(replace(paid, adaptions=(*warrior.adaptions, adaption)))


def next_expertise_cost(warrior: Warrior) -> int:
    return expertise_cost(len(warrior.expertises) + 1)


def with_expertise(warrior: Warrior, expertise: str) -> Warrior:
    paid = _paid(warrior, next_expertise_cost(warrior))
    return totalled(replace(paid, expertises=(*warrior.expertises, expertise)))


def with_base(warrior: Warrior, base: Base) -> Warrior:
    return totalled(replace(warrior, base=base))


def exchanged(warrior: Warrior, old: str, new: str) -> Warrior:
    """Swap an Expertise at rebirth. Aces that needed the old one turn back into card points."""
    expertises = tuple(new if each == old else each for each in warrior.expertises)
    lapsed = _beyond(warrior.hand, expertises)
    hand = tuple(card for card in warrior.hand if card not in lapsed)
    spare = warrior.spare_points + sum(card.points for card in lapsed)
    return totalled(replace(warrior, expertises=expertises, hand=hand, spare_points=spare))


def _beyond(hand: Sequence[Card], expertises: Sequence[str]) -> list[Card]:
    return [card for card in hand if card.points > card.ace.most_points(expertises)]


def objections(warrior: Warrior) -> Iterator[str]:
    for card in _beyond(warrior.hand, warrior.expertises):
        yield f"{card} needs the Expertise {card.ace.expertise}"
