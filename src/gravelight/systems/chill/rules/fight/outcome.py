"""When a fight is over, and what it leaves behind."""

from typing import Literal

from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.fight import deeds
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.weapons import loaded, reloaded

Outcome = Literal["won", "fled", "lost"]
LONGEST_FIGHT = 100  # rounds; then the party breaks off, so that no stalemate lasts for ever


def outcome(battle: Battle, *, more_to_come: bool) -> Outcome | None:
    envoys = battle.envoys
    if not any(envoy.being.standing for envoy in envoys):
        return "lost"
    if not more_to_come and not any(foe.active or foe.will_rise for foe in battle.on("foes")):
        return "won"
    may_return = any(e.being.standing and not e.in_room and not e.stance.gone for e in envoys)
    worth_returning = may_return and any(envoy.helpless for envoy in envoys)
    if not any(envoy.active for envoy in envoys) and not worth_returning:
        return "fled"
    return "fled" if battle.fight.round > LONGEST_FIGHT else None


def abandon_the_fallen(battle: Battle) -> None:
    """Whoever is left helpless with a foe has only their Luck."""
    if any(foe.active for foe in battle.on("foes")) and not any(e.active for e in battle.envoys):
        for envoy in battle.envoys:
            if envoy.helpless and envoy.being.body.state != "coma":
                harm.tell_of(battle.referee, envoy.being, "has been left behind.")
                envoy.being = harm.face_death(battle.referee, envoy.being)


def gather_and_reload(battle: Battle) -> None:
    for envoy in battle.envoys:
        for weapon in envoy.kit.weapons:
            if weapon.id in envoy.stance.special:
                deeds.unload(envoy, weapon)
            if weapon.missile and loaded(envoy.being, weapon) < weapon.missile.magazine:
                envoy.being = reloaded(envoy.being, weapon)
