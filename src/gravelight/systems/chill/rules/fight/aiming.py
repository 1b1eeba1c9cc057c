"""What a shot's chance is made of, and who stands to be hit by it."""

from math import atan2, degrees, hypot

from gravelight.core.events import Modifier
from gravelight.systems.chill.rules.abilities import UNSKILLED_MISSILE
from gravelight.systems.chill.rules.beings import ranks_in
from gravelight.systems.chill.rules.checks import Attempt, nonzero
from gravelight.systems.chill.rules.fight.arena import SQUARE_FEET, WATER, toward
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.melee import unseen
from gravelight.systems.chill.rules.hindrances import DROWSY
from gravelight.systems.chill.rules.weapons import RANGES, Weapon

_PACE = {"crawl": 0, "walk": -10, "run": -20, "sprint": -30}
_GOING = {"crawl": "", "walk": "walking", "run": "running", "sprint": "sprinting"}
_VEHICLE = {"slow": -10, "fast": -30}
_NTH_SHOT = ("", "second shot", "third shot", "fourth shot")
_BURST_DEGREES = 45
_SPREAD_SQUARES = 3


def range_to(shooter: Fighter, weapon: Weapon, target: Fighter) -> Modifier | None:
    return weapon.missile.range_modifier(shooter.feet_to(target)) if weapon.missile else None


def has_a_shot(battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return bool(range_to(shooter, weapon, target)) and battle.sees(shooter, target.square)


def is_sure(shooter: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return target.helpless and range_to(shooter, weapon, target) == RANGES[0]


def attempt(battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> Attempt:
    assert weapon.missile
    being = shooter.being
    skills = filter(None, map(being.skill, (weapon.missile.skill, *weapon.missile.other_skills)))
    skill = max(skills, key=being.score_in, default=UNSKILLED_MISSILE)
    score = being.score(UNSKILLED_MISSILE, being.score_in(skill))
    own = (*score.modifiers, *_shooter_modifiers(battle, shooter, weapon))
    told = sorted(own, key=lambda each: each is DROWSY) if being.drowsy else own
    changes = nonzero(*told, *_aim(battle, shooter, weapon, target))
    verb = "throws at" if weapon.missile.kind == "thrown" else "shoots at"
    what = f"{being.subject} {verb} {target.name}"
    return Attempt(being.id, what, skill.name, score.base, changes, hostile=shooter.hostile)


def _aim(battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> list[Modifier]:
    if shooter.plan.fire == "burst":
        return [*filter(None, [range_to(shooter, weapon, target)]), Modifier("burst", 30)]
    marks = [f for f in sprayed(battle, shooter, weapon, target) if f.side == target.side]
    options = (
        [
            *filter(None, [range_to(shooter, weapon, mark)]),
            *_target_modifiers(battle, shooter, mark),
        ]
        for mark in marks or [target]
    )
    return max(options, key=lambda found: sum(modifier.amount for modifier in found))


def _moving(battle: Battle, fighter: Fighter, whose: str) -> list[Modifier]:
    found, topic = [], "moving-target" if whose else "moving-shooter"
    if fighter.diving:
        found.append(Modifier(f"{whose}diving", -40, topic))
    elif fighter.plan.move == "cover" and fighter.pace == "walk":
        found.append(Modifier(f"{whose}going to cover", -20, topic))
    elif fighter.pace:
        found.append(Modifier(whose + _GOING[fighter.pace], _PACE[fighter.pace], topic))
    if (vehicle := battle.aboard.get(fighter.side)) and battle.allows(fighter, "engine"):
        found.append(Modifier(f"{whose}in a {vehicle} vehicle", _VEHICLE[vehicle], topic))
    return found


def _target_modifiers(battle: Battle, shooter: Fighter, target: Fighter) -> list[Modifier]:
    if target.being.traits.flies and target.active:
        return [Modifier("target flying", -30, "moving-target"), *unseen(target)]
    if battle.arena.at(target.square) == WATER and not target.being.traits.incorporeal:
        return [Modifier("target swimming", -30, "moving-target"), *unseen(target)]
    found = _moving(battle, target, "target ")
    if not target.pace and battle.arena.covers(target.square, shooter.square):
        found.append(Modifier("behind cover", -30))
    if target.stance.prone and not target.diving:
        found.append(Modifier("target prone", -10))
    return found + unseen(target)


def _shooter_modifiers(battle: Battle, shooter: Fighter, weapon: Weapon) -> list[Modifier]:
    assert weapon.missile
    being, fire = shooter.being, shooter.plan.fire
    skilled_gun = weapon.missile.kind == "firearm" and ranks_in(being, weapon.missile.skill) > 0
    single = fire == "aimed" or (weapon.missile.rate == 1 and fire == "volley")
    applying = (
        ("under attack", -40, battle.is_under_attack(shooter)),
        ("aiming", 10, single and skilled_gun),
        (_NTH_SHOT[shooter.shots], -10 * shooter.shots, shooter.shots),
        ("getting up", -20, shooter.getting_up),
        ("turning", -20, shooter.turning and not shooter.getting_up),
        ("drawing", -20, shooter.drawing),
        ("two weapons", -20, fire == "both guns"),
    )
    return _moving(battle, shooter, "") + [Modifier(name, by) for name, by, on in applying if on]


def sprayed(battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> list[Fighter]:
    """List everyone in a burst's arc or a shotgun's spread, the target first; else no one."""
    burst = shooter.plan.fire == "burst"
    if not (burst or (weapon.missile and weapon.missile.spread)):
        return []
    aim_x, aim_y = toward(shooter.square, target.square)
    length = hypot(aim_x, aim_y) or 1

    def in_pattern(other: Fighter) -> bool:
        x, y = toward(shooter.square, other.square)
        ahead, aside = (x * aim_x + y * aim_y) / length, abs(x * aim_y - y * aim_x) / length
        if ahead <= 0 or not range_to(shooter, weapon, other):
            return False
        if burst:
            return degrees(atan2(aside, ahead)) <= _BURST_DEGREES / 2
        no_farther = shooter.feet_to(other) <= shooter.feet_to(target) + SQUARE_FEET
        return no_farther and aside < _SPREAD_SQUARES / 2

    others = (f for f in battle if f.active and f not in (shooter, target) and in_pattern(f))
    return [target, *(f for f in others if battle.arena.clear_line(shooter.square, f.square))]


def in_melee_with(battle: Battle, shooter: Fighter, target: Fighter) -> list[Fighter]:
    """List those at close quarters with the target, whom a shot at it may hit instead."""
    others = [f for f in battle if f not in (shooter, target) and f.active] if target.active else []
    return [f for f in others if _engaged(battle, f, target) and f.beside(target)]


def _engaged(battle: Battle, one: Fighter, other: Fighter) -> bool:
    """Whether two are in melee. If they have only just closed, a blow must have been tried."""
    if one in other.attackers or other in one.attackers:
        return True
    return one.began_beside(other) and (_fights(battle, one, other) or _fights(battle, other, one))


def _fights(battle: Battle, attacker: Fighter, defender: Fighter) -> bool:
    """Whether one is attacking the other. One who has yet to declare is taken to carry on."""
    last = attacker.stance.last
    if attacker.order is None and attacker.can_act and last:
        return last.in_melee_with(defender.id)
    return battle.goes_for(attacker, defender)
