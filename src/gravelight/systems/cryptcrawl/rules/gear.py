"""Weapons, armour, potions and supplies, and the money that buys them."""

from collections.abc import Iterable
from typing import Literal, get_args

from gravelight.core.frozen import frozen
from gravelight.core.grammar import listed
from gravelight.systems.cryptcrawl.rules.cards import Damage

Kind = Literal["melee", "missile", "shield", "armour", "helm", "potion", "supply"]
KINDS: tuple[Kind, ...] = get_args(Kind)

GOLD = 10  # in silver pieces, which every price and purse is counted in
ARMOUR_PER_ACTION = 5


@frozen
class Gear:
    name: str
    kind: Kind
    price: int = 0
    attack: int = 0
    parry: int = 0
    armour: int = 0
    damage: Damage = "normal"  # what a weapon does, or what a potion mends
    heals: int = 0
    two_handed: bool = False
    ammunition: str = ""  # the name of what each shot uses up, which may be its own
    reloads: bool = False
    in_melee: bool = False  # a missile weapon that can be used when engaged
    text: str = ""
    lent: bool = False  # by the story, for one fight

    @property
    def is_thrown(self) -> bool:
        return self.ammunition == self.name

    @property
    def is_weapon(self) -> bool:
        return self.kind in ("melee", "missile")


FISTS = Gear("Fists", "melee")


@frozen
class Stack:
    gear: Gear
    count: int = 1

    def __str__(self) -> str:
        return f"{self.gear.name} ×{self.count}" if self.count > 1 else self.gear.name


Pack = tuple[Stack, ...]


def stow(pack: Pack, gear: Gear, count: int = 1) -> Pack:
    """Return the pack with `count` more of the gear, or fewer if `count` is negative."""
    counts = {stack.gear: stack.count for stack in pack}
    counts[gear] = counts.get(gear, 0) + count
    return packed(Stack(each, number) for each, number in counts.items() if number > 0)


def packed(stacks: Iterable[Stack]) -> Pack:
    return tuple(sorted(stacks, key=lambda each: (KINDS.index(each.gear.kind), str(each.gear))))


def of_kind(pack: Pack, *kinds: Kind) -> list[Gear]:
    return [stack.gear for stack in pack if stack.gear.kind in kinds]


def named(pack: Pack, name: str) -> Stack | None:
    return next((stack for stack in pack if stack.gear.name == name), None)


def _best(values: Iterable[int]) -> int:
    return max(values, default=0)


def armour_of(pack: Pack) -> int:
    """Add up the best suit and the best helm in the pack."""
    worn: tuple[Kind, ...] = ("armour", "helm")
    return sum(_best(each.armour for each in of_kind(pack, kind)) for kind in worn)


def parry_of(pack: Pack, held: Gear) -> int:
    shields = () if held.two_handed else of_kind(pack, "shield")
    return held.parry + _best(each.parry for each in shields)


def has_a_shot(pack: Pack, weapon: Gear) -> bool:
    return not weapon.ammunition or named(pack, weapon.ammunition) is not None


def actions_to_activate(armour: int) -> int:
    return -(-armour // ARMOUR_PER_ACTION)


def money(silver: int) -> str:
    gold, change = divmod(silver, GOLD)
    if not change:
        return f"{gold:,} gold"
    return f"{gold:,} gold {change} silver" if gold else f"{change} silver"


def one_lot(stack: Stack) -> Stack:
    """Return what changes hands at a time: all of a supply, or one of anything else."""
    return stack if stack.gear.kind == "supply" else Stack(stack.gear)


def holdings(pack: Pack, silver: int) -> str:
    coins = [money(silver)] if silver else []
    return listed([*map(str, pack), *coins]) or "nothing"
