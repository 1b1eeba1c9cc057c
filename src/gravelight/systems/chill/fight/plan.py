"""An order as the menu offers it, before it has a target."""

from typing import Literal

from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.art import RESTORATIONS
from gravelight.systems.chill.rules.fight import aiming
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order

MenuSection = Literal["main", "called", "attack", "move", "art", "other"]


@frozen
class Plan:
    """An order that may still want one of `targets`. `label` has a {} for the target's name."""

    id: str
    label: str
    order: Order
    section: MenuSection = "main"
    targets: tuple[Fighter, ...] = ()

    def orders(self, battle: Battle, fighter: Fighter) -> list[Order]:
        return [aimed(battle, fighter, self.order, each) for each in self.targets] or [self.order]


def aimed(battle: Battle, fighter: Fighter, order: Order, target: Fighter) -> Order:
    """Return the order with its target, and with a move to get there if it needs one."""
    move = order.move
    if order.deed in RESTORATIONS and order.act == "art" and not fighter.beside(target):
        return Order("move", target.id, "close")  # it takes a touch, and a round of standing still
    if order.act == "drag":
        move = "flee" if fighter.beside(target) else "close"
    elif order.act == "strike":
        move = None if fighter.beside(target) else "close"
    elif order.act == "shoot" and move is None and (weapon := fighter.weapon(order.missile)):
        placed = aiming.is_sure(fighter, weapon, target) or (
            target.active and aiming.has_a_shot(battle, fighter, weapon, target)
        )
        move = None if placed else "close"
    return replace(order, target=target.id, move=move)
