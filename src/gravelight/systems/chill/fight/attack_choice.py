"""Choosing the best of several attacks, for the foes and for Auto alike."""

from collections.abc import Collection, Iterable

from gravelight.systems.chill.fight.odds import odds_of, try_out
from gravelight.systems.chill.fight.plan import Plan, aimed
from gravelight.systems.chill.rules.fight import melee
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order

_WOUNDING = 1.5  # what an armed hit is worth beside an unarmed one


def best_attack(
    battle: Battle, fighter: Fighter, offered: Iterable[Plan], targets: Collection[Fighter]
) -> Order | None:
    """Pick the attack likeliest to do harm and touch no friend; or else get ready for one."""
    worth: dict[Order, float] = {}
    for plan in offered:
        if plan.order.act in ("reload", "pick up"):
            worth[plan.order] = 0 if battle.is_under_attack(fighter) else 0.5
        elif plan.order.act in ("strike", "shoot"):
            for target in (each for each in plan.targets if each in targets):
                order = aimed(battle, fighter, plan.order, target)
                worth[order] = worth_of(battle, fighter, order, target)
    return max(worth, key=worth.__getitem__) if worth and max(worth.values()) > 0 else None


def worth_of(battle: Battle, fighter: Fighter, order: Order, target: Fighter) -> float:
    """Weigh the harm that an attack is likely to do. It is 0 if it may hit a friend."""
    rivals = (other for other in battle if battle.goes_for(other, target))
    if order.act == "strike" and not melee.has_room(fighter, target, list(rivals)):
        return 0
    odds = odds_of(*try_out(battle, fighter, order))
    if odds is None:
        return 0.001  # it closes the distance, at least
    if any(odds.friends.values()):
        return 0
    worth = float(odds.hit) * odds.attacks * (_WOUNDING if odds.armed else 1)
    return worth + 4 * float(odds.colossal) if order.act == "shoot" and order.called else worth
