"""What can be done with a hold, and about one."""

from collections.abc import Mapping
from fractions import Fraction

from gravelight.systems.harn.rules import injury
from gravelight.systems.harn.rules.anatomy import LOCATIONS
from gravelight.systems.harn.rules.fight import blows
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.state import Hold
from gravelight.systems.harn.rules.gear import Weapon
from gravelight.systems.harn.rules.injury import Attack, Blow
from gravelight.systems.harn.rules.mastery import GRADES, Attempt, beats, odds

Contest = tuple[Attempt, Attempt]
_SQUEEZES: Mapping[str, int] = {"MS": 1, "CS": 3}
_UNDER_THE_HANDS = {"head": "neck", "arm": "forearm", "weapon": "hand", "leg": "calf"}
_TIED = 20


def odds_of_winning(contest: Contest) -> Fraction:
    ours, theirs = (odds(each.eml) for each in contest)
    return sum((ours[a] * theirs[b] for a in GRADES for b in GRADES if beats(a, b)), Fraction())


def _gripping(battle: Battle, id: str, hands: int, doing: str) -> Attempt:
    return battle[id].being.trying("strength", 5 if hands == 2 else 3, doing, physical=True)


def weapon_to_take(battle: Battle, hold: Hold) -> Weapon | None:
    """Return the weapon that this hold could take away, if any."""
    weapon = battle.weapon(hold.on, battle[hold.on].in_hand)
    return weapon if hold.part in ("weapon", "arm") and not weapon.natural else None


def tugging(battle: Battle, id: str, hold: Hold, weapon: Weapon) -> Contest:
    keeping = _gripping(battle, hold.on, 1 + weapon.two_handed, "hangs on")
    pulling = _gripping(battle, id, hold.hands, f"pulls at the {weapon.name}")
    return pulling, keeping.plus(("tied on", _TIED if weapon.is_tied_on else 0))


def take(battle: Battle, id: str, hold: Hold, weapon: Weapon) -> None:
    won = beats(*map(battle.make, tugging(battle, id, hold, weapon)))
    if not won:
        battle.mark("aside", id, "tugs", whom=battle[hold.on].name, what=weapon.name)
    else:
        battle.referee.note(f"{battle[id].subject} wrenches the {weapon.name} away, and flings it.")
        battle.mark("state", id, "disarms", whom=battle[hold.on].name, what=weapon.name)
        at = battle[id].at
        blows.drop(battle, hold.on, weapon, (at[0] + (2 if battle[id].hostile else -2), at[1]))
        battle.change(id, hold=None)


def squeezing(battle: Battle, id: str, hold: Hold) -> Attempt:
    return _gripping(battle, id, hold.hands, "squeezes")


def squeeze(battle: Battle, id: str, hold: Hold) -> None:
    result = battle.make(squeezing(battle, id, hold))
    own = battle[id]
    by = Attack(own.name, battle[hold.on].name, hold.part, (injury.SQUEEZE,), own.hostile)
    by = by.because(*battle.extra(id), "perfect" if result == "CS" else "")
    if result == "CF":
        battle.referee.note("The hold is broken.")
        by.mark(battle.referee, "slips")
        battle.change(id, hold=None)
    elif result in _SQUEEZES:
        location = LOCATIONS[_UNDER_THE_HANDS.get(hold.part, "thorax")]
        at = location, "right" if location.limb else ""
        blows.land(battle, hold.on, Blow(_SQUEEZES[result], "blunt", at=at, by=by))
    else:
        by.mark(battle.referee, "strains")


def wrestling(battle: Battle, id: str, other: str, doing: str) -> Contest:
    resisting = battle[other].being.using("unarmed", "resists")
    return battle[id].being.using("unarmed", doing), resisting


def throw(battle: Battle, id: str, hold: Hold) -> None:
    ours, theirs = map(battle.make, wrestling(battle, id, hold.on, "tries a throw"))
    if beats(ours, theirs):
        battle.referee.note(f"{battle[hold.on].subject} is thrown to the ground.")
        battle.mark("attack", id, "throws", whom=battle[hold.on].name)
        battle.let_go(hold.on)
        battle.change(hold.on, prone=True, mounted=False)
        if ours == "CS":
            blows.land(battle, hold.on, Blow(2, "blunt"))
    else:
        battle.mark("aside", id, "heaves", whom=battle[hold.on].name)


def break_free(battle: Battle, id: str, holder: str) -> None:
    """Try to break a hold. If it breaks, the holder rolls for an injury."""
    if not beats(*map(battle.make, wrestling(battle, id, holder, "tries to break free"))):
        battle.mark("aside", id, "struggles", whom=battle[holder].name)
        return
    battle.referee.note(f"{battle[id].subject} breaks the hold.")
    battle.mark("state", id, "breaks_free", whom=battle[holder].name)
    battle.change(holder, hold=None)
    referee, being = battle.referee, battle[holder].being
    index, endurance = being.body.index, being.endurance
    if injury.exceeds(referee, being, "strain", 4, index, "Endurance", endurance):
        battle.put(injury.minor_injury(referee, being, "hand", "right", "is hurt letting go"))
