"""Dodging, parrying and holding on: what an attack must get past."""

from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules.beings import extra_actions
from gravelight.systems.unisystem.rules.fear import RUN_AWAY, TOTAL_TERROR
from gravelight.systems.unisystem.rules.fight.attacks import NEXT_ACTION, feat_on, hindrances
from gravelight.systems.unisystem.rules.fight.battle import Fighter, Order
from gravelight.systems.unisystem.rules.gear import Score
from gravelight.systems.unisystem.rules.rolls import Attempt

FULL_DEFENSE, DOWN, FROM_BEHIND, CATCH = 3, -4, -2, -5
FIGHTING = ("kung-fu", "getting-medieval")
DODGING = ("acrobatics", *FIGHTING)
CAUGHT = "caught"


def defence(defender: Fighter, attacker: Fighter, order: Order) -> Attempt | None:
    """Return the defender's answer to an attack, if any: as ordered, or else their best."""
    move = order.move
    assert move
    in_a_grip = defender.stance.held_by == attacker.id or attacker.stance.held_by == defender.id
    if move.resisted == "nothing" or (move.effect == "butt" and in_a_grip):
        return None
    if move.resisted == "strength":
        return struggle(defender, "resists").plus(feat_on(defender, "defence"))
    if move.resisted == "wits":
        skill = defender.being.best_of(FIGHTING)
        watching = _attempt(defender, "watches for it", "perception", skill, "brains")
        return watching.plus(feat_on(defender, "defence"))
    if not can_defend(defender):
        return None
    ways = {
        "parry": _parry(defender, order),
        "dodge": _dodge(defender, order) if move.resisted == "defence" else None,
    }
    best = max(filter(None, ways.values()), key=lambda each: each.score, default=None)
    chosen = _catch(defender, order) or ways.get(defender.standing_orders.guard) or best
    return chosen and chosen.plus(*_circumstances(defender))


def struggle(fighter: Fighter, what: str) -> Attempt:
    attempt = _attempt(fighter, what, "strength", "strength", "muscle")
    return attempt.plus(("hurt", fighter.body.penalty))


def _attempt(fighter: Fighter, what: str, attribute: str, skill: str, score: Score) -> Attempt:
    made = fighter.being.attempt(f"{fighter.subject} {what}", attribute, skill, score=score)
    return replace(made, words=("safe", "too late" if score == "combat" else "failure"))


def _free_defences(fighter: Fighter) -> int:
    return 2 if fighter.order.act == "defend" else 1


def can_defend(fighter: Fighter) -> bool:
    """Whether they can defend. A foe always has its score; a hero has one, and unspent actions."""
    stance = fighter.stance
    if fighter.style.all_out or fighter.unaware == "wholly" or stance.snared:
        return False
    spare = fighter.style.wary or fighter.order.act != "attack"
    allowance = _free_defences(fighter) + (extra_actions(fighter.being.dexterity) if spare else 0)
    return stance.panic != TOTAL_TERROR and (not fighter.is_hero or fighter.defences < allowance)


def _circumstances(fighter: Fighter) -> list[tuple[str, int]]:
    extra = max(0, fighter.defences + 1 - _free_defences(fighter)) if fighter.is_hero else 0
    back_turned = fighter.unaware == "partly" or fighter.order.act == "flee"
    return [
        ("Full Defense", FULL_DEFENSE if fighter.order.act == "defend" else 0),
        ("extra action", NEXT_ACTION * extra),
        ("down", DOWN if fighter.stance.down else 0),
        ("from behind", FROM_BEHIND if back_turned else 0),
        ("panic", -2 if fighter.stance.panic == RUN_AWAY else 0),
        feat_on(fighter, "defence"),
    ]


def _dodge(fighter: Fighter, order: Order) -> Attempt | None:
    if fighter.stance.hold == "arms":
        return None
    skill = fighter.being.best_of(DODGING)
    missile = bool(order.move and order.move.is_missile)
    attempt = replace(_attempt(fighter, "dodges", "dexterity", skill, "combat"), stops_as="dodged")
    return attempt.plus(("missile", -2 if missile else 0), *hindrances(fighter, with_arms=False))


def _parry(fighter: Fighter, order: Order) -> Attempt | None:
    """Return the parry, if any. Only a weapon parries a weapon, and nothing a bullet or a flame."""
    move, weapon, own = order.move, order.weapon, fighter.in_hand
    assert move
    if weapon and weapon.natural and weapon.kind in ("fire", "bullet"):
        return None
    armed = bool(own and not (own.ranges or own.natural))
    skill = fighter.being.best_of(FIGHTING) if armed else "kung-fu"
    if weapon and not weapon.natural and move.effect != "disarm":
        if weapon.kind == "bullet" or move.uses == "prop" or not armed:
            return None
        skill = "getting-medieval"
    missile = {"thrown": -2, "shot": -6}.get(move.uses, 0)
    attempt = replace(
        _attempt(fighter, "parries", "dexterity", skill, "combat"), stops_as="parried"
    )
    return attempt.plus(("missile", missile), *hindrances(fighter, with_arms=True))


def can_be_caught(order: Order) -> bool:
    move, weapon = order.move, order.weapon
    return bool(move and weapon and move.uses in ("thrown", "shot") and weapon.kind != "bullet")


def _catch(fighter: Fighter, order: Order) -> Attempt | None:
    if not (fighter.style.catching and can_be_caught(order)):
        return None
    attempt = _attempt(fighter, "snatches at it", "dexterity", "kung-fu", "combat")
    attempt = replace(attempt, words=(CAUGHT, "too late"), stops_as="parried")
    return attempt.plus(("catching", CATCH), *hindrances(fighter, with_arms=True))
