"""Shooting and throwing."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.systems.chill.rules import harm, keys
from gravelight.systems.chill.rules.action_table import LAST_COLUMN, Cell, read, within_table
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.checks import Attempt, Reason, passes
from gravelight.systems.chill.rules.fight import aiming, holds
from gravelight.systems.chill.rules.fight.acts import attacks_left
from gravelight.systems.chill.rules.fight.attack_beats import mark_attack
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.blows import Blow, land
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.volleys import volley
from gravelight.systems.chill.rules.weapons import BURST_BULLETS, Weapon, loaded, with_loaded

AUTO = Option("auto", "Auto: the whole fight", key="f")
_LUCK = (
    Option("0", "Keep it", sensible=True),
    Option("1", "Spend 1 Luck, for good", explain=lambda: "+1 to the defence die"),
    Option("2", "Spend 2 Luck, for good", explain=lambda: "+2 to the defence die"),
    Option("never", "Keep it, and stop asking in this fight"),
    AUTO,
)


def fire(battle: Battle, shooter: Fighter, *, defensive: bool = False) -> None:
    """Fire its shots in the missile step, or the single one that defensive fire allows."""
    shots = volley(shooter)
    waiting = shots[shooter.shots : attacks_left(battle, shooter, len(shots))]
    if defensive:
        waiting = waiting[:1]
    elif shooter.plan.fire == "hold back" and battle.first == shooter.side:
        waiting = waiting[:-1]
    for weapon in waiting:
        if not shooter.can_act or shooter.stance.held or weapon.id in shooter.stance.lying:
            return
        if not loaded(shooter.being, weapon):
            return
        if target := _target(battle, shooter, weapon):
            _shoot(battle, shooter, weapon, target)
            continue
        declared = battle.target_of(shooter)
        if declared and declared.active and not defensive and shooter.plan.move != "close":
            battle.tell(shooter, f"has no clear shot at {declared.name}.", "aside")
            shooter.owed_a_shot = False
        return


def account_for_no_shot(battle: Battle, shooter: Fighter) -> None:
    """At the end of a round, say why a shot that the player ordered was never fired."""
    if shooter.shots or not (shooter.can_act and battle.enemies(shooter)):
        return
    battle.tell(shooter, f"does not shoot: {_why_no_shot(battle, shooter)}.", "aside")


def _why_no_shot(battle: Battle, shooter: Fighter) -> str:
    weapon, target = shooter.weapon(shooter.plan.missile), battle.target_of(shooter)
    if weapon is None:
        return "the weapon is on the floor"
    if shooter.stance.held:
        return "there is no aiming in a hold"
    if not attacks_left(battle, shooter, 1):
        return "time is running too slowly"
    if target is None or not (target.active or target.was_down):
        return "the target is down or gone, and no other was clear"
    if friends := friends_at_risk(battle, shooter, weapon, target):
        names = listed([each.name for each in friends])
        return f"{names} {'are' if friends[1:] else 'is'} in the way"
    if not battle.sees(shooter, target.square):
        return f"{target.name} is out of sight"
    if not aiming.range_to(shooter, weapon, target):
        return f"{target.name} is out of range"
    return "getting into position took the round"


def accept_risks(battle: Battle, shooter: Fighter) -> None:
    """Record the friends in the way as a shot is declared. It is fired past no others."""
    weapon, target = shooter.weapon(shooter.plan.missile), battle.target_of(shooter)
    if weapon and target:
        shooter.risks = friends_at_risk(battle, shooter, weapon, target)


def _target(battle: Battle, shooter: Fighter, weapon: Weapon) -> Fighter | None:
    """Return the declared target; or, once that is down, the nearest enemy in the clear."""

    def is_clear(mark: Fighter) -> bool:
        in_the_way = friends_at_risk(battle, shooter, weapon, mark)
        accepted = shooter.risks if mark is target else ()
        safe = aiming.is_sure(shooter, weapon, mark) or all(f in accepted for f in in_the_way)
        return safe and aiming.has_a_shot(battle, shooter, weapon, mark)

    target = battle.target_of(shooter)
    if target and target.active:
        return target if is_clear(target) else None
    if target and (target.was_down or shooter.plan.called in ("head", "heart")):
        closing = shooter.pace and not aiming.is_sure(shooter, weapon, target)
        return target if is_clear(target) and not closing else None
    return next(filter(is_clear, battle.enemies(shooter)), None)


def friends_at_risk(
    battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter
) -> list[Fighter]:
    exposed = aiming.sprayed(battle, shooter, weapon, target)
    exposed = exposed or aiming.in_melee_with(battle, shooter, target)
    return [fighter for fighter in exposed if fighter.side == shooter.side]


def _shoot(battle: Battle, shooter: Fighter, weapon: Weapon, target: Fighter) -> None:
    referee = battle.referee
    shot = aiming.attempt(battle, shooter, weapon, target)
    sprayed = aiming.sprayed(battle, shooter, weapon, target)
    blow = _spend_shot(shooter, weapon, target)
    if shooter.hostile and target.being.under("warded"):
        battle.referee.note(f"{shot.what}, and the Sphere turns it aside.", "good")
        return
    sprayed = [each for each in sprayed if not (shooter.hostile and each.being.under("warded"))]
    if aiming.is_sure(shooter, weapon, target):
        _finish_off(battle, blow, target, weapon)
        return
    luck = {victim: _luck_spent(battle, victim, shot) for victim in sprayed or [target]}
    roll = shot.roll(referee)
    for victim in luck:
        victim.attacked = True
    if not passes(shot.score, roll):
        referee.tell(replace(shot.report(roll), meaning="miss", key=keys.ARMED.id))
        mark_attack(referee, shooter, target, "miss", weapon)
        return
    for victim, points in luck.items():
        column, reason = _defence(battle, victim, points)
        aimed = blow if victim is target else replace(blow, called="")
        told = shot if victim is target else replace(shot, what=f"The shot catches {victim.name}")
        referee.tell(told.report_attack(roll, column, keys.ARMED, reason, aimed.called))
        cell = Cell("C") if victim.cornered else read(shot.score, roll, column)
        assert cell
        hit = victim if sprayed else _who_is_hit(battle, blow, victim, cell)
        mark_attack(referee, shooter, hit, "hit" if hit is target else "stray", weapon)
        land(battle, aimed, hit, cell)


def _defence(battle: Battle, victim: Fighter, luck: int) -> tuple[int, Reason]:
    if victim.being.traits.flutters and victim.active:
        return LAST_COLUMN, Reason("in flight", "in-flight")
    die = battle.referee.die(10, f"{victim.being.subject} defends")
    reason = Reason(f"defence die {die}", f"defence-die:{die}")
    if luck:
        reason = Reason(f"{reason.text} +{luck} Luck", f"defence-luck:{die}:{luck}")
    return within_table(die + luck), reason


def _spend_shot(shooter: Fighter, weapon: Weapon, target: Fighter) -> Blow:
    missile, stance = weapon.missile, shooter.stance
    assert missile
    shooter.shots += 1
    if missile.kind == "thrown" and missile.magazine == 1:
        lying = {**stance.lying, weapon.id: target.square}
        shooter.stance = replace(stance, in_hand="", lying=lying)
    else:
        left = loaded(shooter.being, weapon) - (
            BURST_BULLETS if shooter.plan.fire == "burst" else 1
        )
        shooter.being = with_loaded(shooter.being, weapon, max(0, left))
    kinds = (each.kind for each in shooter.kit.special if each.id == stance.special.get(weapon.id))
    called = shooter.plan.called if shooter.plan.act == "shoot" else ""
    made_of = weapon.made_of if missile.kind == "thrown" else ()
    bullet, special = weapon.fires_a_bullet, next(kinds, "")
    return Blow(shooter, True, called, "", bullet, special, made_of, bodily=False)


def _finish_off(battle: Battle, blow: Blow, target: Fighter, weapon: Weapon) -> None:
    battle.tell(blow.attacker, f"stands over {target.name}, and cannot miss.")
    mark_attack(battle.referee, blow.attacker, target, "point_blank", weapon)
    if target.being.traits.nature == "unknown":
        land(battle, blow, target, Cell("C"))
    else:
        target.being = harm.face_death(battle.referee, target.being)
        holds.settle(battle)


def _who_is_hit(battle: Battle, blow: Blow, target: Fighter, cell: Cell) -> Fighter:
    """Pick whom a shot into a melee hits. Short of a C, all in it are equally likely."""
    tangle = [target, *aiming.in_melee_with(battle, blow.attacker, target)]
    if cell.degree == "C" or len(tangle) == 1:
        return target
    battle.referee.mark("working")  # the check does not settle who is hit
    lots = ", ".join(f"{number} {each.name}" for number, each in enumerate(tangle, 1))
    hit = tangle[battle.referee.draw_lots(len(tangle), f"Into the melee ({lots})")]
    battle.referee.mark("working")
    hit.attacked = True
    battle.referee.note(f"It hits {hit.name}.", "plain" if hit.hostile else "bad")
    return hit


def _luck_spent(battle: Battle, victim: Fighter, shot: Attempt) -> int:
    being, fight = victim.being, battle.fight
    luck = being.abilities.luck
    if not isinstance(being, Envoy) or not luck or fight.auto or fight.saving_luck:
        return 0
    if shot.score < 1 or not being.standing:
        return 0
    question = f"{shot.what}, with a score of {shot.score}. Spend {victim.name}'s Luck ({luck})?"
    options = tuple(each for each in _LUCK if not each.id.isdigit() or int(each.id) <= luck)
    answer = battle.referee.ask(lambda: OptionPrompt(question, options, lambda: "0"))
    battle.fight = replace(fight, auto=answer == AUTO.id, saving_luck=answer == "never")
    points = int(answer) if answer.isdigit() else 0
    victim.being = replace(being, abilities=replace(being.abilities, luck=luck - points))
    return points
