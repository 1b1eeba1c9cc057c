"""Closing, breaking off, getting up, groping for a weapon, and mounting."""

from fractions import Fraction

from gravelight.core.frozen import replace
from gravelight.core.odds import chance
from gravelight.systems.harn.rules.fight import blows
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.hexes import FEET, Hex, distance, neighbours, route
from gravelight.systems.harn.rules.fight.state import Dropped, Fighter
from gravelight.systems.harn.rules.injury import Blow, exceeds
from gravelight.systems.harn.rules.mastery import Attempt, succeeds

MOVES = ("advance", "engage", "withdraw", "flee")
_UNDER_THREAT = {"rise": ("rising", "agility"), "grope": ("groping", "dexterity")}


def mobility(fighter: Fighter) -> int:
    """Return the hexes moved in a turn. House rule: doubled on a horse, and halved in shock."""
    pace = fighter.being.mobility * (2 if fighter.mounted else 1)
    return pace if fighter.being.able else half(pace)


def half(hexes: int) -> int:
    return max(1, hexes // 2)


def way_to(battle: Battle, id: str, goal: Hex) -> list[Hex]:
    """Return a path to `goal` that keeps clear of other enemies, where there is room."""
    near = [each.at for each in battle.enemies(id) if each.at != goal]
    zones = {at for each in near for at in neighbours(each) if distance(at, goal) > 1}
    way = route(battle[id].at, goal, battle.occupied() | zones)
    arrives = distance(way[-1] if way else battle[id].at, goal) <= 1
    return way if arrives else route(battle[id].at, goal, battle.occupied())


def can_engage(battle: Battle, id: str, target: str) -> bool:
    hexes = half(mobility(battle[id]))
    if battle.apart(id, target) > hexes + 1:
        return False
    way = way_to(battle, id, battle[target].at)
    return 0 < len(way) <= hexes and distance(way[-1], battle[target].at) == 1


def quicker(battle: Battle, id: str, target: str) -> str:
    """Return the more mobile of the two, who has the Tactical Advantage on meeting; or ""."""
    other = battle[target]
    ready = other.being.able and not (other.unaware or other.prone or battle.engaging(target))
    lead = mobility(battle[id]) - (mobility(other) if ready else 0)
    return id if lead > 0 else target if lead < 0 else ""


def engage(battle: Battle, id: str, target: str) -> None:
    first = quicker(battle, id, target)
    # A foe's charge is told with its blow. Any other meeting has a sentence, before the prompt.
    is_a_foes_charge = first == id and battle[id].hostile
    won_by = "extra_by_speed" if is_a_foes_charge else ""
    first = first if battle.grant_advantage(first, won_by) else ""
    battle.change(id, at=way_to(battle, id, battle[target].at)[-1], moved=True)
    own, other = battle[id], battle[target]
    edge = {id: ", and has the advantage", target: ", who is the quicker"}.get(first, "")
    battle.referee.note(f"{own.subject} closes with {other.name}{edge}.")
    if first and not is_a_foes_charge:
        battle.mark("aside", id, "charges" if first == id else "forestalled", whom=other.name)
    else:
        battle.mark("move", id, "closes", whom=other.name)


def advance(battle: Battle, id: str, goal: Hex, toward: str) -> None:
    """Make a free move toward `goal`, stopping short of any enemy."""
    enemies, start = [each.at for each in battle.enemies(id)], battle[id].at
    for at in way_to(battle, id, goal)[: mobility(battle[id])]:
        if any(distance(at, each) <= 1 for each in enemies):
            break
        battle.change(id, at=at, moved=True)
    feet = FEET * distance(start, battle[id].at)
    went = f"moves {feet} feet toward {toward}" if feet else f"can find no way to {toward}"
    battle.referee.note(f"{battle[id].subject} {went}.")
    battle.mark("move", id, "advances" if feet else "blocked")


def way_out(battle: Battle, id: str, *, for_good: bool) -> list[Hex]:
    """Return the path of a retreat: a hex and half a move if engaged, or else a whole move."""
    own = battle[id]
    hexes = 1 + half(mobility(own)) if battle.engaging(id) else mobility(own)
    edge = battle.fight.edges[own.hostile] + (1 if own.hostile else -1)
    zones = {at for each in battle.enemies(id) for at in neighbours(each.at)}
    way = route(own.at, (edge, 4 + edge % 2), battle.occupied() | zones)[:hexes]
    return [at for at in way if for_good or not is_away(battle, id, at)]


def is_away(battle: Battle, id: str, at: Hex) -> bool:
    west, east = battle.fight.edges
    return at[0] >= east if battle[id].hostile else at[0] <= west


def retreat(battle: Battle, id: str, *, for_good: bool) -> None:
    own, way = battle[id], way_out(battle, id, for_good=for_good)
    if not way and not (for_good and is_away(battle, id, own.at)):
        battle.referee.note(f"{own.subject} has nowhere to go.")
        battle.mark("move", id, "blocked")
        return
    battle.change(id, at=way[-1] if way else own.at, moved=True, hold=None)
    if for_good and is_away(battle, id, battle[id].at):
        battle.change(id, gone="fled")
        battle.referee.note(f"{own.subject} gets away.")
        battle.mark("fall", id, "gets_away")
    else:
        verb = "runs" if for_good else "falls back"
        battle.referee.note(f"{own.subject} {verb} {FEET * len(way)} feet.")
        battle.mark("move", id, "runs_on" if for_good else "withdraws")


def dice_under_threat(battle: Battle, id: str) -> int:
    """Return the dice to rise or grope: none with no enemy near, three for one, four for more."""
    return (0, 3, 4)[min(2, len(battle.engaging(id)))]


def odds_under_threat(battle: Battle, id: str, act: str) -> Fraction:
    score = battle[id].being.attributes[_UNDER_THREAT[act][1]]
    return chance(lambda *faces: sum(faces) <= score, *[6] * dice_under_threat(battle, id))


def _manages(battle: Battle, id: str, act: str) -> bool:
    being, dice = battle[id].being, dice_under_threat(battle, id)
    what, attribute = _UNDER_THREAT[act]
    score = being.attributes[attribute]
    return not (dice and exceeds(battle.referee, being, what, dice, 0, attribute.title(), score))


def rise(battle: Battle, id: str) -> None:
    up = _manages(battle, id, "rise")
    battle.referee.note(f"{battle[id].subject} {'gets' if up else 'cannot get'} up.")
    if up:
        battle.referee.mark("state", battle[id].name, "ends", what="prone", ids=("prone",))
    else:
        battle.mark("aside", id, "stays_down")
    battle.change(id, prone=not up)


def within_reach(battle: Battle, id: str) -> list[Dropped]:
    at = battle[id].at
    return [e for e in battle.fight.dropped if e.owner == id and distance(e.at, at) <= 1]


def grope(battle: Battle, id: str, weapon: str) -> None:
    found = next(each for each in within_reach(battle, id) if each.weapon.id == weapon)
    being = battle[id].being
    if not _manages(battle, id, "grope"):
        battle.referee.note(f"{being.subject} cannot get to the {found.weapon.name}.")
        battle.mark("aside", id, "gropes", what=found.weapon.name)
        return
    battle.referee.note(f"{being.subject} snatches up the {found.weapon.name}.")
    battle.referee.mark(
        "state", being.short_name, "ends", what=found.weapon.name, ids=("disarmed",)
    )
    battle.put(replace(being, weapons=(*being.weapons, found.weapon)))
    others = tuple(each for each in battle.fight.dropped if each is not found)
    battle.fight = replace(battle.fight, dropped=others)


def riding(fighter: Fighter) -> Attempt:
    return fighter.being.using("riding", "dismounts" if fighter.mounted else "mounts")


def change_saddle(battle: Battle, id: str) -> None:
    result = battle.make(riding(battle[id]))
    done = "dismounts" if battle[id].mounted else "mounts"
    battle.mark("state", id, done if succeeds(result) else "horse_shies")
    if succeeds(result):
        battle.change(id, mounted=not battle[id].mounted)
        if result == "CS" and battle.grant_advantage(id, "extra_by_riding"):
            battle.referee.note(f"{battle[id].subject} has the advantage.")
            battle.referee.mark("working")
    elif result == "CF":
        battle.referee.note(
            f"{battle[id].subject} falls from the horse.", battle[id].being.harm_tone
        )
        battle.change(id, mounted=False, prone=True)
        blows.land(battle, id, Blow(2, "blunt"))
