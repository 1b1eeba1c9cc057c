"""What keeps a creature off: the Sphere of Protection, a cross, a fire."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.afflicting import afflict, relieve
from gravelight.systems.chill.rules.checks import general
from gravelight.systems.chill.rules.fight import holds, movement, routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE, Order
from gravelight.systems.chill.rules.weapons import with_article

_SHUN = Order("move", move="shun")
_FIRESIDE_FEET = 10
_BOLD_ODDS = 4  # to one


def raise_sphere(battle: Battle, protector: Fighter) -> None:
    battle.fight = replace(battle.fight, sphere=protector.id)
    battle.referee.note(f"The air hardens for fifteen feet around {protector.name}.", "good")
    for foe in battle.enemies(protector):
        if foe.being.traits.shuns_sphere:
            battle.notice(foe, "shuns_sphere")
            battle.tell(foe, "cannot abide it, and is driven off.")
            foe.stance = replace(foe.stance, square=None, gone=True, sated=False)
        elif battle.in_sphere(foe) and foe.being.traits.nature == "unknown":
            battle.release(foe, destroyed=False)
            holds.release(battle, foe)
            movement.declare(battle, foe, _SHUN)
            foe.cornered = routing.way_out_of_the_sphere(battle, foe) is None
            if foe.cornered:
                battle.tell(foe, "has no way out of it, and shrinks back defenceless.")
                movement.declare(battle, foe, Order("move", move="fall back"))
    settle_sphere(battle)


def drop_sphere(battle: Battle) -> None:
    if battle.fight.sphere:
        battle.fight = replace(battle.fight, sphere="")
        settle_sphere(battle)


def settle_sphere(battle: Battle) -> None:
    for fighter in battle:
        inside = battle.in_sphere(fighter)
        fighter.cornered &= inside
        if inside and not fighter.hostile:
            fighter.being = afflict(fighter.being, "warded")
        else:
            fighter.being = relieve(fighter.being, "warded")


def is_kept_off(battle: Battle, attacker: Fighter, defender: Fighter) -> bool:
    """Whether something stops the blow being tried. If so, tell the player what."""
    if defender.being.under("warded") and attacker.hostile:
        battle.tell(attacker, "comes up against the Sphere.")
    elif attacker.being.under("warded") and not battle.in_sphere(defender):
        battle.tell(attacker, "would have to leave the Sphere to strike.")
    elif defender in attacker.balked_by:
        battle.tell(attacker, f"circles {defender.name}, and will not come closer.", "aside")
    else:
        return _is_daunted(battle, attacker, defender)
    return True


def _is_daunted(battle: Battle, beast: Fighter, prey: Fighter) -> bool:
    fears = beast.being.traits.fears
    if not fears or beast.nerved:
        return False
    near = [f for f in battle.enemies(beast) if f.feet_to(prey) <= _FIRESIDE_FEET]
    lit = any(f.holding(fears) for f in near) or any(each in battle.fight.setting for each in fears)
    pack = sum(f.active and f.being.traits.fears == fears for f in battle.on(beast.side))
    if not lit or pack >= _BOLD_ODDS * max(1, len(near)):
        return False
    battle.notice(beast, "fears")
    attempt = beast.being.attempt("willpower", "nerves itself", hostile=beast.hostile)
    beast.nerved = beats.avoids(
        battle.referee, beast.being, attempt, "daunted", "comes on", "hangs back"
    )
    return not beast.nerved


def hold_up(battle: Battle, bearer: Fighter) -> None:
    """Hold a ward up to the foes. It works from the round's start, whoever has the initiative."""
    article = next((each for each in bearer.articles if each.id == bearer.plan.deed), None)
    if article is None:
        return
    battle.tell(bearer, f"holds up {with_article(article.name)}.")
    for foe in battle.enemies(bearer):
        repels = any(kind in article.counts_as for kind in foe.being.traits.turned_by)
        if repels and not foe.stance.turned and battle.sees(foe, bearer.square):
            battle.notice(foe, "turned_by")
            attempt = foe.being.attempt("willpower", "faces it", hostile=foe.hostile)
            foe.balked_by.append(bearer)
            faces_it = general(battle.referee, attempt, "looks for a way round", "turns away")
            beats.trial(battle.referee, foe.being, "balked" if faces_it else "turned", "a ward")
            if not faces_it:
                foe.stance = replace(foe.stance, turned=True)
                movement.declare(battle, foe, FLEE)
