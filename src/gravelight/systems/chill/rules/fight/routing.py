"""Where an order takes a fighter, by what way and at what pace."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import takewhile

from gravelight.systems.chill.rules import faculties
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.arena import Square, feet, is_behind
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter, Pace
from gravelight.systems.chill.rules.fight.pathfinding import (
    CLUTTER,
    Gait,
    Route,
    end_of,
    route_to,
    routes,
)
from gravelight.systems.chill.rules.fight.volleys import in_range, volley

SPEED: dict[Pace, int] = {"crawl": 15, "walk": 25, "run": 75, "sprint": 150}
_FACTOR: dict[Pace, int] = {"crawl": 1, "walk": 1, "run": 3, "sprint": 6}
SPRINT_STAMINA = 3
MOST_IN_A_SQUARE = 2
# Feet taken from a walk.
_STANDING_UP, _EACH_SHOT, _PLACING, _WATCHING_BEHIND = 10, 5, 5, 10


def paces(fighter: Fighter) -> tuple[Pace, ...]:
    """List the paces that the fighter's order allows, in order of preference."""
    order = fighter.plan
    if order.move == "crawl":
        return ("crawl",)
    if order.move == "fall back" or (order.act == "drag" and order.move == "flee"):
        return ("walk",)
    may_sprint = (
        order.act == "move"
        and not fighter.getting_up
        and fighter.being.traits.move is None
        and fighter.being.body.stamina > SPRINT_STAMINA
    )
    if may_sprint and (fighter.stance.panicked or order.move == "sprint"):
        return ("sprint",)
    if order.move == "flee":
        return ("run", "sprint") if may_sprint else ("run",)
    return ("walk", "run")


def gait(fighter: Fighter, pace: Pace) -> Gait:
    traits = fighter.being.traits
    speed, factor = SPEED[pace], _FACTOR[pace]
    if traits.move is not None:  # one speed, whatever its pace looks like
        speed, factor = traits.move, _FACTOR["run" if traits.move >= SPEED["run"] else "walk"]
    passing = traits.flies, traits.incorporeal, traits.climb, traits.slips
    return Gait(speed, factor, traits.swim, factor > 1, *passing)


def watches_behind(fighter: Fighter) -> bool:
    return fighter.plan.move == "fall back" and fighter.plan.act == "move"


def allowance(fighter: Fighter, pace: Pace, shots: int) -> int:
    deductions = (
        (_STANDING_UP if fighter.getting_up else 0)
        + _EACH_SHOT * shots
        + (_PLACING if fighter.plan.act in ("obstruct", "spill") else 0)
        + (_WATCHING_BEHIND if watches_behind(fighter) else 0)
    )
    going = gait(fighter, pace)
    return max(0, faculties.speed(fighter.being, going.speed) - deductions * going.factor)


def planned_shots(fighter: Fighter) -> int:
    return (
        0 if fighter.plan.move == "close" and fighter.plan.act == "shoot" else len(volley(fighter))
    )


def takes_room(fighter: Fighter) -> bool:
    traits = fighter.being.traits
    return fighter.active and not traits.incorporeal and traits.size != "small"


def barred_to(battle: Battle, fighter: Fighter) -> frozenset[Square]:
    """Return the squares that it cannot enter: solid enemies', a Sphere's, running water."""
    traits, side = fighter.being.traits, fighter.side
    barred: list[Square] = []
    if not traits.incorporeal:
        barred = [f.square for f in battle if f.stance.side != side and takes_room(f)]
    if battle.fight.sphere and traits.nature == "unknown" and not battle.in_sphere(fighter):
        barred += battle.sphere_squares
    on_foot = not (traits.flies or traits.incorporeal)
    if traits.shuns_running_water and on_foot and "running-water" in battle.fight.setting:
        barred += battle.arena.crossings()
    return frozenset(barred)


def way_out_of_the_sphere(battle: Battle, fighter: Fighter) -> Route | None:
    outside = frozenset(battle.arena.ground).difference(battle.sphere_squares)
    going = gait(fighter, "run")
    outside |= frozenset(exits(battle, fighter))
    return route_to(battle.arena, fighter.square, outside, going, barred_to(battle, fighter))


def crowd_at(battle: Battle, fighter: Fighter, square: Square) -> int:
    there = [each for each in battle if each.stance.square == square and each is not fighter]
    return sum(map(takes_room, there))


def exits(battle: Battle, fighter: Fighter) -> list[Square]:
    if fighter.being.under("enormous") and not battle.outdoors:
        return []
    return battle.arena.squares(marks.EXIT + marks.FOES_DOOR if fighter.hostile else marks.EXIT)


def route(battle: Battle, fighter: Fighter, pace: Pace, shots: int = 0) -> Route | None:
    """Find the order's route. It is empty if the fighter is there, and None if there is no way."""
    arena, start, going = battle.arena, fighter.square, gait(fighter, pace)
    barred = barred_to(battle, fighter)
    if fighter.plan.move == "fall back":
        return _retreat(battle, fighter, going, allowance(fighter, pace, shots))
    if fighter.plan.move == "shun":
        return way_out_of_the_sphere(battle, fighter)
    wanted = _destinations(battle, fighter, barred)
    if start in wanted:
        return ()
    for goals in _by_preference(battle, fighter, wanted, pace):
        if (found := route_to(arena, start, goals, going, barred)) is not None:
            return found
    return route_to(arena, start, frozenset(wanted), going, frozenset())  # as far as the blocker


def _by_preference(
    battle: Battle, fighter: Fighter, wanted: list[Square], pace: Pace
) -> Iterable[frozenset[Square]]:
    taken = [each.square for each in battle if each is not fighter and takes_room(each)]
    free = frozenset(wanted).difference(taken)
    flanking = fighter.being.traits.flanks and fighter.plan.act == "strike"
    if flanking and (target := battle.target_of(fighter)):
        rear = frozenset(s for s in free if is_behind(target.square, target.stance.facing, s))
        barred = barred_to(battle, fighter)
        way = route_to(battle.arena, fighter.square, rear, gait(fighter, pace), barred)
        if way and way[-1].spent <= allowance(fighter, pace, 0):
            yield rear
    yield free
    yield frozenset(s for s in wanted if taken.count(s) < MOST_IN_A_SQUARE)


def _destinations(battle: Battle, fighter: Fighter, barred: frozenset[Square]) -> list[Square]:
    arena, order, target = battle.arena, fighter.plan, battle.target_of(fighter)

    def beside(squares: Iterable[Square]) -> list[Square]:
        return [s for each in squares for s in (*arena.around(each), each) if s not in barred]

    match order.move, order.act:
        case "flee" | "crawl", _:
            return exits(battle, fighter)
        case "cover", _:
            return cover_for(battle, fighter)
        case "doorway", _:
            return arena.squares(marks.OPEN_DOOR + marks.SHUT_DOOR)
        case _, "goal" if battle.goals[order.target].thing:
            return beside(arena.thing(battle.goals[order.target].thing))
        case _, "pick up":
            return beside([fighter.stance.lying[order.weapon]])
        case _, "shoot" if target and target.active:
            return _firing_positions(battle, fighter, target)
        case _ if target:
            # No one may give chase in the round that their quarry first turns to run.
            was_fleeing = target.stance.last and target.stance.last.move == "flee"
            quarry = target.start if target.fleeing and not was_fleeing else None
            goal = quarry or target.square
            wanted = beside([goal])
            return wanted if fighter.square == goal else [s for s in wanted if s != goal] or wanted
    return [fighter.square]


def _firing_positions(battle: Battle, fighter: Fighter, target: Fighter) -> list[Square]:
    there, reaches = target.square, cache(partial(in_range, fighter))
    return [
        square
        for square, mark in battle.arena.ground.items()
        if mark != marks.GAP
        and square != there
        and reaches(feet(square, there))
        and battle.sees(fighter, there, standing_at=square)
    ]


def cover_for(battle: Battle, fighter: Fighter) -> list[Square]:
    """List the squares with something between them and the nearest enemy."""
    arena = battle.arena
    beside = (s for cover in arena.squares("".join(CLUTTER)) for s in arena.around(cover))
    threats = battle.enemies(fighter)[:1]
    open_ground = (square for square in beside if arena.at(square) not in CLUTTER)
    return [s for s in open_ground if any(arena.covers(s, threat.square) for threat in threats)]


def _retreat(battle: Battle, fighter: Fighter, going: Gait, feet_left: int) -> Route:
    start, threats = fighter.square, battle.enemies(fighter)
    found = routes(battle.arena, start, going, barred_to(battle, fighter))
    near = takewhile(lambda way: not way or way[-1].spent <= feet_left, found)
    free = [way for way in near if not way or not crowd_at(battle, fighter, way[-1].square)]

    def room_gained(way: Route) -> int:
        return min((feet(end_of(way, start), threat.square) for threat in threats), default=0)

    return max(free, key=room_gained)
