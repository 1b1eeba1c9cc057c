"""Steps 3 to 14 of a round. Steps 1 and 2, the declarations, have been made."""

from collections.abc import Callable

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import art, beats, harm, progression, recovery
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.fight import (
    acts,
    creature_effects,
    holds,
    melee,
    missiles,
    movement,
    rites,
    wards,
)
from gravelight.systems.chill.rules.fight.battle import Battle, opposing
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import Act, Side
from gravelight.systems.chill.rules.round import powers, upkeep

Handler = Callable[[Battle, Fighter], None]

_IN_THE_MELEE_STEP: dict[Act, Handler] = {
    "goal": acts.work_at_goal,
    "treat": acts.tend,
    "wake": acts.tend,
    "pick up": acts.pick_up,
    "put down": acts.put_down,
    "reload": acts.reload,
    "keep hold": holds.squeeze,
    "dose": acts.dose,
    "rite": rites.perform,
}


def play_round(battle: Battle) -> None:
    upkeep.before_the_round(battle)
    battle.first = side_a = initiative(battle)  # 3
    _turn(battle, side_a)  # 4 to 8
    _turn(battle, opposing(side_a))  # 9 to 13
    battle.now += harm.ROUND
    if not goal_ends_it(battle):
        for fighter in battle:
            if fighter.owed_a_shot:
                missiles.account_for_no_shot(battle, fighter)
        _loss_and_recovery(battle)  # 14
    _end_round(battle)
    if not goal_ends_it(battle):
        upkeep.between_rounds(battle)


def _turn(battle: Battle, side: Side) -> None:
    """Play one side's turn. A Sphere lasts through one of the foes' turns, and then drops."""
    if side == "party":
        wards.drop_sphere(battle)
    for handler in (_use_powers, _fire_missiles, _move, _fire_defensively, _melee):
        for fighter in battle.on(opposing(side) if handler is _fire_defensively else side):
            if fighter.declared and not goal_ends_it(battle):
                handler(battle, fighter)
    if side == "foes":
        wards.drop_sphere(battle)


def goal_ends_it(battle: Battle) -> bool:
    feats = battle.fight.feats
    return bool(feats) and any(battle.goals[feat.goal].ends for feat in feats)


def initiative(battle: Battle) -> Side:
    """Settle which side goes first. A side is as quick as its quickest member."""
    foes = [fighter.being.traits for fighter in battle.on("foes") if fighter.can_act]
    if all(traits.initiative == "last" for traits in foes):
        return "party"
    party = battle.on("party")
    slow = not any(f.can_act for f in party) or any(f.being.under("drowsy") for f in party)
    if slow or any(traits.initiative == "first" for traits in foes):
        return "foes"
    dice = Formula(1, 10, plus=max(traits.initiative_bonus for traits in foes))
    while True:
        theirs = _roll_initiative(battle, dice, "the foes")
        ours = _roll_initiative(battle, Formula(1, 10), "the party")
        if ours != theirs:
            return "party" if ours > theirs else "foes"


def _roll_initiative(battle: Battle, dice: Formula, side: str) -> int:
    roll = battle.referee.roll(dice, f"Initiative for {side}", topic="initiative")
    battle.referee.mark("working")
    return roll


def _use_powers(battle: Battle, fighter: Fighter) -> None:
    being = fighter.being
    if being.conditions and being.has("between"):
        powers.reappear(battle, fighter)
    elif being.traits.shifts and being.has("changed") and fighter.can_act:
        powers.shift(battle, fighter)
    if fighter.plan.ways:
        powers.use_evil_way(battle, fighter)
    elif fighter.doing("tease"):
        battle.referee.note(being.traits.says.get("teases") or f"{being.subject} only watches.")
    elif fighter.doing("sense"):
        acts.sense(battle, fighter)
    elif fighter.doing("art") and acts.acts_despite_slowing(battle, fighter):
        powers.use_art(battle, fighter)
    elif fighter.doing("strain"):
        fighter.being = art.strain_to_see(battle.referee, being, battle.now)


def _fire_missiles(battle: Battle, fighter: Fighter) -> None:
    if fighter.doing("distract") and not fighter.stance.held:
        acts.distract(battle, fighter)
    if fighter.plan.missile:
        missiles.fire(battle, fighter)


def _fire_defensively(battle: Battle, fighter: Fighter) -> None:
    if fighter.plan.act == "shoot":
        missiles.fire(battle, fighter, defensive=True)


def _move(battle: Battle, fighter: Fighter) -> None:
    if fighter.plan.act == "return":
        acts.come_back(battle, fighter)
    elif fighter.plan.act == "stay away":
        fighter.stance = replace(fighter.stance, gone=True)
    elif fighter.doing("vanish"):
        movement.leave(battle, fighter)
    elif fighter.can_act and not fighter.stance.held:
        if fighter.plan.act != "keep hold" and not rites.keeps_hold(battle, fighter):
            holds.release(battle, fighter)
        if fighter.plan.act in ("obstruct", "spill"):
            acts.obstruct_square(battle, fighter)
        (acts.drag if fighter.plan.act == "drag" else movement.move)(battle, fighter)
        holds.settle(battle)
        if battle.fight.sphere:
            wards.settle_sphere(battle)


def _melee(battle: Battle, fighter: Fighter) -> None:
    if fighter.doing("strike"):
        melee.strike(battle, fighter)
    elif fighter.can_act and not fighter.stance.held:
        handler = _IN_THE_MELEE_STEP.get(fighter.plan.act)
        if handler and acts.acts_despite_slowing(battle, fighter):
            handler(battle, fighter)


def _loss_and_recovery(battle: Battle) -> None:
    for fighter in battle:
        holds.choke(battle, fighter)
        fighter.being = harm.bleed(battle.referee, fighter.being)
        if fighter.being.conditions:
            fighter.being = progression.advance(battle.referee, fighter.being, battle.now)
        if fighter.plan.act == "rite":
            rites.check_for_disruption(battle, fighter)
        if fighter.being.traits.perishes_in:
            creature_effects.perish(battle, fighter)
        creature_effects.after_falling(battle, fighter)
        if fighter.being.traits.regenerates:
            creature_effects.regenerate(battle, fighter)
        elif fighter.doing("rest") and not fighter.attacked:
            _rest(battle, fighter)
        elif fighter.being.body.state == "unconscious":
            _count_down_to_waking(battle, fighter)
    holds.settle(battle)


def _rest(battle: Battle, fighter: Fighter) -> None:
    before = fighter.being.body.stamina
    fighter.being = recovery.rest(fighter.being, 1)
    if regained := fighter.being.body.stamina - before:
        battle.tell(fighter, f"rests, and regains {regained} Stamina.")
        beats.gain(battle.referee, fighter.being, "stamina", regained)


def _count_down_to_waking(battle: Battle, fighter: Fighter) -> None:
    """Count down an unconscious fighter's time, from the round after the one that it fell in."""
    being = fighter.being
    if not fighter.was_down:
        return
    if being.body.out_for > harm.ROUND:
        fighter.being = replace(
            being, body=replace(being.body, out_for=being.body.out_for - harm.ROUND)
        )
    elif isinstance(being, Creature) and being.traits.rises:
        fighter.being = replace(being, body=Body(being.body.full, being.body.full))
        battle.notice(fighter, "rises")
        creature_effects.get_up(battle, fighter)
    elif not fighter.hostile:
        fighter.being = recovery.wake(battle.referee, being)


def _end_round(battle: Battle) -> None:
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
