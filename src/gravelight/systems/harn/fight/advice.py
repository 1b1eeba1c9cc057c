"""What a menu says to help the player choose: the sensible order, dangers, and what is barred."""

from collections.abc import Iterator, Sequence

from gravelight.core.grammar import listed
from gravelight.core.narration import signed
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import chance_to
from gravelight.systems.harn.fight import auto_play, foe_tactics, odds, plans, wording
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.powers import at_hand
from gravelight.systems.harn.rules.fight import missiles, movement
from gravelight.systems.harn.rules.fight.state import Order

_ATTACKS = ("strike", "shoot", "grapple")

_LEAST_HINDRANCE = 10  # percentage points; a smaller one is not why a chance is poor


def endangered(combat: Combat, id: str, order: Order) -> list[str]:
    """List the names of the friends whom this order could hit."""
    near = missiles.in_harms_way(combat, id, order.target) if order.act == "shoot" else ()
    return [each.name for each in near if not each.hostile]


def sensible_order(combat: Combat, id: str) -> Order:
    """Return what Auto would do, unless that could hit a friend, or is wasted on the helpless."""
    order = auto_play.order_for(combat, id)
    if endangered(combat, id, order):
        order = auto_play.without_shooting(combat, id)
    able = {each.id for each in combat.enemies(id) if each.being.able}
    if not able or order.target not in {each.id for each in combat.enemies(id)} - able:
        return order
    safe = [each for each in plans.orders(combat, id) if not endangered(combat, id, each)]
    acts = (order.act, "engage", "advance")
    others = [e for act in acts for e in safe if e.act == act and e.target in able]
    if movement.way_out(combat, id, for_good=False):
        others += [each for each in safe if each.act == "withdraw"]
    return next(iter(others), Order("rest"))


def likeliest(combat: Combat, id: str, orders: Sequence[Order], advised: Order) -> Order | None:
    """Pick the sensible one of a submenu's orders, or None if each of them could hit a friend."""
    safe = [each for each in orders if not endangered(combat, id, each)]
    if not safe or advised in safe:
        return advised if safe else None
    if safe[0].act != "strike":
        return safe[0]
    best = foe_tactics.best_strike(combat, id, safe[0].target)
    return next((e for e in safe if (e.weapon, e.aspect) == (best.weapon, best.aspect)), safe[0])


def summary(combat: Combat, id: str, order: Order) -> str:
    """Give an attack's chance and its dangers. The detail of any other order is short already."""
    if order.act == "withdraw" and not movement.way_out(combat, id, for_good=False):
        return "no room to move"
    if order.act not in _ATTACKS:
        return f"+{order.points} to the next test" if order.act == "pray" else ""
    lands, back = odds.of_a_blow(combat, id, order, foe_tactics.expected_defence(combat, id, order))
    friends = endangered(combat, id, order)
    parts = (
        chance_to(
            "hold" if order.act == "grapple" else "hit",
            lands,
            odds.attacking(combat, id, order).modifiers,
            least=_LEAST_HINDRANCE,
        ),
        f"{percent(back)} to be hit" if back else "",
        f"may hit {listed(friends, 'or')}" if friends else "",
        f"{wording.weapon_name(combat, id, order)}, {order.aspect}" if order.aspect else "",
    )
    return " · ".join(filter(None, parts))


def breakdown(combat: Combat, id: str, order: Order) -> str:
    """Add up the skill behind an attack, and say what its weapon adds to the harm."""
    if order.act not in _ATTACKS:
        return summary(combat, id, order)
    attempt, weapon = odds.attacking(combat, id, order), combat.weapon(id, order.weapon)
    changes = "".join(f" {signed(each.amount)} {each.name}" for each in attempt.modifiers)
    skill = f"skill {attempt.base}{changes}" + (f" = {attempt.eml}" if changes else "")
    impact = weapon.impact[order.aspect or weapon.best_aspect]
    return skill if order.act == "grapple" else f"{skill} · {weapon.name}, {signed(impact)} to harm"


def barred(combat: Combat, id: str, orders: Sequence[Order]) -> Iterator[Option]:
    """Yield a locked option for each thing that they might expect to be able to do, and cannot."""
    own, acts = combat[id], {each.act for each in orders}
    too_close = "an enemy is too close" if combat.engaging(id) else ""
    pinned = "not from a hold" if combat.in_close(id) else "not from the ground"
    if "shoot" not in acts and any(each.shoots for each in own.being.weapons):
        usable = any(each.shoots for each in combat.arms(id))
        why = too_close or ("no foe is in range" if usable else "it takes both hands")
        yield Option("barred-shot", "Shoot", why)
    if too_close and any(at_hand(combat.run.adventure, own.being)):
        yield Option("barred-power", "Cast or invoke", too_close)
    if "goal" not in acts and any(plans.goals(combat, id)):
        yield Option("barred-goal", "Work at anything else", pinned)
    if "flee" not in acts:
        yield Option(
            "barred-flight", "Run", pinned if combat.spec.escape else "there is no way out"
        )
