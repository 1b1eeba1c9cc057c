"""Declaring an order, and carrying out its move."""

from collections.abc import Sequence
from itertools import pairwise, starmap, takewhile

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import beats
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.arena import Square, is_behind, toward
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter, Pace
from gravelight.systems.chill.rules.fight.pathfinding import (
    CLUTTER,
    SLIPPERY,
    Route,
    Stride,
    end_of,
)
from gravelight.systems.chill.rules.fight.state import Order
from gravelight.systems.chill.rules.harm import lose_stamina, roll_stamina_loss

_VERBS: dict[Pace, str] = {"crawl": "crawls", "walk": "moves", "run": "runs", "sprint": "sprints"}


def declare(battle: Battle, fighter: Fighter, order: Order) -> None:
    """Commit the fighter to an order, and plan its move. Others' modifiers follow from it."""
    fighter.plan, fighter.declared = order, True
    if not fighter.in_room:
        return
    stance, target = fighter.stance, battle.target_of(fighter)
    in_hand, facing = stance.in_hand, stance.facing
    stays_down = order.move in ("crawl", "dive") or order.act in ("rest", "keep hold")
    fighter.getting_up = stance.prone and not stays_down and not stance.held
    fighter.diving = order.move == "dive" and not stance.prone
    fighter.drawing = bool(order.missile) and stance.in_hand != order.missile
    if order.act in ("strike", "shoot", "reload"):
        in_hand = order.missile or order.weapon
    if target and (there := target.square) != (here := fighter.square):
        fighter.turning = is_behind(here, facing, there)
        facing = toward(here, there)
    if in_hand != stance.in_hand or facing != stance.facing:
        fighter.stance = replace(stance, in_hand=in_hand, facing=facing)
    if order.move not in (None, "dive"):
        _plan(battle, fighter)


def _plan(battle: Battle, fighter: Fighter) -> None:
    shots = routing.planned_shots(fighter)
    for pace in routing.paces(fighter):
        way = routing.route(battle, fighter, pace, shots)
        if way == ():
            fighter.pace = pace if _may_leave(battle, fighter) else None
            return
        unbarred = _up_to_a_blocker(battle, fighter, way or ())
        strides = _within(unbarred, routing.allowance(fighter, pace, shots))
        fighter.pace = pace if way else None
        fighter.arrives = strides == way
        fighter.bound_for = end_of(strides, fighter.square)
        fighter.travel = _length(fighter.square, strides)
        if way and strides == unbarred:  # going faster would get it no farther
            break
    if fighter.pace and fighter.being.traits.move is not None:
        fighter.pace = "walk" if fighter.travel <= routing.SPEED["walk"] else "run"


def _length(start: Square, way: Route) -> int:
    squares = [start, *[step.square for step in way]]
    return sum(starmap(marks.feet, pairwise(squares)))


def _up_to_a_blocker(battle: Battle, fighter: Fighter, way: Route) -> Route:
    barred = routing.barred_to(battle, fighter)
    return tuple(takewhile(lambda step: step.square not in barred, way))


def _within(way: Route, feet: int) -> Route:
    """Cut a route to that many feet. Any move at all buys one square, however hard the going."""
    return tuple([step for step in way if step.spent <= feet]) or way[: int(feet > 0)]


def move(battle: Battle, fighter: Fighter) -> None:
    if not fighter.can_act or fighter.stance.held or fighter.stance.bolted:
        return
    if fighter.being.conditions and fighter.being.stopped:
        return
    if fighter.getting_up:
        fighter.stance = replace(fighter.stance, prone=False)
        battle.tell(fighter, "gets up.", "move", "gets_up")
    if fighter.plan.move in ("dive", "crawl") and not fighter.stance.prone:
        fighter.stance = replace(fighter.stance, prone=True)
        battle.tell(fighter, "dives to the floor.", "aside")
    if fighter.pace:
        travel(battle, fighter, fighter.pace)


def travel(battle: Battle, fighter: Fighter, pace: Pace) -> None:
    way = routing.route(battle, fighter, pace, fighter.shots) or ()
    strides = _open_stretch(battle, fighter, way, routing.allowance(fighter, pace, fighter.shots))
    fighter.travel, slipped_past = 0, False
    if strides:
        battle.tell(fighter, f"{_VERBS[pace]} {_length(fighter.square, strides)} feet.")
        _mark_move(battle, fighter)
    for stride in strides:
        slippery = battle.arena.at(stride.square) in SLIPPERY
        if not _take(battle, fighter, stride, pace, check_footing=slippery and not slipped_past):
            break
        slipped_past |= slippery
    if pace == "sprint" and strides and fighter.active and not fighter.being.traits.tireless:
        battle.tell(fighter, f"spends {routing.SPRINT_STAMINA} Stamina on the sprint.")
        how = "" if _is_bolting(battle, fighter) else "sprints"
        beats.loss(battle.referee, fighter.being, "stamina", routing.SPRINT_STAMINA, how)
        fighter.being = lose_stamina(battle.referee, fighter.being, routing.SPRINT_STAMINA)
    if fighter.can_act and _may_leave(battle, fighter):
        leave(battle, fighter)
    elif fighter.active and (routing.watches_behind(fighter) or not fighter.fleeing):
        _face_the_enemy(battle, fighter)


def _is_bolting(battle: Battle, fighter: Fighter) -> bool:
    """Whether this is flight on the instant of a fright, which is told with the fear check."""
    return fighter.stance.panicked and battle.first is None


def _mark_move(battle: Battle, fighter: Fighter) -> None:
    target = battle.target_of(fighter)
    if fighter.plan.move in ("flee", "crawl", "fall back", "shun"):
        beats.mark(battle.referee, "move", fighter.being, "withdraws")
    elif target and target.side != fighter.side and fighter.plan.move in ("close", "sprint"):
        beats.mark(battle.referee, "move", fighter.being, "closes", whom=target.name)
    else:
        beats.mark(battle.referee, "move", fighter.being, "moves")


def _open_stretch(battle: Battle, fighter: Fighter, way: Route, feet: int) -> Route:
    """Cut a route at the first enemy in the way, and end it where there is room to stand."""
    strides = _within(_up_to_a_blocker(battle, fighter, way), feet)
    ways_out = routing.exits(battle, fighter) if fighter.fleeing else []
    while strides and strides[-1].square not in ways_out:
        end = strides[-1].square
        full = routing.crowd_at(battle, fighter, end) >= routing.MOST_IN_A_SQUARE
        footing = battle.arena.at(end) not in (marks.WALL, marks.GAP)
        if footing and not (full and routing.takes_room(fighter)):
            break
        strides = strides[:-1]
    return strides


def _take(
    battle: Battle, fighter: Fighter, stride: Stride, pace: Pace, *, check_footing: bool
) -> bool:
    """Take one stride. Return False if it ends in a fall."""
    referee, ground = battle.referee, battle.arena.at(stride.square)
    on_foot = routing.gait(fighter, pace).on_foot

    def falls(what: str) -> bool:
        attempt = fighter.being.attempt("agility", what, hostile=fighter.hostile)
        return not beats.avoids(referee, fighter.being, attempt, "trips", "keeps on", "falls")

    if stride.leap and falls("leaps the gap"):
        return _fall(battle, fighter, hurts=True)
    here = fighter.square
    facing = toward(here, stride.square)
    fighter.travel += marks.feet(here, stride.square)
    fighter.stance = replace(fighter.stance, square=stride.square, facing=facing)
    traits = fighter.being.traits
    if ground == marks.SHUT_DOOR and not (traits.incorporeal or traits.slips):
        battle.alter(stride.square, marks.OPEN_DOOR)
    if on_foot and ground in CLUTTER and falls(f"scrambles over the {marks.TERRAIN[ground]}"):
        return _fall(battle, fighter, hurts=False)
    if on_foot and check_footing and falls(f"crosses the {marks.TERRAIN[ground]}"):
        return _fall(battle, fighter, hurts=True)
    return True


def _fall(battle: Battle, fighter: Fighter, *, hurts: bool) -> bool:
    fighter.stance = replace(fighter.stance, prone=True)
    if hurts:
        points = roll_stamina_loss(battle.referee, fighter.being, D10)
        fighter.being = lose_stamina(battle.referee, fighter.being, points)
    return False


def _face_the_enemy(battle: Battle, fighter: Fighter) -> None:
    faced = battle.target_of(fighter) or next(iter(battle.enemies(fighter)), None)
    if faced and faced.square != fighter.square:
        fighter.stance = replace(fighter.stance, facing=toward(fighter.square, faced.square))


def _may_leave(battle: Battle, fighter: Fighter) -> bool:
    leaving = fighter.plan.move in ("flee", "crawl") or (
        fighter.plan.move == "shun" and battle.in_sphere(fighter)
    )
    return leaving and fighter.square in routing.exits(battle, fighter)


def leave(battle: Battle, fighter: Fighter) -> None:
    """Take the fighter out of the room: for good, unless they bolted in panic."""
    for_good = not fighter.stance.panicked or fighter.being.cold_feet
    fighter.stance = replace(fighter.stance, square=None, gone=for_good, prone=False)
    if told := fighter.being.traits.says.get("flees"):
        battle.referee.note(told)
    else:
        battle.tell(fighter, "is out of the room.")
    if fighter.hostile:
        beats.fall(battle.referee, fighter.being, "leaves" if fighter.sated else "flees", told)
    elif _is_bolting(battle, fighter):
        battle.referee.mark("working")
    else:
        beats.trial(battle.referee, fighter.being, "escapes")


def free_square(battle: Battle, near: Sequence[Square]) -> Square:
    """Return the first empty square of `near`, or else the closest empty plain ground."""
    taken = {fighter.square for fighter in battle if fighter.in_room}
    if vacant := [square for square in near if square not in taken]:
        return vacant[0]
    queue = list(near)
    for square in queue:
        if square not in taken:
            return square
        queue += [
            each
            for each in battle.arena.around(square)
            if each not in queue and battle.arena.at(each) not in (*CLUTTER, marks.SHUT_DOOR)
        ]
    return near[0]


def knock_back(battle: Battle, fighter: Fighter, away_from: Square) -> None:
    """Knock the fighter prone, and back five feet if there is floor to land on."""
    x, y = fighter.square
    dx, dy = toward(away_from, fighter.square)
    behind = (x + (dx > 0) - (dx < 0), y + (dy > 0) - (dy < 0))
    solid = battle.arena.at(behind) in (marks.WALL, marks.GAP, marks.SHUT_DOOR, marks.CLIMB)
    blocked = solid or routing.crowd_at(battle, fighter, behind)
    fighter.stance = replace(fighter.stance, square=(x, y) if blocked else behind, prone=True)
    fighter.stopped = True


def stand_at(fighter: Fighter, square: Square) -> None:
    fighter.stance = replace(fighter.stance, square=square)
