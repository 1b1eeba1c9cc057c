"""Steps 3 to 14 of a round. Steps 1 and 2, the declarations, have been made."""

from collections.abc import Callable, Iterator

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import harm, recovery
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.fight import deeds, holds, melee, missiles, movement
from gravelight.systems.chill.rules.fight.battle import Battle, Fighter, opposing
from gravelight.systems.chill.rules.fight.state import Act, Side

Deed = Callable[[Battle, Fighter], None]

_AT_ARMS_LENGTH: dict[Act, Deed] = {
    "goal": deeds.work_at_goal,
    "treat": deeds.tend,
    "wake": deeds.tend,
    "pick up": deeds.pick_up,
    "put down": deeds.put_down,
    "reload": deeds.reload,
    "keep hold": holds.squeeze,
}


def play_round(battle: Battle) -> None:
    battle.first = side_a = initiative(battle)  # 3
    for side, deed in (*_turn(side_a), *_turn(opposing(side_a))):  # 4 to 8, then 9 to 13
        for fighter in battle.on(side):
            if fighter.declared and not goal_ends_it(battle):
                deed(battle, fighter)
    if not goal_ends_it(battle):
        _loss_and_recovery(battle)  # 14
    _close(battle)


def _turn(side: Side) -> Iterator[tuple[Side, Deed]]:
    yield side, _use_the_art
    yield side, _fire_missiles
    yield side, _move
    yield opposing(side), _fire_defensively
    yield side, _melee


def goal_ends_it(battle: Battle) -> bool:
    feats = battle.fight.feats
    return bool(feats) and any(battle.goals[feat.goal].ends for feat in feats)


def initiative(battle: Battle) -> Side:
    """A side is as quick as its quickest member."""
    foes = [fighter.being.traits for fighter in battle.on("foes") if fighter.can_act]
    if all(traits.initiative == "last" for traits in foes):
        return "party"
    party_can_act = any(fighter.can_act for fighter in battle.on("party"))
    if not party_can_act or any(traits.initiative == "first" for traits in foes):
        return "foes"
    dice = Formula(1, 10, plus=max(traits.initiative_bonus for traits in foes))
    while True:
        theirs = battle.referee.roll(dice, "Initiative for the foes")
        ours = battle.referee.roll(Formula(1, 10), "Initiative for the party")
        if ours != theirs:
            return "party" if ours > theirs else "foes"


def _use_the_art(battle: Battle, fighter: Fighter) -> None:
    if fighter.doing("sense"):
        deeds.sense(battle, fighter)


def _fire_missiles(battle: Battle, fighter: Fighter) -> None:
    if fighter.doing("distract") and not fighter.stance.held:
        deeds.distract(battle, fighter)
    if fighter.plan.missile:
        missiles.fire(battle, fighter)


def _fire_defensively(battle: Battle, fighter: Fighter) -> None:
    if fighter.plan.act == "shoot":
        missiles.fire(battle, fighter, defensive=True)


def _move(battle: Battle, fighter: Fighter) -> None:
    if fighter.plan.act == "return":
        deeds.come_back(battle, fighter)
    elif fighter.plan.act == "stay away":
        fighter.stance = replace(fighter.stance, gone=True)
    elif fighter.can_act and not fighter.stance.held:
        if fighter.plan.act != "keep hold":
            holds.release(battle, fighter)
        if fighter.plan.act in ("obstruct", "spill"):
            deeds.foul_the_ground(battle, fighter)
        (deeds.drag if fighter.plan.act == "drag" else movement.move)(battle, fighter)
        holds.settle(battle)


def _melee(battle: Battle, fighter: Fighter) -> None:
    if fighter.doing("strike"):
        melee.strike(battle, fighter)
    elif fighter.can_act and not fighter.stance.held and fighter.plan.act in _AT_ARMS_LENGTH:
        _AT_ARMS_LENGTH[fighter.plan.act](battle, fighter)


def _loss_and_recovery(battle: Battle) -> None:
    for fighter in battle:
        holds.choke(battle, fighter)
        fighter.being = harm.bleed(battle.referee, fighter.being)
        if fighter.doing("rest") and not fighter.attacked and fighter.being.body.winded:
            before = fighter.being.body.stamina
            fighter.being = recovery.rest(fighter.being, 1)
            battle.tell(
                fighter, f"rests, and regains {fighter.being.body.stamina - before} Stamina."
            )
        elif fighter.being.body.state == "unconscious":
            _stir(battle, fighter)
    holds.settle(battle)


def _stir(battle: Battle, fighter: Fighter) -> None:
    """The round in which it fell is not one of those that it lies still."""
    being, fight = fighter.being, battle.fight
    if not fighter.was_down:
        return
    if being.body.out_for > harm.ROUND:
        fighter.being = replace(
            being, body=replace(being.body, out_for=being.body.out_for - harm.ROUND)
        )
    elif isinstance(being, Creature) and being.traits.rises:
        fighter.being = replace(being, body=Body(being.body.full, being.body.full))
        battle.referee.note(being.traits.says.get("rises") or f"{being.subject} rises.", "bad")
        battle.fight = replace(fight, risen=tuple(dict.fromkeys((*fight.risen, being.kind))))
    elif not fighter.hostile:
        fighter.being = recovery.wake(battle.referee, being)


def _close(battle: Battle) -> None:
    if any(envoy.helpless and not envoy.was_down for envoy in battle.envoys):
        for envoy in battle.envoys:  # whoever ran out this round did not know, and may go back
            if envoy.start and not envoy.in_room and envoy.being.standing:
                envoy.stance = replace(envoy.stance, gone=envoy.being.cold_feet)
    for fighter in battle:
        fighter.stance = replace(
            fighter.stance,
            dazed="stunned" if fighter.chilled else None,
            panicked=False,
            bolted=False,
            last=fighter.order or fighter.stance.last,
            repeats=fighter.rounds_on_order if fighter.order and fighter.can_act else 0,
        )
    battle.fight = replace(battle.fight, round=battle.fight.round + 1)
