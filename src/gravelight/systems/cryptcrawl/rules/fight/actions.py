"""Everything that an Action can buy, other than an attack and the guard against it."""

from collections.abc import Callable

from gravelight.core.beats import Beat
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.cards import ACES
from gravelight.systems.cryptcrawl.rules.fight import telling
from gravelight.systems.cryptcrawl.rules.fight.battle import AIMING_RANGE, Act, Battle, Order
from gravelight.systems.cryptcrawl.rules.fight.costs import pay, roll_contest
from gravelight.systems.cryptcrawl.rules.fight.state import GoalReached


def perform(battle: Battle, order: Order) -> None:
    pay(battle, order)
    _EFFECTS[order.kind](battle, order)


def destination(battle: Battle, move: Order) -> int:
    if move.kind == "withdraw":
        return battle.away(move.by, move.whom)
    return battle.toward(move.by, move.whom, AIMING_RANGE if move.kind == "approach" else 1)


def _move(battle: Battle, order: Order) -> None:
    battle.move(order.by, destination(battle, order))
    if not (order.by.hostile and order.by.stance.hidden):
        verb = "falls back" if order.kind == "withdraw" else "moves up"
        battle.referee.note(f"{order.by.name} {verb}: {order.by.gap_to(order.whom)}.")
        how = "moves" if order.whom.hostile == order.by.hostile else "closes"
        telling.tell(
            battle, "move", order.by, "withdraws" if order.kind == "withdraw" else how, order.whom
        )


def _flee(battle: Battle, order: Order) -> None:
    fighter = order.by
    battle.move(fighter, max(0, fighter.stance.at - fighter.being.total.move))
    if fighter.stance.at == 0:
        battle.disengage(fighter, list(battle))
        fighter.shift(fled=True, engaging=())
    news = "gets out" if fighter.stance.fled else "runs for the way out"
    battle.referee.note(f"{fighter.name} {news}.")
    if fighter.stance.fled:
        telling.tell(battle, "fall", fighter, "gets_out")
    else:
        telling.tell(battle, "aside", fighter, "makes_off")
    if battle.is_autos_retreat:
        follows = any(each.stance.fled for each in battle.party if each is not fighter)
        battle.referee.mark_also(Beat("state", how="auto_follows" if follows else "auto_retreats"))
        battle.is_autos_retreat = False


def _draw(battle: Battle, order: Order) -> None:
    assert order.gear
    order.by.shift(held=order.gear)
    battle.referee.note(f"{order.by.name} readies: {order.gear.name}")
    battle.referee.mark("working")


def _reload(battle: Battle, order: Order) -> None:
    stance = order.by.stance
    order.by.shift(empty=tuple(name for name in stance.empty if name != stance.held.name))
    battle.referee.note(f"{order.by.name} readies another shot.")
    telling.tell(battle, "move", order.by, "reloads")


def _potion(battle: Battle, order: Order) -> None:
    potion, patient = order.gear, order.whom
    assert potion
    owner = order.by if potion in gear.of_kind(order.by.being.pack, "potion") else patient
    owner.being = replace(owner.being, pack=gear.stow(owner.being.pack, potion, -1))
    verb = "drinks" if patient is order.by else f"gives {patient.name}"
    battle.referee.note(f"{order.by.name} {verb}: {potion.name}")
    how, whose = (
        "drinks" if patient is order.by else "doses",
        "the" if owner is order.by else f"{owner.name}'s own",
    )
    telling.tell(battle, "power", order.by, how, patient, f"{whose} {potion.name.lower()}")
    patient.being = harm.heal(battle.referee, patient.being, *harm.dose(potion, patient.being))


def _heal(battle: Battle, order: Order) -> None:
    assert order.card
    battle.referee.note(f"{order.by.name} plays {order.card}.")
    how = "mends" if order.whom is order.by else "tends"
    telling.tell(battle, "power", order.by, how, order.whom, str(order.card))
    if not order.by.hostile:
        battle.referee.mark_also(Beat("harm", order.by.name, what=ACES, amount=1, price=ACES))
    order.whom.being = harm.heal(battle.referee, order.whom.being, order.card.healing)


def _armour(battle: Battle, order: Order) -> None:
    order.by.shift(armour=order.armour)
    cost = counted(order.actions, "Action")
    battle.referee.note(
        f"{order.by.name} activates {order.armour} armour ({cost}).", topic="armour"
    )
    battle.referee.mark("working")


def _play(battle: Battle, order: Order) -> None:
    fighter, card = order.by, order.card
    assert card
    fighter.shift(lasting=card, lasts_until=battle.fight.round + card.ace.lasts - 1)
    news = f"{fighter.name} plays {card}, for {counted(card.ace.lasts, 'round')}"
    if card.ace.boosts == "armour" and (worn := gear.armour_of(fighter.being.pack)):
        fighter.shift(armour=worn)
        battle.referee.note(f"{news}, and activates {worn} armour.", topic="armour")
    else:
        battle.referee.note(f"{news}.")
    telling.ace(battle, order)


def _recover(battle: Battle, order: Order) -> None:
    state = "stunned" if order.by.stance.stunned else "surprised"
    if roll_contest(
        battle, order, f"{order.by.name} tries to recover", "recovers", f"still {state}"
    ):
        order.by.shift(stunned=False, surprised=False)


def _hide(battle: Battle, order: Order) -> None:
    order.by.shift(
        hidden=roll_contest(battle, order, f"{order.by.name} tries to hide", "hidden", "seen")
    )


def _search(battle: Battle, order: Order) -> None:
    if roll_contest(
        battle, order, f"{order.by.name} looks for {order.whom.name}", "found", "not found"
    ):
        order.whom.shift(hidden=False)


def _trick(battle: Battle, order: Order) -> None:
    what = f"{order.by.name} tries a trick on {order.whom.name}"
    order.whom.shift(
        wary=True, surprised=roll_contest(battle, order, what, "surprised", "not fooled")
    )


def _appeal(battle: Battle, order: Order) -> None:
    """Appeal a ruling (section 5). The dice stand in for the game master's second thoughts."""
    fighter, stance = order.by, order.by.stance
    if not roll_contest(battle, order, f"{fighter.name} appeals", "allowed", "the ruling stands"):
        fighter.shift(upheld=(*stance.upheld, order.ruling))
    elif order.ruling == "engaged":
        battle.disengage(fighter, battle.foes)
    else:
        fighter.shift(overturned=(*stance.overturned, order.ruling))


def _goal(battle: Battle, order: Order) -> None:
    goal = order.goal
    assert goal
    what = f"{order.by.name}: {goal.text}"
    if not goal.check:
        battle.referee.note(what)
        telling.goal(battle, order, "succeeds")
    if not goal.check or roll_contest(battle, order, what, "success", "failure"):
        feats = (*battle.fight.feats, GoalReached(goal.id, order.by.id))
        battle.fight = replace(battle.fight, feats=feats, achieved=goal.id if goal.ends else "")


_EFFECTS: dict[Act, Callable[[Battle, Order], None]] = {
    "close": _move,
    "approach": _move,
    "withdraw": _move,
    "flee": _flee,
    "draw": _draw,
    "reload": _reload,
    "potion": _potion,
    "heal": _heal,
    "armour": _armour,
    "play": _play,
    "recover": _recover,
    "hide": _hide,
    "search": _search,
    "trick": _trick,
    "appeal": _appeal,
    "goal": _goal,
}
