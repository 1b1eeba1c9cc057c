"""The exact odds of an order or a defence, counted on the matrices that resolve it."""

from fractions import Fraction

from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules.fight import blows, matrix, melee, missiles
from gravelight.systems.harn.rules.fight.state import Defence, Order
from gravelight.systems.harn.rules.mastery import Attempt
from gravelight.systems.harn.scores import best_attempt


def _matrix_inputs(
    combat: Combat, id: str, order: Order, defence: Defence
) -> tuple[str, str, int, int]:
    """Return the matrix, its column, and the two EMLs."""
    if order.act == "shoot":
        table, guard = "missile", str(defence.guard)
        attack = missiles.aiming(combat, id, order)
        reply = missiles.evading(combat, id, order, defence)
    else:
        table, guard = "melee", melee.column(defence)
        attack = melee.attack(combat, id, order)
        reply = melee.defending(combat, order.target, id, defence)
    return table, guard, attack.eml, reply.eml if reply else 0


def attacking(combat: Combat, id: str, order: Order) -> Attempt:
    return (missiles.aiming if order.act == "shoot" else melee.attack)(combat, id, order)


def of_a_blow(combat: Combat, id: str, order: Order, defence: Defence) -> tuple[Fraction, Fraction]:
    """Return the odds that the defender is struck or held, and that the attacker is struck."""
    return matrix.odds_of_strikes(*_matrix_inputs(combat, id, order, defence))


def of_breakage(combat: Combat, id: str, order: Order, defence: Defence) -> Fraction:
    """Return the odds that the defender's weapon stops the blow, and breaks."""
    weapon, blocker = combat.weapon(id, order.weapon), combat.weapon(order.target, defence.weapon)
    if order.act == "shoot" and not missiles.strains_a_shield(weapon):
        return Fraction()
    table, guard, attack, reply = _matrix_inputs(combat, id, order, defence)
    cells = matrix.odds_of_cells(matrix.MATRICES[table], guard, attack, reply)
    return cells.get(matrix.BLOCKED, Fraction()) * blows.odds_of_breaking(blocker, weapon)


def using_a_power(combat: Combat, id: str, order: Order) -> Attempt:
    power = combat.power(order)
    return supernatural.attempt_at(
        combat.run, combat[id].being, power, order.points, in_a_fight=True
    )


def at_a_goal(combat: Combat, id: str, order: Order) -> Attempt | None:
    goal = combat.spec.goals[order.deed]
    return best_attempt(combat[id].being, goal.check).eased(goal.modifier) if goal.check else None
