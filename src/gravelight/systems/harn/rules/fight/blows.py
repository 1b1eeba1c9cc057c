"""What a blow does beyond the wound: fumbles, stumbles, knockback and broken weapons."""

from fractions import Fraction

from gravelight.core.beats import DISARMED, PRONE, Beat
from gravelight.core.dice import D10, Formula
from gravelight.core.frozen import replace
from gravelight.core.odds import chance
from gravelight.systems.harn.rules import injury
from gravelight.systems.harn.rules.anatomy import GRIEVOUS, LOCATIONS
from gravelight.systems.harn.rules.body import Wound
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.hexes import DIRECTIONS, Hex, beyond, distance, neighbours
from gravelight.systems.harn.rules.fight.state import Dropped
from gravelight.systems.harn.rules.gear import Weapon
from gravelight.systems.harn.rules.injury import Blow, exceeds
from gravelight.systems.harn.rules.mastery import working_roll


def land(battle: Battle, id: str, blow: Blow, source: Hex | None = None) -> None:
    being, wound = injury.strike(battle.referee, battle[id].being, blow)
    battle.put(being)
    if wound is None or not being.standing:
        return
    if battle[id].busy:
        battle.referee.note(f"{being.subject} must begin again.")
        battle.mark("aside", id, "interrupted")
    battle.change(id, shaken=battle[id].shaken or wound.level > 1, busy=None, busy_for=0)
    _falter(battle, id, wound)
    if source and wound.aspect == "blunt" and wound.points > being.attributes["strength"]:
        _knock_back(battle, id, source)


def _falter(battle: Battle, id: str, wound: Wound) -> None:
    """Roll a hurt limb's fumble or stumble. House rule: levels 2 and 3 roll; worse ones fail."""
    limb, index = LOCATIONS[wound.location].limb, battle[id].being.body.index
    certain = wound.level >= GRIEVOUS
    if wound.level > 1 and limb == "leg":
        stumble(battle, id, index, certain=certain, why=("hurt_leg",))
    elif wound.level > 1 and limb == "arm" and (held := _held_in(battle, id, wound.side)):
        fumble(battle, id, held, index, certain=certain, why=("hurt_arm",))


def _held_in(battle: Battle, id: str, side: str) -> Weapon | None:
    """Return what that arm holds. A shield is on the left, even if it was last struck with."""
    weapon = battle.weapon(id, battle[id].in_hand)
    if weapon.two_handed or side == "right":
        return None if weapon.is_shield else weapon
    return next((e for e in battle[id].being.weapons if e.is_shield and not e.broken), None)


def fumble(
    battle: Battle,
    id: str,
    weapon: Weapon,
    index: int = 0,
    certain: bool = False,
    why: tuple[str, ...] = (),
) -> None:
    being = battle[id].being
    if weapon.natural or weapon not in being.weapons or weapon.broken:
        return
    plus = index - (2 if weapon.two_handed else 0) - (5 if weapon.is_tied_on else 0)
    dexterity = being.attributes["dexterity"]
    if certain or exceeds(battle.referee, being, "fumble", 3, plus, "Dexterity", dexterity):
        way = working_roll(battle.referee, D10, "Where it falls") - 1
        drop(battle, id, weapon, beyond(battle[id].at, way % 6, way < len(DIRECTIONS)))
        battle.referee.note(f"{being.subject} drops the {weapon.name}.", being.harm_tone)
        battle.referee.mark_as(
            Beat("state", being.short_name, "begins", what=weapon.name, ids=(DISARMED,), why=why)
        )


def drop(battle: Battle, id: str, weapon: Weapon, at: Hex) -> None:
    being = battle[id].being
    battle.put(replace(being, weapons=tuple(e for e in being.weapons if e.id != weapon.id)))
    battle.fight = replace(battle.fight, dropped=(*battle.fight.dropped, Dropped(id, weapon, at)))


def stumble(
    battle: Battle, id: str, index: int = 0, certain: bool = False, why: tuple[str, ...] = ()
) -> None:
    being = battle[id].being
    if battle[id].prone or battle[id].mounted:
        return
    agility = being.attributes["agility"]
    if certain or exceeds(battle.referee, being, "stumble", 3, index, "Agility", agility):
        battle.referee.note(f"{being.subject} falls prone.", being.harm_tone)
        battle.referee.mark_as(
            Beat("state", being.short_name, "begins", what="prone", ids=(PRONE,), why=why)
        )
        battle.change(id, prone=True)


def _knock_back(battle: Battle, id: str, source: Hex) -> None:
    at = battle[id].at
    behind = [each for each in neighbours(at) if distance(each, source) > distance(at, source)]
    if free := [each for each in behind if each not in battle.occupied()]:
        battle.referee.note(f"{battle[id].subject} is knocked back a hex.")
        battle.mark("move", id, "reels")
        battle.let_go(id)
        battle.change(id, at=free[0])


def _dice_of_strain(blocker: Weapon, against: Weapon) -> int:
    """Return how many dice test a blocking weapon. Teeth and fists break nothing."""
    return 0 if not blocker.quality or against.natural else 4 if against.magic else 3


def odds_of_breaking(blocker: Weapon, against: Weapon) -> Fraction:
    dice = _dice_of_strain(blocker, against)
    return chance(lambda *faces: sum(faces) > blocker.quality, *[6] * dice)


def strain(battle: Battle, id: str, blocker: Weapon, against: Weapon) -> None:
    """Roll to see whether a weapon that has blocked breaks."""
    if not (dice := _dice_of_strain(blocker, against)):
        return
    being = battle[id].being
    purpose = f"{being.subject}'s {blocker.name}, breakage against quality {blocker.quality}"
    if working_roll(battle.referee, Formula(dice, 6), purpose, "breakage") > blocker.quality:
        battle.referee.note(f"The {blocker.name} breaks.", being.harm_tone)
        battle.mark("state", id, "breaks", what=blocker.name)
        weapons = (replace(e, broken=True) if e.id == blocker.id else e for e in being.weapons)
        battle.put(replace(being, weapons=tuple(weapons)))
