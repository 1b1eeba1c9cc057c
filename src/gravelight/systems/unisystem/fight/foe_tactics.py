"""What a foe means to do. It takes no dice, as foes never roll."""

from gravelight.systems.unisystem.catalog import MANOEUVRES
from gravelight.systems.unisystem.rules.beings import Attack, Foe
from gravelight.systems.unisystem.rules.fight import attacks
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order

_FISTS = Attack(MANOEUVRES["punch"])


def order_for(battle: Battle, fighter: Fighter) -> Order:
    foe, stance = fighter.being, fighter.stance
    assert isinstance(foe, Foe)
    target = _target(battle, fighter)
    fighter.shift(target=target.id)
    wants_out = foe.body.life <= foe.flees_at
    if stance.hold and (wants_out or stance.hold == "arms" or stance.airless is not None):
        return Order("break free")
    if wants_out:
        return Order("flee")

    def orders(*ways: Attack) -> list[Order]:
        made = (_order(each, target) for each in ways)
        return [each for each in made if attacks.is_possible(battle, fighter, each)]

    usable = orders(*foe.attacks)
    near = [
        e
        for e in usable
        if e.move and fighter.gap(target) <= attacks.reach(fighter, e.move, e.weapon)
    ]
    in_a_grip = [each for each in near if each.move and each.move.needs_hold]
    from_afar = [
        each for each in near if each.move and each.move.is_missile and fighter.gap(target)
    ]
    if choices := in_a_grip or from_afar or near:
        return choices[(battle.fight.turn - 1) % len(choices)]
    if empty := [each for each in fighter.weapons if each.id in stance.unloaded]:
        return Order("reload", weapon=empty[0])
    if fighter.gap(target) and stance.hold:
        return Order("break free")
    return usable[0] if usable else _order(_FISTS, target)


def _order(attack: Attack, target: Fighter) -> Order:
    plain = Order("attack", target.id, attack.move, attack.weapon)
    aim = attack.aim if attack.aim and attacks.can_aim(attack.aim, plain, target) else None
    return Order("attack", target.id, attack.move, attack.weapon, aim)


def _target(battle: Battle, fighter: Fighter) -> Fighter:
    """Pick whoever it is grappling with; else the nearest, keeping to one, and spreading out."""
    others = [each.stance.target for each in battle.friends(fighter)]
    grips = (fighter.stance.held_by, (battle.captive(fighter) or fighter).id)

    def rank(hero: Fighter) -> tuple[bool, int, bool, int]:
        new = hero.id != fighter.stance.target
        return hero.id not in grips, fighter.gap(hero) // 10, new, others.count(hero.id)

    return min(battle.enemies(fighter), key=rank)
