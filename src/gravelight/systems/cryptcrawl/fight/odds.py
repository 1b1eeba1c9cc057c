"""An order as an option: its id, its label, and its odds or cost."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted, listed
from gravelight.core.odds import percent
from gravelight.core.safe_text import slug
from gravelight.systems.cryptcrawl import wording
from gravelight.systems.cryptcrawl.fight.foe_tactics import Tactics
from gravelight.systems.cryptcrawl.rules import harm, lore
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.actions import destination
from gravelight.systems.cryptcrawl.rules.fight.allowed import allowed_orders
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Fighter, Moment, Order
from gravelight.systems.cryptcrawl.rules.fight.state import FEET
from gravelight.systems.cryptcrawl.rules.odds import mean_damage, of_damage

_LABELS = {
    "strike": "Attack {target}",
    "shoot": "Shoot at {target}",
    "close": "Move up to {target}",
    "approach": "Move to 10 feet from {target}",
    "withdraw": "Fall back",
    "flee": "Run for the way out",
    "draw": "Ready: {gear}",
    "reload": "Reload",
    "potion": "{gear} for {target}",
    "hide": "Hide",
    "search": "Look for {target}",
    "trick": "Trick {target} with words",
    "recover": "Try to recover",
    "armour": "Activate {armour} armour",
    "parry": "Parry",
    "dodge": "Dodge",
    "play": "Play",
    "heal": "Heal {target}",
    "appeal": "Appeal the ruling: {ruling}",
    "goal": "{goal}",
}


def id_of(order: Order, *, aimed: bool = True) -> str:
    target = order.target.id if aimed and order.target and "{target}" in _LABELS[order.kind] else ""
    things = (
        order.goal and order.goal.id,
        order.gear and order.gear.name,
        order.card,
        order.ruling,
    )
    details = (slug(str(each)) for each in (*things, order.armour) if each)
    return " ".join(filter(None, (order.kind, target, *details)))


def label(order: Order, target: str = "") -> str:
    words = _LABELS[order.kind].format(
        target=target or order.whom.name,
        gear=order.gear and order.gear.name,
        armour=order.armour,
        ruling=order.ruling,
        goal=order.goal and order.goal.text,
    )
    words += " to subdue" if order.kind == "strike" and order.by.stance.subduing else ""
    if order.kind == "play":
        return f"{words} {order.card}"
    return f"{words} + {order.card}" if order.card else words


def detail(battle: Battle, order: Order, threat: Order | None) -> str:
    cost = counted(order.actions, "Action") if order.actions else "free"
    parts = (_effect(battle, order, threat), cost if order.actions != 1 or order.armour else "")
    return " · ".join(filter(None, parts))


def risk(battle: Battle, threat: Order, answer: Order | None = None) -> str:
    """Describe the odds of an attack on one of the party, if it is met with `answer`."""
    attack, defence = rollers.attacker(threat).bonus, rollers.defender(battle, threat, answer).bonus
    return _harm(attack, defence, "to be hurt")


def _harm(attack: int, defence: int, verb: str) -> str:
    mean = mean_damage(attack, defence)
    return f"{percent(of_damage(attack, defence))} {verb}, mean {float(mean):.1f}"


def _effect(battle: Battle, order: Order, threat: Order | None) -> str:
    match order.kind:
        case "strike" | "shoot":
            return _attack(battle, order)
        case "parry" | "armour":
            return risk(battle, threat, order) if threat else ""
        case "close" | "approach" | "withdraw":
            squares = abs(destination(battle, order) - order.whom.stance.at)
            return "gets there" if squares <= 1 else f"ends {squares * FEET} feet off"
        case "flee":
            return (
                f"{counted(-(-order.by.stance.at // order.by.being.total.move) or 1, 'move')} away"
            )
        case "draw" | "reload":
            return wording.gear_effect(order.gear) if order.gear else ""
        case "potion" if order.gear:
            return f"heals {harm.dose(order.gear, order.whom.being)[0]}"
        case "heal" if order.card:
            return f"heals {min(order.card.healing, harm.mendable(order.whom.being))}"
        case "play" if order.card:
            return wording.card_effect(order.card)
        case "goal" if order.goal and not order.goal.check:
            return "ends the fight" if order.goal.ends else ""
        case "goal" if order.goal:
            return percent(rollers.chance(order)) + (" to end the fight" if order.goal.ends else "")
    aims = {"dodge": " to get away", "trick": " to surprise it"}
    return percent(rollers.chance(order)) + aims.get(order.kind, "")


def _attack(battle: Battle, order: Order) -> str:
    at_risk = battle.in_the_line_of_fire(order.by, order.whom) if order.kind == "shoot" else []
    if len(at_risk) > 1:
        return f"at random: {listed([each.name for each in at_risk], 'or')}"
    # The odds allow for a monster's reaction, but only with what it has been seen to have.
    if isinstance(foe := order.whom.being, Monster):
        order = replace(order, target=Fighter(lore.as_known(battle.lore, foe), order.whom.stance))
    reactions = (
        [] if order.by.stance.hidden else allowed_orders(battle, order.whom, "reaction", order)
    )
    answer = Tactics.choose(battle, Moment("reaction", reactions, order))
    attack, defence = rollers.attacker(order).bonus, rollers.defender(battle, order, answer).bonus
    fells = of_damage(attack, defence, order.whom.being.toughness)
    return f"{_harm(attack, defence, 'to hurt')}, {percent(fells)} to fell"
