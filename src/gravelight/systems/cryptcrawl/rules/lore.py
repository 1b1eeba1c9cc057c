"""What the party knows of a monster. Its weapons, parry and Aces are unknown until it uses them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules.beings import Monster

Lore = Mapping[str, tuple[str, ...]]  # for each kind, the names of the gear and cards seen in use


def learnt(lore: Lore, monster: Monster, gear: Iterable[str]) -> Lore:
    """Add that gear to what is known of the monster, and every card that it has drained."""
    shown = Counter([*gear, *(str(card) for card in monster.hand if card.drained)])
    known = Counter(lore.get(monster.kind, ())) | shown
    return {**lore, monster.kind: tuple(sorted(known.elements()))}


def as_known(lore: Lore, monster: Monster) -> Monster:
    """Return the monster with only what the party has seen, which always includes its armour."""
    seen = Counter(lore.get(monster.kind, ()))
    hand = []
    for card in sorted(monster.hand, key=lambda each: not each.drained):
        if seen[str(card)]:
            seen[str(card)] -= 1
            hand.append(card)
    pack = (each for each in monster.pack if each.gear.armour or each.gear.name in seen)
    return replace(monster, hand=tuple(hand), pack=tuple(pack))
