"""What an order or a defence is called, and the odds or the cost that stand beside it."""

from gravelight.core.grammar import capitalised, counted, listed
from gravelight.core.odds import percent
from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight import foe_tactics, odds, plans
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules import recovery, religion
from gravelight.systems.harn.rules.fight import holds, movement
from gravelight.systems.harn.rules.fight.hexes import FEET
from gravelight.systems.harn.rules.fight.state import TURN, Defence, Order
from gravelight.systems.harn.rules.mastery import odds_of

_LABELS = {
    "rest": "Rest",
    "wait": "Wait for the charge",
    "advance": "Move toward {target}",
    "engage": "Close with {target}",
    "withdraw": "Fall back",
    "flee": "Run",
    "rise": "Get up",
    "grope": "Pick up the {weapon}",
    "mount": "Mount",
    "dismount": "Dismount",
    "strike": "Strike {target}",
    "shoot": "Shoot at {target}",
    "grapple": "Grapple {target}",
    "take": "Disarm {target}",
    "squeeze": "Squeeze",
    "throw": "Throw {target}",
    "maintain": "Keep hold",
    "release": "Let go",
    "break": "Break free of {target}",
    "staunch": "Bind {target}'s wound",
    "pray": "Pray for luck",
    "call": "Beg for {target} to be healed",
}


def weapon_name(combat: Combat, id: str, order: Order) -> str:
    lying = (each.weapon for each in movement.within_reach(combat, id))
    found = next((each for each in lying if each.id == order.weapon), None)
    return (found or combat.weapon(id, order.weapon)).name


def label(combat: Combat, id: str, order: Order) -> str:
    if order.act == "goal":
        return combat.spec.goals[order.deed].text.line(combat.run)
    if order.act == "work":
        return combat.power(order).name
    if order.act == "call" and order.deed == plans.ROUT:
        return "Beg for the enemy to be scattered"
    target = combat[order.target].name if order.target else ""
    return _LABELS[order.act].format(target=target, weapon=weapon_name(combat, id, order))


def turns_for(combat: Combat, id: str, order: Order) -> int:
    if order.act == "goal":
        return combat.spec.goals[order.deed].rounds
    if order.act == "work":
        return -(-combat.power(order).seconds // TURN)
    return -(-religion.seconds_to_pray(combat[id].being) // TURN) if order.act == "pray" else 1


def detail(combat: Combat, id: str, order: Order) -> str:
    turns = turns_for(combat, id, order)
    parts = (_detail(combat, id, order), counted(turns, "turn") if turns > 1 else "")
    return " · ".join(filter(None, parts))


def _detail(combat: Combat, id: str, order: Order) -> str:
    own, hold = combat[id], combat[id].hold
    match order.act:
        case "strike" | "shoot" | "grapple":
            return _blow(combat, id, order)
        case "squeeze" if hold:
            return f"{holds.squeezing(combat, id, hold).eml}% to land"
        case "take" if hold and (prize := holds.weapon_to_take(combat, hold)):
            return percent(holds.odds_of_winning(holds.tugging(combat, id, hold, prize)))
        case "throw" | "break":
            return percent(holds.odds_of_winning(holds.wrestling(combat, id, order.target, "")))
        case "staunch":
            return f"Physician {recovery.first_aid(own.being, combat[order.target].being).eml}%"
        case "work":
            cost = "tiring" if combat.power(order).is_spell else "once a day"
            return f"{odds.using_a_power(combat, id, order).eml}% · {cost}"
        case "pray":
            return f"EML +{order.points} on the next test"
        case "call":
            plea = supernatural.plea(own.being, order.points, plans.worth(combat, order))
            return f"{religion.chance(plea)}% for {order.points} piety"
        case "goal" if attempt := odds.at_a_goal(combat, id, order):
            return f"{attempt.against.split()[0]} {attempt.eml}%"
        case "rise" | "grope":
            return percent(movement.odds_under_threat(combat, id, order.act))
        case "mount" | "dismount":
            return f"Riding {percent(odds_of(movement.riding(own).eml))}"
    return _movement(combat, id, order)


def abandoned(combat: Combat) -> list[str]:
    """List the names of those whom a flight would leave to die."""
    down = (combat[id] for id in combat.party() if combat[id].being.body.state == "unconscious")
    return [] if combat.spec.spares else [each.name for each in down]


def _movement(combat: Combat, id: str, order: Order) -> str:
    match order.act:
        case "engage" if not combat.advantage:  # there is only one in a turn
            first = movement.quicker(combat, id, order.target)
            return f"{combat[first].name} would strike first" if first else "neither is the quicker"
        case "advance":
            return f"{combat.apart(id, order.target) * FEET} feet away"
        case "withdraw":
            return f"{len(movement.way_out(combat, id, for_good=False)) * FEET} feet"
        case "flee":
            left = (combat[id].at[0] - combat.fight.edges[0]) * FEET
            down = abandoned(combat)
            warning = f" · if all run, {listed(down)} will die" if down else ""
            return f"{left} feet to safety{warning}"
        case "wait" if order.weapon:
            return f"with the {weapon_name(combat, id, order)} ready"
        case "rest" if combat[id].being.body.fatigue:
            return f"sheds {combat[id].being.endurance / 6:.1f} fatigue a minute"
    return ""


def _blow(combat: Combat, id: str, order: Order) -> str:
    defence = foe_tactics.expected_defence(combat, id, order)
    lands, back = odds.of_a_blow(combat, id, order, defence)
    attempt = odds.attacking(combat, id, order)
    weapon = combat.weapon(id, order.weapon)
    aspect = order.aspect or weapon.best_aspect
    grabs = order.act == "grapple"
    arms = "" if grabs else f"{weapon.name}, {aspect} +{weapon.impact[aspect]} · "
    chance = f"EML {attempt.eml} · {percent(lands)} to {'hold' if grabs else 'hit'}"
    return arms + chance + (f", {percent(back)} to be hit" if back else "")


def defence_label(combat: Combat, id: str, defence: Defence) -> str:
    if defence.guard == "block":
        return f"Block with the {combat.weapon(id, defence.weapon).name}"
    if defence.guard == "work" and defence.order:
        return f"{combat.power(defence.order).name}, with no guard"
    return "Shoot, with no guard" if defence.guard == "shoot" else capitalised(defence.guard)


def defence_detail(combat: Combat, attacker: str, order: Order, defence: Defence) -> str:
    struck, strikes = odds.of_a_blow(combat, attacker, order, defence)
    risk = f"{percent(struck)} to be {'held' if order.act == 'grapple' else 'hit'}"
    if defence.guard == "counterstrike":
        risk += f", {percent(strikes)} to hit"
    elif defence.order:
        return f"{_detail(combat, order.target, defence.order)} · then {risk}"
    breaks = odds.of_breakage(combat, attacker, order, defence)
    return f"{risk} · {percent(breaks)} to break" if breaks else risk
