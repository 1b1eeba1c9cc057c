"""When a fight is over, and what it leaves behind."""

from typing import Literal

from gravelight.systems.chill.rules import beats, curses, harm
from gravelight.systems.chill.rules.fight import acts, creature_effects, rites, wards
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.weapons import loaded, reloaded

Outcome = Literal["won", "fled", "lost", "withdrew"]
Fate = Literal["destroyed", "driven off"]
LONGEST_FIGHT = 100  # rounds; then the party breaks off, so that no stalemate lasts for ever


def outcome(battle: Battle, *, more_to_come: bool) -> Outcome | None:
    envoys = battle.envoys
    if not any(envoy.being.standing for envoy in envoys):
        return "lost"
    foes = battle.on("foes")
    if not (more_to_come or any(foe.unbeaten for foe in foes)):
        unfinished = rites.could_finish(battle) or any(
            creature_effects.could_perish(battle, f) for f in foes
        )
        if not unfinished or battle.fight.round > LONGEST_FIGHT:
            return "withdrew" if any(map(left_unbeaten, foes)) else "won"
    elif not any(each.being.conscious or each.being.has("fainted") for each in envoys):
        return "lost"
    may_return = any(e.being.standing and not e.in_room and not e.stance.gone for e in envoys)
    worth_returning = may_return and any(envoy.helpless for envoy in envoys)
    here = any(e.active or (e.in_room and e.being.has("fainted")) for e in envoys)
    if not (here or worth_returning):
        return "fled"
    return "fled" if battle.fight.round > LONGEST_FIGHT else None


def left_unbeaten(foe: Fighter) -> bool:
    """Whether the foe left when it chose to, or never came."""
    went = foe.stance.away or (foe.sated and foe.stance.gone and not foe.stance.servant_of)
    return went and foe.being.alive


def fate_of(foe: Fighter, decreed: Fate | None) -> Fate | None:
    """Return what became of a foe. `decreed` is what an ending goal does to those left."""
    being, stance = foe.being, foe.stance
    if stance.part_of or (stance.servant_of and being.alive):
        return None
    if not being.alive or not (being.standing or foe.will_rise or being.traits.vanishes):
        return "destroyed"
    if left_unbeaten(foe):
        return None
    if stance.gone:
        return "driven off"
    held_down = foe.helpless and not foe.will_rise and not being.has("shamming")
    return decreed or ("driven off" if held_down else None)


def abandon_the_fallen(battle: Battle, *, by_friends: bool) -> None:
    """Leave the fallen to the foes: to be drained by a blood drinker, or else to their Luck."""
    foes = [foe for foe in battle.on("foes") if foe.active and foe.being.shape.traits.strikes]
    if not foes or any(envoy.active for envoy in battle.envoys):
        return
    fallen = [e for e in battle.envoys if e.helpless and e.being.body.state != "coma"]
    drinkers = [foe for foe in foes if foe.being.traits.drinks_blood]
    for drinker, envoy in zip(drinkers, fallen, strict=False):
        battle.notice(drinker, "drinks_blood")
        envoy.being = curses.drink_blood(battle.referee, envoy.being, drinker.being, battle.now)
    for envoy in fallen if by_friends and not drinkers else ():
        harm.tell_of(battle.referee, envoy.being, "has been left behind.")
        beats.trial(battle.referee, envoy.being, "abandoned")
        envoy.being = harm.face_death(battle.referee, envoy.being)


def leave_to_perish(battle: Battle) -> None:
    """Destroy each helpless foe that lies in what it cannot bear, without playing it out."""
    for foe in battle.on("foes"):
        if foe.helpless and creature_effects.is_perishing(battle, foe):
            foe.being = harm.die(battle.referee, foe.being)


def gather_and_reload(battle: Battle) -> None:
    wards.drop_sphere(battle)
    for envoy in battle.envoys:
        for weapon in envoy.kit.weapons:
            if weapon.id in envoy.stance.special:
                acts.unload(envoy, weapon)
            if weapon.missile and loaded(envoy.being, weapon) < weapon.missile.magazine:
                envoy.being = reloaded(envoy.being, weapon)
