"""What is added to each roll of a fight. The dice and the odds both start from here."""

from fractions import Fraction

from gravelight.systems.cryptcrawl.rules import gear, odds
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import Card, Damage
from gravelight.systems.cryptcrawl.rules.contests import Bonus, Roller, bonuses, game_master
from gravelight.systems.cryptcrawl.rules.fight.battle import Act, Battle, Fighter, Order
from gravelight.systems.cryptcrawl.rules.gear import FISTS, Gear

_BOOSTED_BY: dict[Act, str] = {
    "strike": "melee",
    "shoot": "ranged",
    "hide": "hiding",
    "search": "senses",
    "trick": "oratory",
    "recover": "recovery",
    "dodge": "dodge",
}


def in_play(fighter: Fighter, boosts: str) -> Card | None:
    card = fighter.stance.lasting
    return card if card and card.ace.boosts == boosts else None


def roller(fighter: Fighter, *parts: Bonus) -> Roller:
    return Roller(fighter.id, fighter.name, bonuses(*parts), is_players=not fighter.hostile)


def weapon_for(order: Order) -> Gear:
    """Return an attack's weapon. Whoever strikes with a bow in hand uses their fists."""
    held = order.gear or order.by.stance.held
    return FISTS if order.kind == "strike" and held.kind != "melee" else held


def attacker(order: Order) -> Roller:
    weapon, lasting = weapon_for(order), in_play(order.by, _BOOSTED_BY[order.kind])
    return roller(order.by, (weapon.name.lower(), weapon.attack, "weapon"), order.card, lasting)


def damage_kind(order: Order) -> Damage:
    if order.kind == "strike" and order.by.stance.subduing:
        return "subdual"
    cards = (order.card, in_play(order.by, _BOOSTED_BY[order.kind]))
    kinds = (card.ace.damage for card in cards if card and card.ace.damage)
    return next(kinds, weapon_for(order).damage)


def cover_against(battle: Battle, shooter: Fighter, target: Fighter) -> int:
    if not isinstance(target.being, Monster) or "cover" in shooter.stance.overturned:
        return 0
    return battle.setting.cover + target.being.cover


def defender(battle: Battle, attack: Order, answer: Order | None = None) -> Roller:
    """Return the defence against an attack. `answer` is the reaction chosen, if any."""
    target = attack.whom
    parry = answer if answer and answer.kind == "parry" else None
    return roller(
        target,
        ("armour", max(target.stance.armour, answer.armour if answer else 0)),
        ("cover", cover_against(battle, attack.by, target) if attack.kind == "shoot" else 0),
        ("parry", gear.parry_of(target.being.pack, target.stance.held) if parry else 0),
        in_play(target, "armour"),
        parry.card if parry else None,
        in_play(target, "parry") if parry else None,
    )


def contestants(order: Order) -> tuple[Roller, Roller]:
    """Return whoever tries the order, and whoever rolls against them."""
    boosts = order.goal.check if order.goal else _BOOSTED_BY.get(order.kind, "")
    own, target = roller(order.by, order.card, in_play(order.by, boosts)), order.target
    if target is None:
        player = Roller("", "The party", is_players=True)
        difficulty = order.goal.difficulty if order.goal else 0
        return own, player if order.by.hostile else game_master(difficulty)
    if order.kind == "trick" and isinstance(target.being, Monster):
        return own, roller(target, ("wits", target.being.wits))
    return own, roller(target, in_play(target, "hiding") if order.kind == "search" else None)


def chance(order: Order) -> Fraction:
    """Return the odds that one of the party wins the order's contest."""
    own, other = contestants(order)
    return odds.of_winning(own.bonus, other.bonus)
