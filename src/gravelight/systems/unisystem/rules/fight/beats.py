"""What an attack means to the story, and under which ids its words are looked for."""

from gravelight.systems.unisystem.rules.damage import Blow
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.unisystem.rules.gear import Weapon


def mark_hit(battle: Battle, fighter: Fighter, order: Order, target: Fighter, blow: Blow) -> None:
    if blow.points(target):
        mark_attack(battle, fighter, order, target, "hit")
    else:
        stopped_by = "immune" if blow.is_useless_on(target) else "armoured"
        mark_attack(battle, fighter, order, target, "harmless", stopped_by)


def mark_attack(
    battle: Battle, fighter: Fighter, order: Order, target: Fighter, how: str, stopped_by: str = ""
) -> None:
    """Mark the last event as this attack. A special manoeuvre's words come before all others."""
    move, weapon, aim = order.move, order.weapon, order.aim
    assert move
    is_special = move.effect or move.bullets or move.uses in ("thrown", "prop")
    special = (aim.id if aim else "", move.id if is_special else "")
    ids = (*special, *fighter.word_ids, *_weapon_ids(weapon), move.id, _sort_of(weapon), stopped_by)
    what = f"the {weapon.name}" if weapon and weapon.name else ""
    battle.mark(
        "attack",
        fighter.name,
        how,
        whom=target.name,
        what=what,
        ids=tuple(filter(None, ids)),
        is_a_foes=not fighter.is_hero,
        why=fighter.take_why(),
    )


def _weapon_ids(weapon: Weapon | None) -> tuple[str, ...]:
    """List a weapon's ids: a creature's attack goes by its name too, and an item by its own id."""
    if weapon is None:
        return ()
    name = "-".join(weapon.name.lower().split()) if weapon.listed else ""
    return name, "" if weapon.natural else weapon.id.removeprefix("item-")


def _sort_of(weapon: Weapon | None) -> str:
    if weapon is None or not weapon.name:
        return ""
    if weapon.natural:
        return f"own-{weapon.kind}"
    return "any-bow" if weapon.ranges and weapon.kind == "slash" else f"any-{weapon.kind}"
