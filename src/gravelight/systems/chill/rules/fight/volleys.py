"""Which shots an order comes to."""

from gravelight.systems.chill.rules.beings import ranks_in
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.weapons import Weapon, loaded


def volley(fighter: Fighter) -> list[Weapon]:
    """List the weapon of each shot that it may make this round, were its ammunition to last."""
    order = fighter.plan
    weapon = fighter.weapon(order.missile)
    if weapon is None or weapon.missile is None:
        return []
    if weapon.missile.kind == "bow" and order.move:  # an archer cannot move and shoot
        return []
    if order.fire == "both guns":
        return [weapon, *[gun for gun in handguns(fighter) if gun is not weapon][:1]]
    if order.act == "strike" or order.fire in ("aimed", "burst"):
        return [weapon]
    return [weapon] * rate_of_fire(fighter, weapon)


def rate_of_fire(fighter: Fighter, weapon: Weapon) -> int:
    """Return the shots a round: one, and one more for each rank, up to the weapon's rate."""
    assert weapon.missile
    return min(weapon.missile.rate, 1 + ranks_in(fighter.being, weapon.missile.skill))


def handguns(fighter: Fighter) -> list[Weapon]:
    return [w for w in ready_missiles(fighter) if w.missile and w.missile.one_handed]


def ready_missiles(fighter: Fighter) -> list[Weapon]:
    being = fighter.being
    return [
        weapon
        for weapon in fighter.weapons
        if weapon.missile
        and loaded(being, weapon)
        and ranks_in(being, weapon.missile.skill) >= weapon.missile.least_ranks
    ]


def in_range(fighter: Fighter, feet: int) -> bool:
    weapon = fighter.weapon(fighter.plan.missile)
    return bool(weapon and weapon.missile and weapon.missile.range_modifier(feet))
