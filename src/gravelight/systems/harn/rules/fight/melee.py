"""The melee sequence: attack and defence are declared, rolled, and read on the matrix."""

from gravelight.core.beats import ON_AN_OPENING
from gravelight.core.frozen import replace
from gravelight.systems.harn.rules.anatomy import AIMS
from gravelight.systems.harn.rules.fight import blows, matrix, telling
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.state import Defence, Hold, Order
from gravelight.systems.harn.rules.gear import HAND, Weapon
from gravelight.systems.harn.rules.injury import Blow
from gravelight.systems.harn.rules.mastery import Attempt, Grade, succeeds

_CLASS = 5  # house rule: what one attack or defence class is worth
_PRONE, _OUTNUMBERED, _BERSERK = 20, -10, 20
# With one hand, and with two.
GRIPS = {"head": (-20, -10), "arm": (-5, 0), "weapon": (-10, 5), "leg": (-40, -10)}
GRIPS |= {"body": (-50, -10)}


def _in_melee(battle: Battle, id: str, other: str, attempt: Attempt, *, attacking: bool) -> Attempt:
    own, sign = battle[id], 1 if attacking else -1
    return attempt.plus(
        ("foe prone", _PRONE if battle[other].prone and not own.prone else 0),
        ("outnumbered", _OUTNUMBERED * battle.outnumbering(id)),
        ("mounted", sign * _CLASS if own.mounted else 0),
        ("berserk", sign * _BERSERK if own.mood == "berserk" else 0),
    )


def attack(battle: Battle, id: str, order: Order, verb: str = "strikes at") -> Attempt:
    target = battle[order.target]
    if order.act == "grapple":
        doing = f"grabs at {target.name}'s {order.part}"
        attempt = replace(battle.wielding(id, target.id, HAND, "unarmed", doing), topic="grab")
        attempt = attempt.plus(("grip", GRIPS[order.part][order.hands - 1]))
    else:
        weapon = battle.weapon(id, order.weapon)
        attempt = battle.wielding(id, target.id, weapon, weapon.skill, f"{verb} {target.name}")
        attempt = attempt.plus(
            (weapon.name, weapon.attack, "weapon"),
            ("close", -_half_its_classes(weapon) if battle.in_close(id) else 0),
            (f"aim at {order.aim}", AIMS[order.aim], "aim"),
        )
    return replace(_in_melee(battle, id, target.id, attempt, attacking=True), key="melee")


def _half_its_classes(weapon: Weapon) -> int:
    return -(-weapon.attack // (2 * _CLASS)) * _CLASS


def guarding(battle: Battle, id: str, attacker: str, defence: Defence) -> Attempt | None:
    """Return the attempt to block, grapple or dodge a blow or a missile; None for other guards."""
    weapon = battle.weapon(id, defence.weapon)
    if defence.guard == "dodge":
        return battle.wielding(id, attacker, HAND, battle[id].being.evasion, "dodges")
    if defence.guard == "grapple":
        return battle.wielding(id, attacker, HAND, "unarmed", "grapples")
    if defence.guard == "block":
        attempt = battle.wielding(id, attacker, weapon, weapon.skill, "blocks")
        return attempt.plus((weapon.name, weapon.defence, "weapon"))
    return None


def defending(battle: Battle, id: str, attacker: str, defence: Defence) -> Attempt | None:
    if defence.guard == "counterstrike" and defence.order:
        return attack(battle, id, defence.order, "counterstrikes")
    attempt = guarding(battle, id, attacker, defence)
    return attempt and _in_melee(battle, id, attacker, attempt, attacking=False)


def column(defence: Defence) -> str:
    """Return a defence's column of the matrix. Shooting or casting at a charge leaves no guard."""
    return {"grapple": "block", "shoot": "ignore", "work": "ignore"}.get(
        defence.guard, defence.guard
    )


def exchange(battle: Battle, id: str, order: Order, defence: Defence) -> None:
    other, guard = order.target, column(defence)
    offence = attack(battle, id, order)
    reply = defending(battle, other, id, defence)
    if order.act == "strike":
        battle.change(id, in_hand=order.weapon)
    if reply is None:
        battle.referee.note(f"{battle[other].subject} makes no defence.")
        battle.referee.mark("working")
        offence = replace(offence, key="melee ignore")
    result = battle.make(offence)
    answer: Grade = "CF"
    if reply:
        answer = battle.make(replace(reply, key=f"melee {guard} {result}", facing=offence.eml))
    cell = matrix.read(matrix.MELEE, guard, result, answer)
    weapon, parry = battle.weapon(id, order.weapon), battle.weapon(other, defence.weapon)
    rolls = telling.Exchange(id, order, defence, result, answer if reply else None)
    if cell == matrix.BLOCKED and defence.guard != "grapple":
        battle.referee.note("Blocked." if guard == "block" else "The two blows foul each other.")
        rolls.mark_failure(battle)
        blows.strain(battle, other, parry, weapon)
    elif cell in ("T", matrix.BLOCKED):
        has_opening = battle.grant_advantage(other, ON_AN_OPENING)
        more = ", and has the advantage" if has_opening else ""
        battle.referee.note(f"{battle[other].subject} is untouched{more}.")
        rolls.mark_failure(battle, leaves_an_opening=has_opening)
    elif cell == matrix.MISS:
        battle.referee.note("A miss.")
        rolls.mark_failure(battle)
    elif cell[1] in "FS":
        battle.referee.note("A clumsy pass, and no blow lands.")
        rolls.mark_failure(battle)
        _blunder(battle, cell, {"a": (id, weapon), "d": (other, parry)})
    else:
        _trade_blows(battle, cell, rolls)


def _blunder(battle: Battle, cell: str, sides: dict[str, tuple[str, Weapon]]) -> None:
    for side, (id, weapon) in sides.items():
        if cell[0] in (side, "b"):
            if cell[1] == "F":
                blows.fumble(battle, id, weapon)
            else:
                blows.stumble(battle, id)


def _trade_blows(battle: Battle, cell: str, rolls: telling.Exchange) -> None:
    """Land the blows that a cell gives. When both strike, neither is stopped by the other."""
    dice, id, order, defence = int(cell[1]), rolls.attacker, rolls.order, rolls.defence
    landing = [(id, order)] if matrix.strikes_defender(cell) else []
    if matrix.strikes_attacker(cell) and defence.order:
        landing.append((order.target, defence.order))
    armed = [(who, each, battle.weapon(who, each.weapon)) for who, each in landing]
    for who, each, weapon in armed:
        striker, target = battle[who], battle[each.target]
        if each.act == "grapple":
            battle.referee.note(f"{striker.subject} has a hold on {target.name}'s {each.part}.")
            rolls.mark_hold(battle, who, each)
            battle.change(who, hold=Hold(target.id, each.part, each.hands))
            continue
        aspect = each.aspect or weapon.best_aspect
        battle.referee.note(f"{striker.subject}'s {weapon.name} finds {target.name}.")
        if not matrix.strikes_defender(cell):  # say why it is the attacker who is struck
            rolls.mark_aside(battle, "countered" if succeeds(rolls.result) else "left_open")
        elif who == id and len(landing) > 1:  # or one who has just fallen would seem to strike
            rolls.mark_aside(battle, "traded")
        else:
            battle.referee.mark("working")
        by = battle.attack_by(who, target.id, weapon, aspect)
        by = by.because("" if striker.up else "falling", *rolls.why(who))
        blow = Blow(dice, aspect, weapon.impact[aspect], each.aim, by=by)
        blows.land(battle, target.id, blow, striker.at)
