"""The Art's step of a round: an envoy's discipline, or a creature's."""

from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.afflicting import relieve
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.evil import using
from gravelight.systems.chill.rules.evil.use import Use
from gravelight.systems.chill.rules.fight import acts, holds, movement, wards
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Order


def subject_of(battle: Battle, order: Order) -> str:
    """Return whom the Art's daily limit counts this order against."""
    if vision := battle.visions.get(order.subject):
        return vision.subject
    return battle.fighters[order.target].id if order.target else ""


def use_art(battle: Battle, fighter: Fighter) -> None:
    user, order, target = fighter.being, fighter.plan, battle.fighters.get(fighter.plan.target)
    assert isinstance(user, Envoy)
    if fighter.disrupted or fighter.stance.held:
        battle.tell(fighter, "cannot concentrate.")
        return
    if order.deed in (*art.RESTORATIONS, art.FEAT) and target and not fighter.beside(target):
        battle.tell(fighter, f"cannot reach {target.name}.")
        return
    party, subject = [e.being for e in battle.envoys], subject_of(battle, order)
    if not art.may_try(user, party, order.deed, subject, battle.now):
        return  # another restorer got there first
    fighter.being, worked = art.practise(
        battle.referee, user, order.deed, subject, order.spent, battle.now
    )
    if target and order.deed in art.RESTORATIONS:
        target.stopped = True
    if worked:
        _take_effect(battle, fighter, user, target)


def _take_effect(battle: Battle, fighter: Fighter, user: Envoy, target: Fighter | None) -> None:
    referee, order, now = battle.referee, fighter.plan, battle.now
    in_sight = [f for f in battle.on(fighter.side) if f.in_room and battle.sees(fighter, f.square)]
    if vision := battle.visions.get(order.subject):
        referee.tell(*vision.paragraphs())
        battle.unseen = replace(battle.unseen, visions=(*battle.unseen.visions, vision.id))
    elif order.deed == art.SPHERE:
        wards.raise_sphere(battle, fighter)
    elif order.deed == art.SHIELD:
        for each in in_sight:
            each.being = art.shield(referee, each.being, now, touched=fighter.beside(each))
    elif order.deed == art.PERCEPTION:
        for each in (friend for friend in in_sight if friend is not fighter):
            each.being = art.raise_perception(each.being, now)
    elif target is None:  # a Feat of Strength, on a goal
        acts.achieve(battle, fighter, battle.goals[order.subject])
    elif order.deed in art.RESTORATIONS:
        target.being = art.restore(referee, target.being, user, order.deed, now)
    elif order.deed == art.EMPATHY:
        referee.note(art.feelings_of(target.being))
        battle.notice(target, "mindless" if target.being.traits.mindless else "feels")
        target.stance = replace(target.stance, sensed=True)
    elif order.deed == art.SENDING:
        battle.tell(target, f"hears {fighter.name} as if at one ear, and turns back.")
        target.stance = replace(target.stance, gone=False)
    else:
        holds.release(battle, target)
        battle.tell(fighter, f"picks {target.name} up bodily, and throws it aside.")
        movement.knock_back(battle, target, fighter.square)


def use_evil_way(battle: Battle, fighter: Fighter) -> None:
    """Use the declared disciplines. Harm earlier in the round spoils them, at full cost."""
    for way in fighter.plan.ways:
        use = Use(battle, fighter, way)
        if not (fighter.can_act and fighter.in_room) or battle.in_sphere(fighter):
            return
        if not fighter.hurt or use.is_automatic:
            using.resolve(use)
        elif using.pay(use) and way == fighter.plan.ways[-1]:
            battle.tell(fighter, "is shaken out of whatever it was gathering itself to do.")


def reappear(battle: Battle, fighter: Fighter) -> None:
    between = fighter.being.has("between")
    assert between
    prey = battle.fighters[between.helper]
    near = battle.arena.around(prey.square) if prey.in_room else list(battle.arena.ground)
    outside = [square for square in near if square not in battle.sphere_squares] or near
    fighter.being, fighter.stopped = relieve(fighter.being, "between"), True
    fighter.stance = replace(fighter.stance, square=movement.free_square(battle, outside or near))
    battle.tell(fighter, f"is standing at the shoulder of {prey.name}.")


def shift(battle: Battle, fighter: Fighter) -> None:
    """Drop a natural shape-changer's disguise, at no cost."""
    fighter.being = relieve(fighter.being, "changed")
    battle.notice(fighter, "shifts")
    battle.tell(fighter, "splits its skin like a glove.")
    fighter.stance = replace(fighter.stance, masked=True)
    fighter.touched = True


def master_of(battle: Battle, fighter: Fighter) -> Fighter | None:
    """Return the creature, here and awake, whose Influence the fighter is under."""
    hold = fighter.being.under("influenced")
    foes = battle.enemies(fighter) if hold else ()
    return next((foe for foe in foes if hold and entry_of(foe.being) == hold.by), None)
