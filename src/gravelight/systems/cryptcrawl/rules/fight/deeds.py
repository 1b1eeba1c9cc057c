"""Everything that an Action can buy, other than an attack and the guard against it."""

from collections.abc import Callable

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.fight.battle import AIMING_RANGE, Battle, Deed, Kind
from gravelight.systems.cryptcrawl.rules.fight.paying import contend, pay
from gravelight.systems.cryptcrawl.rules.fight.state import Feat


def perform(battle: Battle, deed: Deed) -> None:
    pay(battle, deed)
    _DOINGS[deed.kind](battle, deed)


def destination(battle: Battle, move: Deed) -> int:
    if move.kind == "withdraw":
        return battle.away(move.by, move.whom)
    return battle.toward(move.by, move.whom, AIMING_RANGE if move.kind == "approach" else 1)


def _move(battle: Battle, deed: Deed) -> None:
    battle.move(deed.by, destination(battle, deed))
    if not (deed.by.hostile and deed.by.stance.hidden):
        verb = "falls back" if deed.kind == "withdraw" else "moves up"
        battle.referee.note(f"{deed.by.name} {verb}: {deed.by.gap_to(deed.whom)}.")


def _flee(battle: Battle, deed: Deed) -> None:
    fighter = deed.by
    battle.move(fighter, max(0, fighter.stance.at - fighter.being.total.move))
    if fighter.stance.at == 0:
        battle.disengage(fighter, list(battle))
        fighter.shift(fled=True, engaging=())
    news = "gets out" if fighter.stance.fled else "runs for the way out"
    battle.referee.note(f"{fighter.name} {news}.")


def _draw(battle: Battle, deed: Deed) -> None:
    assert deed.gear
    deed.by.shift(held=deed.gear)
    battle.referee.note(f"{deed.by.name} readies: {deed.gear.name}")


def _reload(battle: Battle, deed: Deed) -> None:
    stance = deed.by.stance
    deed.by.shift(empty=tuple(name for name in stance.empty if name != stance.held.name))
    battle.referee.note(f"{deed.by.name} readies another shot.")


def _potion(battle: Battle, deed: Deed) -> None:
    potion, patient = deed.gear, deed.whom
    assert potion
    owner = deed.by if potion in gear.of_kind(deed.by.being.pack, "potion") else patient
    owner.being = replace(owner.being, pack=gear.stow(owner.being.pack, potion, -1))
    verb = "drinks" if patient is deed.by else f"gives {patient.name}"
    battle.referee.note(f"{deed.by.name} {verb}: {potion.name}")
    patient.being = harm.heal(battle.referee, patient.being, *harm.dose(potion, patient.being))


def _heal(battle: Battle, deed: Deed) -> None:
    assert deed.card
    battle.referee.note(f"{deed.by.name} plays {deed.card}.")
    deed.whom.being = harm.heal(battle.referee, deed.whom.being, deed.card.healing)


def _armour(battle: Battle, deed: Deed) -> None:
    deed.by.shift(armour=deed.armour)
    cost = counted(deed.actions, "Action")
    battle.referee.note(f"{deed.by.name} activates {deed.armour} armour ({cost}).", topic="armour")


def _play(battle: Battle, deed: Deed) -> None:
    fighter, card = deed.by, deed.card
    assert card
    fighter.shift(lasting=card, lasts_until=battle.fight.round + card.ace.lasts - 1)
    news = f"{fighter.name} plays {card}, for {counted(card.ace.lasts, 'round')}"
    if card.ace.boosts == "armour" and (worn := gear.armour_of(fighter.being.pack)):
        fighter.shift(armour=worn)
        battle.referee.note(f"{news}, and activates {worn} armour.", topic="armour")
    else:
        battle.referee.note(f"{news}.")


def _recover(battle: Battle, deed: Deed) -> None:
    state = "stunned" if deed.by.stance.stunned else "surprised"
    if contend(battle, deed, f"{deed.by.name} tries to recover", "recovers", f"still {state}"):
        deed.by.shift(stunned=False, surprised=False)


def _hide(battle: Battle, deed: Deed) -> None:
    deed.by.shift(hidden=contend(battle, deed, f"{deed.by.name} tries to hide", "hidden", "seen"))


def _search(battle: Battle, deed: Deed) -> None:
    if contend(battle, deed, f"{deed.by.name} looks for {deed.whom.name}", "found", "not found"):
        deed.whom.shift(hidden=False)


def _trick(battle: Battle, deed: Deed) -> None:
    what = f"{deed.by.name} tries a trick on {deed.whom.name}"
    deed.whom.shift(wary=True, surprised=contend(battle, deed, what, "surprised", "not fooled"))


def _appeal(battle: Battle, deed: Deed) -> None:
    """Appeal a ruling (section 5). The dice stand in for the game master's second thoughts."""
    fighter, stance = deed.by, deed.by.stance
    if not contend(battle, deed, f"{fighter.name} appeals", "allowed", "the ruling stands"):
        fighter.shift(upheld=(*stance.upheld, deed.ruling))
    elif deed.ruling == "engaged":
        battle.disengage(fighter, battle.foes)
    else:
        fighter.shift(overturned=(*stance.overturned, deed.ruling))


def _goal(battle: Battle, deed: Deed) -> None:
    goal = deed.goal
    assert goal
    what = f"{deed.by.name}: {goal.text}"
    if not goal.deed:
        battle.referee.note(what)
    if not goal.deed or contend(battle, deed, what, "success", "failure"):
        feats = (*battle.fight.feats, Feat(goal.id, deed.by.id))
        battle.fight = replace(battle.fight, feats=feats, achieved=goal.id if goal.ends else "")


_DOINGS: dict[Kind, Callable[[Battle, Deed], None]] = {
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
