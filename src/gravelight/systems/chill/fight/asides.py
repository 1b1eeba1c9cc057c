"""Parley and a photograph: orders that take an envoy's round, and are settled as it begins."""

from collections.abc import Iterator

from gravelight.core.frozen import replace
from gravelight.core.odds import percent
from gravelight.core.prompts import Option
from gravelight.systems.chill.rules.beings import Envoy, skilled
from gravelight.systems.chill.rules.checks import Attempt, general, odds_of_passing
from gravelight.systems.chill.rules.fight import holds
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.movement import declare
from gravelight.systems.chill.rules.fight.state import IDLE, Order
from gravelight.systems.chill.rules.people.direct import PERSUADE, Appeal
from gravelight.systems.chill.rules.people.state import Acquaintance

PARLEY, PHOTOGRAPH = "parley", "photograph"
PHOTOGRAPHED = "photographed"  # a fact about a kind of creature


def options(battle: Battle, fighter: Fighter) -> Iterator[tuple[Option, Order]]:
    """Offer each, aimed at the nearest foe that it has not been tried on."""
    if not (fighter.in_room and isinstance(fighter.being, Envoy)):
        return
    foes = sorted(battle.enemies(fighter), key=fighter.feet_to)
    foe = next((each for each in foes if _heard(each) not in battle.fight.work), None)
    if foe and battle.allows(fighter, "speech"):
        label = f"Try to reason with {foe.name}"
        option = Option(PARLEY, label, key="v", is_extra=True, explain=lambda: _TERMS)
        yield option, replace(IDLE, deed=PARLEY, subject=foe.id)
    sitter = next((each for each in foes if not battle.knows(each, PHOTOGRAPHED)), None)
    if sitter and battle.allows(fighter, "camera") and (attempt := _exposure(fighter, sitter)):
        label, odds = f"Take a photograph of {sitter.name}", percent(odds_of_passing(attempt.score))
        option = Option(PHOTOGRAPH, label, key="o", is_extra=True, explain=lambda: odds)
        yield option, replace(IDLE, deed=PHOTOGRAPH, subject=sitter.id)


# No odds are given, since they would tell what the foe is.
_TERMS = "one try; it may hold its hand this round"


def _heard(foe: Fighter) -> str:
    return f"{PARLEY} {foe.id}"


def _exposure(fighter: Fighter, sitter: Fighter) -> Attempt | None:
    return skilled(fighter.being, "photography", f"photographs {sitter.name}")


def settle(battle: Battle, fighter: Fighter) -> None:
    """Carry out the fighter's order, if it is one of these."""
    order = fighter.plan
    foe = battle.fighters.get(order.subject) if order.act == IDLE.act else None
    if foe and foe.active and order.deed == PARLEY:
        _parley(battle, fighter, foe)
    elif foe and foe.in_room and order.deed == PHOTOGRAPH:
        _photograph(battle, fighter, foe)


def _parley(battle: Battle, fighter: Fighter, foe: Fighter) -> None:
    traits, envoy = foe.being.traits, fighter.being
    assert isinstance(envoy, Envoy)
    battle.fight = replace(battle.fight, work={**battle.fight.work, _heard(foe): 1})
    if traits.mindless or traits.nature == "animal":
        battle.tell(fighter, f"calls out, but words are nothing to {foe.name}.")
        return
    result = Appeal(PERSUADE, envoy, foe.being, Acquaintance()).roll(battle.referee)
    battle.referee.mark("working")
    if result not in PERSUADE.enough:
        battle.tell(fighter, f"calls out, but {foe.name} will not listen.")
    elif result == "C" and traits.nature == "human" and not foe.being.conditions:
        holds.release(battle, foe)
        battle.tell(foe, f"hears {fighter.name} out, and wants no more of it.")
        declare(battle, foe, IDLE)
        foe.stance = replace(foe.stance, square=None, gone=True, sated=False)
    else:
        battle.tell(foe, f"stops to listen to {fighter.name}, for a moment.")
        declare(battle, foe, IDLE)


def _photograph(battle: Battle, fighter: Fighter, sitter: Fighter) -> None:
    attempt, traits = _exposure(fighter, sitter), sitter.being.traits
    comes_out = attempt is not None and general(battle.referee, attempt)
    battle.referee.mark("working")
    if not comes_out:
        battle.tell(fighter, "works the shutter, and spoils the picture.")
        return
    battle.notice(sitter, PHOTOGRAPHED)
    if traits.casts_no_image or traits.visibility == "invisible":
        battle.notice(sitter, "casts_no_image")
        battle.tell(fighter, f"gets a sharp picture, and {sitter.name} will not be in it.")
    else:
        battle.tell(fighter, f"gets a picture of {sitter.name}, to study later.")
