"""Missiles: range, wind and size, the defence, and where a miss goes."""

from collections.abc import Sequence
from typing import TypeVar

from gravelight.core.dice import D100, Formula
from gravelight.core.events import Check
from gravelight.core.frozen import replace
from gravelight.systems.harn.rules.anatomy import AIMS
from gravelight.systems.harn.rules.fight import blows, matrix, melee, telling
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.hexes import Hex, beyond, distance
from gravelight.systems.harn.rules.fight.state import Defence, Fighter, Order
from gravelight.systems.harn.rules.gear import Aspect, Weapon
from gravelight.systems.harn.rules.injury import Attack, Blow
from gravelight.systems.harn.rules.mastery import Attempt, Grade, index, succeeds, working_roll
from gravelight.systems.harn.rules.stature import MAN

T = TypeVar("T")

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
        (f"aim at {order.aim}", AIMS[order.aim], "aim"),  # house rule: as for a blow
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
        _named(battle, id, target.id, weapon).mark(referee, "parried")
        if strains_a_shield(weapon):
            blows.strain(battle, target.id, battle.weapon(target.id, defence.weapon), weapon)
    elif matrix.strikes_defender(cell):
        by = _named(battle, id, target.id, weapon)
        by = by.because(*telling.why_it_lands(result, answer if reply else None, defence))
        blow = Blow(int(cell[1]), weapon.best_aspect, aim=order.aim, by=by)
        _hit(battle, id, target.id, weapon, blow, true=result == "CS")
    else:
        falls = _go_astray(battle, id, target.id, weapon, result, shot.roll)
    if weapon.shoots:
        battle.change(id, in_hand=weapon.id)
    elif not weapon.natural:
        blows.drop(battle, id, weapon, falls)


def _named(battle: Battle, id: str, target: str, weapon: Weapon) -> Attack:
    return battle.attack_by(id, target, weapon, weapon.skill if weapon.shoots else "thrown")


def deviation(result: Grade, roll: int) -> int:
    """Return how many hexes from the mark a miss comes down."""
    return _DEVIATION[result] + (roll // 10 % 2 == 0) if result in _DEVIATION else 0


def _bystanders(battle: Battle, id: str, mark: str) -> list[Fighter]:
    return [e for e in battle if e.id not in (id, mark) and e.being.alive and not e.gone]


def in_harms_way(battle: Battle, id: str, mark: str) -> list[Fighter]:
    """List those whom a shot could hit: beside the mark, or where a wild one could come down."""
    at, least = battle[mark].at, _DEVIATION["CF"]
    wild = {beyond(at, way, hexes) for way in range(6) for hexes in (least, least + 1)}
    others = _bystanders(battle, id, mark)
    return [each for each in others if each.at in wild or (each.up and distance(each.at, at) == 1)]


def _go_astray(battle: Battle, id: str, mark: str, weapon: Weapon, result: Grade, roll: int) -> Hex:
    """Play a miss, and return where it lands. With no table, the units die gives the direction."""
    referee, at = battle.referee, battle[mark].at
    others = _bystanders(battle, id, mark)
    if result == "CF":
        referee.note("It goes wild.")
        _named(battle, id, mark, weapon).mark(referee, "fumble")
        way = working_roll(referee, Formula(1, 6), "Direction") - 1
        at = beyond(at, way, deviation(result, roll))
        struck = [each for each in others if each.at == at]
    else:
        referee.note("A miss.")
        _named(battle, id, mark, weapon).mark(referee, "dodged" if succeeds(result) else "miss")
        struck = [each for each in others if distance(each.at, at) == 1 and each.up]
        at = beyond(at, roll % 10 % 6, deviation(result, roll))
        purpose = f"Hits a bystander on {_STRAY} or less"
        if struck and working_roll(referee, D100, purpose) > _STRAY:
            struck = []
    if not struck:
        return at
    victim = _any_of(battle, struck, "Which one")
    stray = Attack(battle[id].name, victim.name, weapon.name, ("stray-shot",))
    _hit(battle, id, victim.id, weapon, Blow(1, weapon.best_aspect, by=stray), true=False)
    return victim.at


def _hit(battle: Battle, id: str, victim: str, weapon: Weapon, blow: Blow, *, true: bool) -> None:
    """Land a missile. Unless it flies `true`, its aspect is left to chance."""
    battle.referee.note(f"It hits {battle[victim].name}.")
    if weapon.entangles:
        battle.mark("attack", id, "entangles", whom=battle[victim].name, what=weapon.name)
        blows.stumble(battle, victim, certain=True)
        return
    battle.referee.mark("working")
    aspect = blow.aspect if true else _chance_aspect(battle, weapon)
    blow = replace(blow, aspect=aspect, plus=weapon.impact[aspect])
    blows.land(battle, victim, blow, battle[id].at)


def _chance_aspect(battle: Battle, weapon: Weapon) -> Aspect:
    aspects = list(weapon.impact)
    if weapon.flies_true:
        roll = working_roll(battle.referee, D100, f"Point first on {_POINT_FIRST} or less")
        aspects = [each for each in aspects if (each == "point") == (roll <= _POINT_FIRST)]
    return _any_of(battle, aspects, "Aspect")


def _any_of(battle: Battle, among: Sequence[T], purpose: str) -> T:
    drawn = among[battle.referee.draw_lots(len(among), purpose)]
    if len(among) > 1:
        battle.referee.mark("working")
    return drawn
