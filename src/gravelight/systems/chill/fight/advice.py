"""What the menu says of an order at a glance, and which order it puts forward."""

from collections.abc import Sequence
from functools import partial

from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.odds import percent
from gravelight.engine.fight_menu import chance_to
from gravelight.systems.chill.fight.attack_choice import worth_of
from gravelight.systems.chill.fight.odds import describe, odds_of, try_out
from gravelight.systems.chill.rules.fight import missiles
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order

_ATTACKS = ("strike", "shoot")


def summary(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Give an attack's chance and its danger to friends, without the breakdown."""
    target = battle.fighters.get(order.target)
    if order.act == "goal":
        goal = battle.goals[order.target]
        done = min(battle.fight.work.get(goal.id, 0), goal.rounds)
        shared = f"{done} of {goal.rounds} done; help counts" if goal.rounds > 1 else ""
        return " · ".join(filter(None, (describe(battle, fighter, order), shared)))
    if order.act not in _ATTACKS or target is None:
        return describe(battle, fighter, order)
    odds = odds_of(*try_out(battle, fighter, order))
    if odds is None:
        return describe(battle, fighter, order)
    parts = [
        "cannot miss"
        if odds.attempt is None
        else chance_to("hit", odds.hit, map(_in_plain_words, odds.attempt.modifiers))
    ]
    if odds.attempt and order.called:
        parts.append(f"{percent(odds.colossal)} for the call to work")
    if odds.attacks > 1:
        parts.append(f"{odds.attacks} tries")
    if order.act == "shoot" and order.move == "close":
        parts.append("must move up first")
    if target.being.traits.incorporeal and battle.knows(target, "incorporeal"):
        parts.append("cannot harm it")
    return " · ".join(filter(None, [*parts, warning(endangered(battle, fighter, order))]))


def _in_plain_words(modifier: Modifier) -> Modifier:
    return replace(modifier, name="turning round") if modifier.name == "turning" else modifier


def breakdown(battle: Battle, fighter: Fighter, order: Order) -> str:
    return describe(battle, fighter, order, plainly=True)


def warning(friends: Sequence[str]) -> str:
    return f"may hit {listed(friends, 'or')}" if friends else ""


def endangered(battle: Battle, fighter: Fighter, order: Order) -> list[str]:
    """Name the friends whom the order's shots would be fired past."""
    if not order.missile:
        return []
    preview, stand_in = try_out(battle, fighter, order)
    missiles.accept_risks(preview, stand_in)
    odds = odds_of(preview, stand_in)  # from where its move ends, if it has to close
    at_risk = [name for name, risk in odds.friends.items() if risk] if odds else []
    return list(dict.fromkeys([*at_risk, *(each.name for each in stand_in.risks)]))


def most_sensible(
    battle: Battle, fighter: Fighter, orders: Sequence[Order], advised: Order
) -> Order | None:
    """Pick `advised` if it is there, or else the best of the orders that endanger no friend."""
    safe = [each for each in orders if not endangered(battle, fighter, each)]
    if advised in safe:
        return advised
    return max(safe, key=partial(_worth, battle, fighter), default=None)


def _worth(battle: Battle, fighter: Fighter, order: Order) -> float:
    target = battle.fighters.get(order.target)
    return worth_of(battle, fighter, order, target) if order.act in _ATTACKS and target else 0
