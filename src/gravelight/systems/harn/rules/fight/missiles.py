"""Missiles: range, wind and size, the defence, and where a miss goes."""

from gravelight.core.dice import D100, Formula
from gravelight.core.events import Check
from gravelight.core.frozen import replace
from gravelight.systems.harn.rules.fight import blows, matrix, melee
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.hexes import Hex, beyond, distance
from gravelight.systems.harn.rules.fight.state import Defence, Order
from gravelight.systems.harn.rules.gear import Aspect, Weapon
from gravelight.systems.harn.rules.injury import Blow
from gravelight.systems.harn.rules.mastery import Attempt, Grade, index
from gravelight.systems.harn.rules.stature import MAN

COLUMNS = (2, 5, 12, 30, 60, 120, 240)  # hexes
_MOVING = _MOUNTED = _PER_WIND = -10
_STRAY, _POINT_FIRST = 20, 80  # per cent
_DEVIATION = {"MS": 1, "MF": 3, "CF": 5}  # hexes, and one more if the tens die is even


def range_modifier(weapon: Weapon, hexes: int, weight: int, wind: int, blowing: str) -> int | None:
    """Return the modifier, or None if out of range. `blowing` is "ahead", "behind" or "across"."""
    column = next((at for at, most in enumerate(COLUMNS) if hexes <= most), len(COLUMNS))
    if column >= len(weapon.ranges):
        return None
    column += (2 * weight <= MAN) - (weight >= 2 * MAN)
    column += {"ahead": 1, "behind": -1}.get(blowing, 0) if wind > 1 else 0
    return weapon.ranges[max(0, min(column, len(weapon.ranges) - 1))]


def crosswind(wind: int, blowing: str) -> tuple[str, int]:
    return "crosswind", _PER_WIND * wind if wind > 1 and blowing == "across" else 0


def skill_of(weapon: Weapon) -> str:
    return weapon.skill if weapon.shoots else "throwing"


def strains_a_shield(weapon: Weapon) -> bool:
    return not weapon.shoots and weapon.pounds > 1


def reach(battle: Battle, id: str, order: Order) -> int | None:
    setting = battle.setting
    turned = {"ahead": "behind", "behind": "ahead"} if battle[id].hostile else {}
    return range_modifier(
        battle.weapon(id, order.weapon),
        battle.apart(id, order.target),
        battle[order.target].being.weight,
        setting.wind,
        turned.get(setting.wind_from, setting.wind_from),
    )


def aiming(battle: Battle, id: str, order: Order) -> Attempt:
    own, target, weapon = battle[id], battle[order.target], battle.weapon(id, order.weapon)
    doing = f"{'shoots' if weapon.shoots else f'throws the {weapon.name}'} at {target.name}"
    attempt = battle.wielding(id, target.id, weapon, skill_of(weapon), doing).plus(
        ("range", reach(battle, id, order) or 0),
        ("moving", _MOVING if own.moved else 0),
        ("mounted", _MOUNTED if own.mounted else 0),
        ("target moving", -index(target.being.skills["dodge"]) if target.moved else 0),
        crosswind(battle.setting.wind, battle.setting.wind_from),
    )
    return replace(attempt, key="missile")


def evading(battle: Battle, id: str, order: Order, defence: Defence) -> Attempt | None:
    """Return the defence against a shot by `id`. House rule: high velocity halves it."""
    attempt = melee.guarding(battle, order.target, id, defence)
    if attempt and (reach(battle, id, order) or 0) > 0:
        return attempt.plus(("high velocity", -(max(0, attempt.total) // 2)))
    return attempt


def shoot(battle: Battle, id: str, order: Order, defence: Defence) -> None:
    referee, target = battle.referee, battle[order.target]
    weapon, reply = battle.weapon(id, order.weapon), evading(battle, id, order, defence)
    attempt = aiming(battle, id, order)
    result = battle.make(attempt if reply else replace(attempt, key="missile ignore"))
    shot = referee.events[-1]
    assert isinstance(shot, Check)
    answer: Grade = "CF"
    if reply and result in ("MS", "CS"):
        key = f"missile {defence.guard} {result}"
        answer = battle.make(replace(reply, key=key, facing=attempt.eml))
    cell = matrix.read(matrix.MISSILE, defence.guard, result, answer)
    falls = target.at
    if cell == matrix.BLOCKED:
        referee.note("Blocked.")
        if strains_a_shield(weapon):
            blows.strain(battle, target.id, battle.weapon(target.id, defence.weapon), weapon)
    elif matrix.strikes_defender(cell):
        _hit(battle, id, target.id, weapon, int(cell[1]), true=result == "CS")
    else:
        falls = _go_astray(battle, id, target.id, weapon, result, shot.roll)
    if weapon.shoots:
        battle.change(id, in_hand=weapon.id)
    elif not weapon.natural:
        blows.drop(battle, id, weapon, falls)


def deviation(result: Grade, roll: int) -> int:
    """Return how many hexes from the mark a miss comes down."""
    return _DEVIATION[result] + (roll // 10 % 2 == 0) if result in _DEVIATION else 0


def _go_astray(battle: Battle, id: str, mark: str, weapon: Weapon, result: Grade, roll: int) -> Hex:
    """Play a miss, and return where it lands. With no table, the units die gives the direction."""
    referee, at = battle.referee, battle[mark].at
    others = [e for e in battle if e.id not in (id, mark) and e.being.alive and not e.gone]
    if result == "CF":
        referee.note("It goes wild.")
        at = beyond(at, referee.roll(Formula(1, 6), "Direction") - 1, deviation(result, roll))
        struck = [each for each in others if each.at == at]
    else:
        referee.note("A miss.")
        struck = [each for each in others if distance(each.at, at) == 1 and each.up]
        at = beyond(at, roll % 10 % 6, deviation(result, roll))
        if struck and referee.roll(D100, f"Hits a bystander on {_STRAY} or less") > _STRAY:
            struck = []
    if not struck:
        return at
    victim = struck[referee.draw_lots(len(struck), "Which one")]
    _hit(battle, id, victim.id, weapon, 1, true=False)
    return victim.at


def _hit(battle: Battle, id: str, victim: str, weapon: Weapon, dice: int, *, true: bool) -> None:
    battle.referee.note(f"It hits {battle[victim].name}.")
    if weapon.entangles:
        blows.stumble(battle, victim, certain=True)
        return
    aspect = weapon.best_aspect if true else _chance_aspect(battle, weapon)
    blows.land(battle, victim, Blow(dice, aspect, weapon.impact[aspect]), battle[id].at)


def _chance_aspect(battle: Battle, weapon: Weapon) -> Aspect:
    aspects = list(weapon.impact)
    if weapon.flies_true:
        roll = battle.referee.roll(D100, f"Point first on {_POINT_FIRST} or less")
        aspects = [each for each in aspects if (each == "point") == (roll <= _POINT_FIRST)]
    return aspects[battle.referee.draw_lots(len(aspects), "Aspect")]
