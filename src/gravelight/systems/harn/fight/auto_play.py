"""How Auto plays the party: as a foe fights, but it sees to goals and friends, and can give up."""

from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight import foe_tactics, odds, plans
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.fight.foe_tactics import WORTH_TRYING
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.fight import melee
from gravelight.systems.harn.rules.fight.state import Order
from gravelight.systems.harn.world import standing_orders

_BEATEN = 10  # the EML at which it is time to go


def order_for(combat: Combat, id: str) -> Order:
    if order := foe_tactics.urgent(combat, id) or _duty(combat, id):
        return order
    order = foe_tactics.attack(combat, id)
    if order.act in ("engage", "advance") and _waits(combat, id):
        return plans.waiting(combat, id)
    return Order("flee") if order.act == "strike" and _gives_up(combat, id, order) else order


def without_shooting(combat: Combat, id: str) -> Order:
    return plans.waiting(combat, id) if _waits(combat, id) else foe_tactics.closing(combat, id)


def _waits(combat: Combat, id: str) -> bool:
    """Whether they are to wait for a charge, one is coming, and no friend needs help."""
    if not standing_orders(combat.run, id).waits:
        return False
    if any(combat.engaging(each.id) for each in combat.friends(id)):
        return False
    return any(
        each.being.able
        and each.mood not in ("withdrawing", "fleeing")
        and not (each.unaware or any(weapon.shoots for weapon in each.being.weapons))
        for each in combat.enemies(id)
    )


def _gives_up(combat: Combat, id: str, strike: Order) -> bool:
    """Whether their best blow is hopeless, and they can run without leaving a friend behind."""
    if combat[id].mood == "desperate" or melee.attack(combat, id, strike).eml > _BEATEN:
        return False
    party = [combat[each] for each in combat.party()]
    return combat.spec.escape and all(each.being.standing or each.gone for each in party)


def _duty(combat: Combat, id: str) -> Order | None:
    """Return an order that works at a goal, or helps a friend in need."""
    busy = [each.busy.deed for each in combat if each.busy]
    for goal in (each for each in plans.goals(combat, id) if each.deed not in busy):
        attempt = odds.at_a_goal(combat, id, goal)
        if (attempt is None or attempt.eml >= WORTH_TRYING) and (
            not combat.engaging(id) or not combat.friends(id)
        ):
            return goal
    if combat.engaging(id):
        return None
    for call in (each for each in plans.calls(combat, id) if each.target):
        if (
            religion.chance(supernatural.plea(combat[id].being, call.points, "worthy"))
            > 2 * WORTH_TRYING
        ):
            return call
    for friend in plans.bleeders(combat, id):
        if combat.apart(id, friend) <= 1:
            return Order("staunch", friend)
    return None
