"""An order as an option: its id, its label, and its odds or cost."""

from typing import Literal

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

# An order's detail for the full view; and its summary and its breakdown for the story view.
Form = Literal["detail", "summary", "breakdown"]

_ORDINALS = {2: "second", 3: "third", 4: "fourth"}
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


def detail(battle: Battle, order: Order, threat: Order | None, form: Form = "detail") -> str:
    """Describe an order's odds and cost. In a summary, an attack has only its chance to hurt."""
    cost = counted(order.actions, "Action") if order.actions else "free"
    is_a_choice = threat and form != "detail"  # beside the defence that is free
    cost = cost if order.actions != 1 or order.armour or is_a_choice else ""
    return " · ".join(filter(None, (_effect(battle, order, threat, form), cost)))


def risk(battle: Battle, threat: Order, answer: Order | None = None, form: Form = "detail") -> str:
    """Describe the odds of an attack on one of the party, if it is met with `answer`."""
    attack, defence = rollers.attacker(threat).bonus, rollers.defender(battle, threat, answer).bonus
    chance = f"{percent(of_damage(attack, defence))} to be hurt"
    if form != "summary":
        return f"{chance}, {_mean(attack, defence, form)}"
    return chance if answer else chance + _repeat(threat, battle.attacks[threat.by.id], "its ")


def _repeat(attack: Order, nth: int, whose: str = "") -> str:
    """Tell a further attack in the round from the first, whose prompt reads much the same."""
    noun = "shot" if attack.kind == "shoot" else "attack"
    return f" · {whose}{_ORDINALS.get(nth, 'next')} {noun} this round" if nth > 1 else ""


def friends_at_risk(battle: Battle, order: Order) -> list[Fighter]:
    return [each for each in _in_the_way(battle, order) if not each.hostile]


def _in_the_way(battle: Battle, order: Order) -> list[Fighter]:
    return battle.in_the_line_of_fire(order.by, order.whom) if order.kind == "shoot" else []


def _mean(attack: int, defence: int, form: Form) -> str:
    mean = f"{float(mean_damage(attack, defence)):.1f}"
    return f"mean {mean}" if form == "detail" else f"{mean} damage on average"


def _effect(battle: Battle, order: Order, threat: Order | None, form: Form) -> str:
    match order.kind:
        case "strike" | "shoot":
            return (
                _attack_in_brief(battle, order)
                if form == "summary"
                else _attack(battle, order, form)
            )
        case "parry" | "armour":
            return risk(battle, threat, order, form) if threat else ""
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


def _attack(battle: Battle, order: Order, form: Form) -> str:
    if len(at_risk := _in_the_way(battle, order)) > 1:
        return f"at random: {listed([each.name for each in at_risk], 'or')}"
    attack, defence = _bonuses(battle, order)
    hurts, fells = (of_damage(attack, defence, least) for least in (1, order.whom.being.toughness))
    return f"{percent(hurts)} to hurt, {_mean(attack, defence, form)}, {percent(fells)} to fell"


def _attack_in_brief(battle: Battle, order: Order) -> str:
    hurts = of_damage(*_bonuses(battle, order)) / max(1, len(_in_the_way(battle, order)))
    friends = listed([each.name for each in friends_at_risk(battle, order)], "or")
    danger = f" · may hit {friends}" if friends else ""
    return f"{percent(hurts)} to hurt{danger}{_repeat(order, battle.attacks[order.by.id] + 1)}"


def _bonuses(battle: Battle, order: Order) -> tuple[int, int]:
    """Return the attack's and the defence's, allowing for what the foe is known to react with."""
    if isinstance(foe := order.whom.being, Monster):
        order = replace(order, target=Fighter(lore.as_known(battle.lore, foe), order.whom.stance))
    reactions = (
        [] if order.by.stance.hidden else allowed_orders(battle, order.whom, "reaction", order)
    )
    answer = Tactics.choose(battle, Moment("reaction", reactions, order))
    return rollers.attacker(order).bonus, rollers.defender(battle, order, answer).bonus
