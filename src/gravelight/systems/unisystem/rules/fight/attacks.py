"""Which attacks can be made, and the roll and the blow that each comes to."""

from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.damage import Blow
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.gear import (
    RANGE_BANDS,
    Aim,
    Manoeuvre,
    Weapon,
    throwing_range,
)
from gravelight.systems.unisystem.rules.rolls import Attempt

FULL_OFFENSE, NEXT_ACTION, MOST_GANGING = 2, -2, 4
_HOLDS = {"arm": ("arm held", -2), "body": ("held", -1), "arms": ("both arms held", -4)}

Changes = list[tuple[str, int]]


def hindrances(fighter: Fighter, *, with_arms: bool) -> Changes:
    """List the penalties on any roll in a fight: wounds, holds and choking."""
    stance = fighter.stance
    found = [("hurt", fighter.body.penalty)]
    if stance.hold and (with_arms or stance.hold != "arm"):
        found.append(_HOLDS[stance.hold])
    if stance.airless is not None:
        found.append(("choking", -2))
    return found


def feat_on(fighter: Fighter, what: str) -> tuple[str, int]:
    return drama.FEAT, (drama.FEAT_BONUS if fighter.style.feat == what else 0)


def fury(fighter: Fighter) -> tuple[str, int]:
    return drama.FURY, (drama.FURY_BONUS if fighter.stance.fury else 0)


def reach(fighter: Fighter, move: Manoeuvre, weapon: Weapon | None) -> int:
    """Return an attack's range in yards. Half a Turn's run still leaves time to strike."""
    if move.uses == "shot":
        return weapon.ranges[-1] if weapon else 0
    if move.is_missile:
        return throwing_range(fighter.being.strength)
    return fighter.being.speed // 2 if fighter.can_move else 0


def must_draw(fighter: Fighter, weapon: Weapon | None) -> bool:
    held = fighter.stance.in_hand
    carried = weapon is not None and weapon in fighter.weapons
    return carried and fighter.is_hero and held not in (None, weapon and weapon.id)


def actions_before(fighter: Fighter, order: Order) -> int:
    """Count the actions that must come before the attack: getting up, and drawing the weapon."""
    return fighter.stance.down + must_draw(fighter, order.weapon)


def is_possible(battle: Battle, fighter: Fighter, order: Order) -> bool:
    return not obstacle(battle, fighter, order)


def obstacle(battle: Battle, fighter: Fighter, order: Order) -> str:
    """Say why the attacker's limbs or weapon forbid the attack, whatever the distance; or ""."""
    move, weapon, target, bonds = order.move, order.weapon, battle[order.target], fighter.bonds
    assert move
    if move.needs_hold and target.stance.held_by != fighter.id:
        return "it needs a hold"
    if (move.limb in ("legs", "body") and bonds.legs) or (move.leaps and not fighter.can_move):
        return "it needs free legs"
    if bonds.arms and move.limb == "arms" and (weapon or move.effect):
        return "it needs free arms"
    if weapon and (weapon.id in fighter.stance.lost or weapon.id in fighter.stance.unloaded):
        return "the weapon is gone" if weapon.id in fighter.stance.lost else "it is not loaded"
    one_hand = fighter.stance.hold in ("arm", "arms")
    if one_hand and (order.both_hands or (weapon and weapon.hands == "two")):
        return "it needs both hands"
    return _pointless(battle, fighter, move, target)


def _pointless(battle: Battle, fighter: Fighter, move: Manoeuvre, target: Fighter) -> str:
    match move.effect:
        case "arm" | "body":
            tighter = move.effect == "arm" and target.stance.hold != "arms"
            can_grip = not target.stance.hold or (target.stance.held_by == fighter.id and tighter)
            return "" if can_grip else f"{target.name} is held already"
        case "disarm":
            is_armed = target.in_hand and not target.in_hand.natural
            return "" if is_armed else f"{target.name} is unarmed"
        case "suppress":
            is_clear = all(each.gap(target) for each in (fighter, *battle.friends(fighter)))
            return "" if is_clear else "it would hit a friend"
    has_enough = move.targets == 1 or len(victims(battle, fighter, move, target)) > 1
    return "" if has_enough else "it needs two foes side by side"


def victims(battle: Battle, fighter: Fighter, move: Manoeuvre, target: Fighter) -> list[Fighter]:
    """List the target, and any beside it that the same attack takes in."""
    beside = [e for e in battle.enemies(fighter) if e is not target and not e.gap(target)]
    return [target, *beside][: move.targets]


def can_aim(aim: Aim, order: Order, target: Fighter) -> bool:
    move, weapon, foe = order.move, order.weapon, target.being
    assert move
    if not aim.suits(move, weapon) or (isinstance(foe, Foe) and aim.id in foe.immune):
        return False
    has_a_heart = bool(weapon and isinstance(foe, Foe) and foe.heart in weapon.made_of)
    return aim.effect != "heart" or has_a_heart


def turned_on(order: Order, target: Fighter) -> Order:
    """Return the order with this target, and without an aim that would not suit a new one."""
    keeps_aim = order.aim and (target.id == order.target or can_aim(order.aim, order, target))
    return replace(order, target=target.id, aim=order.aim if keeps_aim else None)


def attempt(battle: Battle, fighter: Fighter, order: Order, spent: int = 0) -> Attempt:
    """Return the attack's roll, after `spent` actions this Turn."""
    move, weapon, aim, target = order.move, order.weapon, order.aim, battle[order.target]
    assert move
    skills = move.skills or (weapon.skill if weapon else "kung-fu",)
    being, what = fighter.being, describe(fighter, order, target)
    made = being.attempt(what, move.attribute, being.best_of(skills), score=move.score)
    made = replace(made, words=("hit", "miss") if move.damage or move.uses else ("", "failure"))
    made = made.plus(
        (move.name.lower(), move.modifier),
        *hindrances(fighter, with_arms=move.limb == "arms"),
        ("extra action", NEXT_ACTION * spent),
        feat_on(fighter, "roll"),
    )
    if move.effect == "edge":
        return made
    return made.plus(
        *(_handling(fighter, move, weapon, target) if weapon else ()),
        (aim.name, aim.modifier) if aim else ("", 0),
        ("arms bound", -2 if fighter.bonds.arms and move.limb == "arms" else 0),
        ("aiming", fighter.stance.aim if move.uses == "shot" else 0),
        ("feint", fighter.stance.feint),
        ("ganging up", 0 if move.is_missile else _ganging(battle, fighter, target)),
        ("Full Offense", FULL_OFFENSE if fighter.style.all_out else 0),
        fury(fighter),
    )


def _handling(fighter: Fighter, move: Manoeuvre, weapon: Weapon, target: Fighter) -> Changes:
    if move.uses in ("thrown", "prop"):
        return [("thrown", weapon.thrown_modifier)]
    bands = zip(RANGE_BANDS, weapon.ranges, strict=False)
    within = [band for band, yards in bands if fighter.gap(target) <= yards]
    return [(weapon.name, weapon.modifier if move.effect != "disarm" else 0), *within[:1]]


def _ganging(battle: Battle, fighter: Fighter, target: Fighter) -> int:
    orders = (each.order for each in battle.friends(fighter))
    close = [each for each in orders if each.move and not each.move.is_missile]
    return min(MOST_GANGING, sum(each.target == target.id for each in close))


def follow_up(first: Attempt, order: Order, index: int) -> Attempt:
    """Return the roll for a repeat of an attack in the same Turn. `index` is 0 for the first."""
    move, weapon = order.move, order.weapon
    assert move
    if weapon and weapon.kind == "bullet" and not move.bullets:
        return first.plus(("recoil", weapon.recoil * index))
    if move.bullets and index:  # a new roll, and a Heroic Feat is good for one
        kept = tuple(each for each in first.modifiers if each.name != drama.FEAT)
        first = replace(first, modifiers=kept)
    return first.plus(("recoil" if move.bullets else "extra action", move.again * index))


def times(fighter: Fighter, order: Order, spent: int) -> int:
    """Count how many of these attacks fit into what is left of the Turn."""
    left = fighter.actions - spent
    single = not (order.move and order.move.again) or (order.weapon and order.weapon.reloads)
    return min(1, left) if single else left


def blow(fighter: Fighter, order: Order, levels: int, bonus: int = 0) -> Blow | None:
    move, weapon = order.move, order.weapon
    assert move
    damage = (weapon.thrown if move.uses == "thrown" else weapon.damage) if weapon else move.damage
    if damage is None or move.is_harmless:
        return None
    base = damage.base(fighter.being.strength + order.both_hands) + bonus
    kind = weapon.kind if weapon else "bash"
    if move.bullets:
        return Blow(base, kind, bullets=min(move.bullets, levels))
    is_all = weapon and (weapon.listed or weapon.effect == "sleep")
    return Blow(base, kind, 0 if is_all else levels, order.aim)


def describe(fighter: Fighter, order: Order, target: Fighter) -> str:
    move, weapon = order.move, order.weapon
    assert move
    words = f"{fighter.subject} {move.verb.format(target.name)}"
    return f"{words} ({weapon.name})" if weapon and weapon.name else words
