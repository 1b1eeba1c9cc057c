"""The orders that panic, a hold or a condition leaves no choice about."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.fight import evil_way_tactics
from gravelight.systems.chill.fight.attack_plans import struggle, styles
from gravelight.systems.chill.fight.plan import aimed
from gravelight.systems.chill.rules import curses
from gravelight.systems.chill.rules.afflicting import relieve
from gravelight.systems.chill.rules.conditions import DEEDS
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, IDLE, Order
from gravelight.systems.chill.rules.fight.volleys import ready_missiles
from gravelight.systems.chill.rules.round.powers import master_of


def forced_order(battle: Battle, fighter: Fighter) -> Order | None:
    """Return the order that the rules force on a fighter, if they leave no choice."""
    if fighter.being.conditions and (order := _by_condition(battle, fighter)):
        return order
    stance, being = fighter.stance, fighter.being
    if stance.away:
        return IDLE
    if not fighter.in_room and stance.panicked:
        return IDLE
    if not fighter.in_room:
        return Order("stay away") if being.cold_feet else None
    if stance.held:
        return IDLE if being.cold_feet else struggle(fighter)
    if being.cold_feet and fighter.hostile and (order := evil_way_tactics.depart(battle, fighter)):
        return order
    if stance.panicked or being.cold_feet:
        return FLEE if routing.exits(battle, fighter) else Order("move", move="fall back")
    return Order("put down") if stance.burdened else None


def _by_condition(battle: Battle, fighter: Fighter) -> Order | None:
    being = fighter.being
    if being.stopped >= DEEDS:
        return IDLE
    if being.under("routed"):
        fighter.stance = replace(fighter.stance, panicked=True)
    if fighter.stance.panicked or fighter.stance.held or not fighter.in_room:
        return None
    others = sorted((f for f in battle if f.active and f is not fighter), key=fighter.feet_to)
    friends = [each for each in others if each.side == fighter.side]
    if being.has("raging"):
        fighter.being = relieve(being, "raging")
        return _turn_on(battle, fighter, friends)
    if being.has("mad"):
        return _turn_on(battle, fighter, [f for f in others if f.being.traits.nature != "unknown"])
    people = [each for each in others if each.being.traits.nature == "human"]
    if being.has("wolf-form") and people and not curses.holds_back(battle.referee, being):
        nearest = [f for f in people if fighter.feet_to(f) == fighter.feet_to(people[0])]
        victim = nearest[battle.referee.draw_lots(len(nearest), "Whom the beast goes for")]
        battle.referee.mark("working")
        return _turn_on(battle, fighter, [victim])
    hold, master = being.under("influenced"), master_of(battle, fighter)
    if hold is None or master is None:
        return None
    if hold.degree == "C" or being.traits.nature == "animal":
        return _turn_on(battle, fighter, friends)
    if hold.degree == "H":
        follow = Order("move", master.id, "close")
        return _announced(battle, fighter, follow, f"goes to stand by {master.name}.")
    if hold.degree == "M":
        plead = Order("move", master.id)
        return _announced(battle, fighter, plead, f"will hear no word against {master.name}.")
    return None


def _turn_on(battle: Battle, fighter: Fighter, victims: list[Fighter]) -> Order:
    if not victims:
        return IDLE
    guns = [each for each in ready_missiles(fighter) if each.fires_a_bullet]
    order = Order("shoot", missile=guns[0].id) if guns else styles(fighter)[0][2]
    order = aimed(battle, fighter, order, victims[0])
    return _announced(battle, fighter, order, f"turns on {victims[0].name}.")


def _announced(battle: Battle, fighter: Fighter, order: Order, line: str) -> Order:
    """Tell `line` and return the order. An order that goes on for rounds is told only once."""
    if fighter.stance.last != order:
        battle.tell(fighter, line)
    return order
