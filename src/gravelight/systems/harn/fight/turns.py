"""One fighter's turn: bleeding, waking, morale, an action, and any Tactical Advantage."""

from gravelight.core.beats import Beat
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.harn import supernatural
from gravelight.systems.harn.fight import foe_tactics, magic, menu, odds, wording
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules import injury, recovery
from gravelight.systems.harn.rules.fight import holds, melee, missiles, morale, movement
from gravelight.systems.harn.rules.fight.state import TURN, Order
from gravelight.systems.harn.rules.mastery import succeeds


def play(combat: Combat, id: str) -> None:
    if combat[id].being.body.bleeders:
        combat.put(injury.bleed(combat.run, combat[id].being))
    if combat[id].being.body.state == "unconscious":
        combat.put(recovery.try_to_wake(combat.run, combat[id].being))
        return
    if combat[id].up and combat[id].hostile and combat[id].shaken and not combat[id].unaware:
        morale.check(combat, id)
    if not combat[id].up or combat[id].unaware:
        return
    if combat[id].prone or combat.in_close(id):
        combat.change(id, busy=None, busy_for=0)
    order = combat[id].busy or _decide(combat, id, free=False)
    _act(combat, id, order)
    who = combat.advantage
    if (
        who
        and combat[who].being.able
        and combat[who].up
        and combat.enemies(who)
        and not combat[who].busy
    ):
        charged = order.act == "engage" and who == id
        combat.is_free_action = True
        _act(combat, who, _decide(combat, who, free=True), charged=charged)


def _decide(combat: Combat, id: str, *, free: bool) -> Order:
    if not combat[id].being.able:
        return foe_tactics.in_shock(combat, id)
    return (
        foe_tactics.order_for(combat, id)
        if combat[id].hostile
        else menu.ask_order(combat, id, free=free)
    )


def _act(combat: Combat, id: str, order: Order, *, charged: bool = False) -> None:
    turns = combat[id].busy_for or wording.turns_for(combat, id, order)
    if turns > 1:
        if not combat[id].busy:
            combat.run.note(f"{combat[id].subject} begins: {wording.label(combat, id, order)}.")
            _mark_beginning(combat, id, order)
        combat.change(id, busy=order, busy_for=turns - 1, moved=False)
        return
    combat.change(id, busy=None, busy_for=0)
    before = combat[id].at
    if order.act in ("strike", "grapple", "shoot"):
        _attack(combat, id, order, charged=charged)
    else:
        _do(combat, id, order)
    if not charged:
        combat.change(id, moved=order.act in movement.MOVES and combat[id].at != before)


def _attack(combat: Combat, id: str, order: Order, *, charged: bool) -> None:
    target = order.target
    among = foe_tactics.defences(combat, target, id, order, charged=charged)
    choose = foe_tactics.best_defence if combat[target].hostile else menu.ask_defence
    defence = choose(combat, id, order, among)
    if order.act == "shoot":
        missiles.shoot(combat, id, order, defence)
        return
    if defence.guard in ("shoot", "work") and defence.order:
        _act(combat, target, defence.order)
        held = order.act == "grapple" or any(e.id == order.weapon for e in combat.arms(id))
        if not (held and combat[id].up and combat[target].up and combat.apart(id, target) == 1):
            return
    melee.exchange(combat, id, order, defence)


def _do(combat: Combat, id: str, order: Order) -> None:
    own, hold, run = combat[id], combat[id].hold, combat.run
    match order.act:
        case "rest":
            combat.put(recovery.rest(own.being, TURN, after=TURN * combat.fight.round))
        case "wait":
            _do(combat, id, Order("rest"))
            combat.change(id, in_hand=order.weapon or own.in_hand)
            run.note(f"{own.subject} waits for the charge.")
            combat.mark("aside", id, "waits")
        case "engage":
            movement.engage(combat, id, order.target)
        case "advance":
            movement.advance(combat, id, combat[order.target].at, combat[order.target].name)
        case "withdraw" | "flee":
            movement.retreat(combat, id, for_good=order.act == "flee")
            if combat.is_autos_retreat:
                run.mark_also(Beat("state", own.name, "auto_retreats"))
        case "rise":
            movement.rise(combat, id)
        case "grope":
            movement.grope(combat, id, order.weapon)
        case "mount" | "dismount":
            movement.change_saddle(combat, id)
        case "squeeze" if hold:
            holds.squeeze(combat, id, hold)
        case "throw" if hold:
            holds.throw(combat, id, hold)
        case "take" if hold and (prize := holds.weapon_to_take(combat, hold)):
            holds.take(combat, id, hold, prize)
        case "release":
            combat.change(id, hold=None)
        case "break":
            holds.break_free(combat, id, order.target)
        case "staunch":
            attempt = recovery.first_aid(own.being, combat[order.target].being)
            combat.put(own.being.after(attempt))
            combat.put(recovery.staunch(run, attempt, combat[order.target].being))
        case "work" | "pray" | "call":
            magic.perform(combat, id, order)
        case "goal":
            _pursue(combat, id, order)


def _pursue(combat: Combat, id: str, order: Order) -> None:
    attempt = odds.at_a_goal(combat, id, order)
    if order.deed in combat.fight.achieved:
        return
    done = not attempt or succeeds(combat.make(attempt))
    if attempt:
        _mark_goal(combat, id, order, "succeeds" if done else "fails")
    if done:
        combat.fight = replace(combat.fight, achieved=(*combat.fight.achieved, order.deed))
        combat.run.update(actor=id)


def _mark_beginning(combat: Combat, id: str, order: Order) -> None:
    if order.act == "goal":
        left = counted(wording.turns_for(combat, id, order) - 1, "turn")
        _mark_goal(combat, id, order, "tries", f"{left} to go")
    elif order.act == "work":
        supernatural.mark_power(combat.run, combat[id].being, combat.power(order), "prepares")
    else:
        combat.mark("power", id, "begins_to_pray")


def _mark_goal(combat: Combat, id: str, order: Order, how: str, progress: str = "") -> None:
    text = combat.spec.goals[order.deed].text.line(combat.run.what_if(actor=id))
    beat = Beat("goal", combat[id].name, how, what=text, ids=(order.deed,), progress=progress)
    combat.run.mark_as(beat)
