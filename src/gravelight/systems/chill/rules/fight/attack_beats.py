"""Marks an attack for the story view, with the words of its weapon and of whoever makes it."""

from gravelight.core.beats import Beat
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.weapons import Weapon, with_article


def mark_attack(
    referee: Referee, attacker: Fighter, defender: Fighter, how: str, weapon: Weapon | None
) -> None:
    if referee.player:
        return
    mere_touch = weapon is None and attacker.being.traits.worst_wound == "none"
    if how == "hit" and (mere_touch or defender.being.traits.incorporeal):
        how = "harmless"
    *own, nature = beats.ids_of(attacker.being)
    own = [] if attacker.stance.masked else own  # its words would give it away
    if weapon:
        ids = (weapon.id.removeprefix("item:"), weapon.type, *own, _sort_of(attacker, weapon))
    else:
        ids = (*own, attacker.plan.style or nature, nature)
    what = with_article(weapon.name) if weapon else ""
    referee.mark_as(
        Beat("attack", attacker.name, how, defender.name, what, ids=ids, is_a_foes=attacker.hostile)
    )


def _sort_of(attacker: Fighter, weapon: Weapon) -> str:
    if weapon.missile and weapon.id == attacker.plan.missile:
        return "scattergun" if weapon.missile.spread else weapon.missile.kind
    return "blade" if "blade" in weapon.made_of else "hand-weapon"
