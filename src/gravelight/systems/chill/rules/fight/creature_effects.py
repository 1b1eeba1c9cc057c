"""What becomes of a creature that falls, mends, or is caught in what it cannot bear."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats, harm, sky
from gravelight.systems.chill.rules.afflicting import afflict, relieve
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.encounters import LAIR
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.movement import free_square
from gravelight.systems.chill.rules.fight.state import Stance

_ROUNDS_TO_PERISH = sky.MINUTE // harm.ROUND
_LIMBS = ("arm", "other arm")
_BY_DAY = {"sunlight"}


def after_falling(battle: Battle, fighter: Fighter) -> None:
    """Settle what follows a creature's fall: its disciplines end, and it may vanish."""
    being = fighter.being
    if being.standing or not isinstance(being, Creature):
        return
    if being.traits.disciplines:
        battle.release(fighter, destroyed=not being.alive)
    if not being.alive:
        for limb in (each for each in battle if each.stance.part_of == fighter.id):
            if limb.being.alive:
                limb.being = harm.die(battle.referee, limb.being)
    elif fighter.in_room and _vanishes(battle, being):
        told = being.traits.says.get("vanishes")
        battle.referee.note(told or f"{being.subject} is gone, as if it had never been there.")
        beats.fall(battle.referee, being, "vanishes")
        battle.notice(fighter, "vanishes")
        fighter.being = replace(relieve(being, "burning"), body=Body(being.body.full, 0))
        fighter.stance = replace(fighter.stance, square=None, gone=True)


def _vanishes(battle: Battle, creature: Creature) -> bool:
    if creature.traits.vanishes == "when slain":
        return "critical" in creature.body.wounds
    at_home = LAIR in battle.fight.setting
    return creature.traits.vanishes == "when felled" and not (at_home or creature.has("pinned"))


def regenerate(battle: Battle, fighter: Fighter) -> None:
    being, dice = fighter.being, fighter.being.traits.regenerates
    if dice is None or not fighter.in_room or being.body.stamina == being.body.full:
        return
    points = battle.referee.roll(dice, f"{being.subject} regains Stamina")
    beats.mark(battle.referee, "aside", being, "mends")
    stamina = min(being.body.full, being.body.stamina + max(0, points))
    lost = min(being.body.lost_to_wounds, being.body.full - stamina)
    body = replace(being.body, stamina=stamina, lost_to_wounds=lost)
    battle.notice(fighter, "regenerates")
    if stamina and body.state == "unconscious":
        body = replace(body, state="awake", out_for=0)
        get_up(battle, fighter)
    fighter.being = replace(being, body=body)


def get_up(battle: Battle, fighter: Fighter) -> None:
    being, fight = fighter.being, battle.fight
    battle.referee.note(being.traits.says.get("rises") or f"{being.subject} rises.", "bad")
    beats.rise(battle.referee, being, being.traits.says.get("rises"))
    if isinstance(being, Creature):
        battle.fight = replace(fight, risen=tuple(dict.fromkeys((*fight.risen, being.kind))))


def _banes(battle: Battle, fighter: Fighter) -> set[str]:
    return set(fighter.being.traits.perishes_in) - (_BY_DAY if sky.is_night(battle.now) else set())


def is_perishing(battle: Battle, fighter: Fighter) -> bool:
    return not _banes(battle, fighter).isdisjoint(battle.fight.setting)


def could_perish(battle: Battle, fighter: Fighter) -> bool:
    """Whether it is in what will destroy it, or an envoy could yet let that in."""
    if not (fighter.being.traits.perishes_in and fighter.in_room):
        return False
    up = {each.id for each in battle.envoys if each.active}
    to_be_had = (goal.brings for goal in battle.goals.values() if up.intersection(goal.open_to))
    return not _banes(battle, fighter).isdisjoint((*battle.fight.setting, *to_be_had))


def perish(battle: Battle, fighter: Fighter) -> None:
    if not (fighter.in_room and is_perishing(battle, fighter)):
        return
    so_far = fighter.being.has("perishing")
    rounds = so_far.count + 1 if so_far else 1
    if not so_far:
        battle.tell(fighter, "has begun to smoke.")
        battle.notice(fighter, "perishes_in")
    fighter.being = afflict(fighter.being, "perishing", count=rounds)
    if rounds >= _ROUNDS_TO_PERISH:
        fighter.being = harm.die(battle.referee, fighter.being)


def sever(battle: Battle, fighter: Fighter, stamina: int) -> None:
    """Cut off a limb, which fights on with `stamina`: what the whole had before the blow."""
    whole = fighter.being
    cut = sum(each.stance.part_of == fighter.id for each in battle)
    if not isinstance(whole, Creature) or not stamina or cut >= len(_LIMBS):
        return
    limb = replace(
        whole,
        id=f"{whole.id}-arm-{cut + 1}",
        name=f"Severed {_LIMBS[cut]}",
        short_name=f"{whole.short_name}'s {_LIMBS[cut]}",
        body=Body(stamina, stamina),
        weapons=(),
        traits=replace(whole.traits, size="small", weak_spot=None, comes_apart=False, says={}),
    )
    battle.add(limb, Stance(fighter.side, free_square(battle, [fighter.square]), part_of=whole.id))
    battle.tell(fighter, "loses an arm, which gathers its fingers under it and comes on.")
    battle.notice(fighter, "comes_apart")
