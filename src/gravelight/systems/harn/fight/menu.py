"""Asking the player for an order or a defence."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.names import capitalised, counted
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK
from gravelight.systems.harn.fight import foe_tactics, plans, wording
from gravelight.systems.harn.fight.combat import AUTO, Combat
from gravelight.systems.harn.rules.fight.state import Defence, Order

_ROUND = Option("auto-round", "Auto: this round", key="a")
_DEFEND = Option("auto-defence", "Auto: every defence", key="d")
_AIMED = Option("aimed", "Aimed counterstrike…", key="i")
_AUTOS = (_ROUND.id, AUTO.id, _DEFEND.id)


class _Submenu(NamedTuple):
    """It narrows its orders down by asking about each of `facets` in which they differ."""

    id: str
    label: str
    key: str
    facets: tuple[str, ...]


_AIMING = _Submenu("aimed", "Aimed blow…", "i", ("target", "aim", "weapon"))
_MORE = _Submenu("more", "More…", "o", ("act", "target", "weapon", "points"))
_SUBMENUS = {
    "strike": _AIMING,
    "grapple": _Submenu("grapple", "Grapple…", "r", ("target", "part", "hands")),
    "shoot": _Submenu("missile", "Missiles…", "i", ("weapon", "target")),
    "work": _Submenu("work", "Cast or invoke…", "e", ("deed", "target", "points")),
    "advance": _Submenu("move", "Move…", "v", ("target",)),
    **dict.fromkeys(("pray", "call", "mount", "dismount"), _MORE),
}
_QUESTIONS = {"target": "whom?", "weapon": "with what?", "aim": "where?"}
_QUESTIONS |= {"part": "where?", "hands": "how?", "points": "for how much piety?"}


def _in_plain_sight(combat: Combat, id: str, orders: Sequence[Order]) -> Iterator[Order]:
    """The likeliest of each kind that has a submenu, and all of the rest."""
    yield from (foe_tactics.best_strike(combat, id, each.id) for each in combat.engaging(id))
    shots = [each for each in orders if each.act == "shoot"]
    if shots and combat.weapon(id, shots[0].weapon).ranges[0] >= 0:
        yield shots[0]
    if not any(each.act == "engage" for each in orders):
        yield from [each for each in orders if each.act == "advance"][:1]
    yield from (each for each in orders if each.act not in _SUBMENUS)


def _facet(combat: Combat, id: str, order: Order, facet: str) -> tuple[str, str]:
    """An option's id and label."""
    match facet:
        case "act" | "deed":
            what = order.deed or order.target
            return f"{order.act}-{what}".rstrip("-"), wording.label(combat, id, order)
        case "target":
            return order.target, combat[order.target].subject if order.target else ""
        case "weapon" if order.aspect:
            name = capitalised(wording.weapon_name(combat, id, order))
            return f"{order.weapon}-{order.aspect}", f"{name}, {order.aspect}"
        case "weapon":
            return order.weapon, capitalised(wording.weapon_name(combat, id, order))
        case "hands":
            return str(order.hands), "Both hands" if order.hands == 2 else "One hand"
        case "points":
            return str(order.points), counted(order.points, "point") if order.points else "None"
    return getattr(order, facet), capitalised(getattr(order, facet) or "")


def _narrow(
    combat: Combat,
    id: str,
    menu: _Submenu,
    orders: Sequence[Order],
    explain: Callable[[Order], str],
) -> Order | str:
    """An order, or the id of an answer that is none. It always asks at least once."""
    asked = False
    for facet in menu.facets:
        groups: dict[tuple[str, str], list[Order]] = {}
        for order in orders:
            groups.setdefault(_facet(combat, id, order, facet), []).append(order)
        is_last = facet == menu.facets[-1]
        if len(groups) > 1 or facet in ("act", "deed") or (is_last and not asked):
            options = [
                Option(key, label, explain=partial(explain, group[0]))
                for (key, label), group in groups.items()
            ]
            text = f"{combat[id].subject}: {_QUESTIONS.get(facet, 'which?')}"
            answer, asked = combat.ask(id, text, partial(tuple, (*options, BACK, AUTO))), True
            if answer in (BACK.id, AUTO.id):
                return answer
            orders = next(group for (key, _), group in groups.items() if key == answer)
    return orders[0]


def _follow(combat: Combat, answer: str) -> None:
    if answer == _DEFEND.id:
        combat.fight = replace(combat.fight, auto_defence=True)
    else:
        combat.fight = replace(combat.fight, auto="fight" if answer == AUTO.id else "round")


class _Orders:
    """Worked out when the menu is first read, which a bot that takes the advice never does."""

    def __init__(self, combat: Combat, id: str) -> None:
        self.combat, self.id = combat, id
        self.explain = partial(wording.detail, combat, id)

    @cached_property
    def open(self) -> list[Order]:
        return list(plans.orders(self.combat, self.id))

    @cached_property
    def shown(self) -> dict[str, Order]:
        found = _in_plain_sight(self.combat, self.id, self.open)
        names = ((e.act, e.target or e.deed or e.weapon, e) for e in found)
        return {f"{act}-{what}" if what else act: order for act, what, order in names}

    @cached_property
    def hidden(self) -> dict[_Submenu, list[Order]]:
        found: dict[_Submenu, list[Order]] = {}
        for order in (each for each in self.open if each.act in _SUBMENUS):
            found.setdefault(_SUBMENUS[order.act], []).append(order)
        in_sight = self.shown.values()
        return {menu: each for menu, each in found.items() if any(o not in in_sight for o in each)}

    def options(self) -> Iterator[Option]:
        for key, order in self.shown.items():
            label = wording.label(self.combat, self.id, order)
            # The app shows no detail beside an option that has a letter, and this one is a warning.
            letter = "x" if order.act == "flee" and not wording.abandoned(self.combat) else ""
            yield Option(key, label, key=letter, explain=partial(self.explain, order))
        yield from (Option(each.id, each.label, key=each.key) for each in self.hidden)
        yield from (_ROUND, AUTO)


def order(combat: Combat, id: str, *, free: bool) -> Order:
    menu, text = _Orders(combat, id), combat[id].subject + ", with the advantage" * free
    while not combat.fight.auto:
        answer: Order | str = combat.ask(id, text, menu.options)
        if answer not in _AUTOS and isinstance(answer, str):
            if answer in menu.shown:
                return menu.shown[answer]
            submenu = next(each for each in menu.hidden if each.id == answer)
            answer = _narrow(combat, id, submenu, menu.hidden[submenu], menu.explain)
        if isinstance(answer, Order):
            return answer
        if answer in _AUTOS:
            _follow(combat, answer)
    return foe_tactics.order(combat, id)


def defence(combat: Combat, attacker: str, order: Order, among: list[Defence]) -> Defence:
    id = order.target
    explain = partial(wording.defence_detail, combat, attacker, order)
    named = {_id_of(each): each for each in among}

    def options() -> Iterator[Option]:
        for key, each in named.items():
            yield Option(
                key, wording.defence_label(combat, id, each), explain=partial(explain, each)
            )
        yield from [_AIMED] * ("counterstrike" in named)
        yield from (_DEFEND, _ROUND, AUTO)

    def counter(strike: Order) -> Defence:
        return Defence("counterstrike", strike.weapon, strike)

    while len(among) > 1 and not (combat.fight.auto or combat.fight.auto_defence):
        answer: Order | str = combat.ask(id, _threat(combat, attacker, order), options)
        if answer == _AIMED.id:
            strikes = list(plans.strikes(combat, id, attacker))
            answer = _narrow(combat, id, _AIMING, strikes, lambda each: explain(counter(each)))
        if isinstance(answer, Order):
            return counter(answer)
        if answer in named:
            return named[answer]
        if answer in _AUTOS:
            _follow(combat, answer)
    return foe_tactics.best_defence(combat, attacker, order, among)


def _id_of(defence: Defence) -> str:
    if defence.guard == "block":
        return f"block-{defence.weapon}"
    return f"work-{defence.order.deed}" if defence.order and defence.order.deed else defence.guard


def _threat(combat: Combat, attacker: str, order: Order) -> str:
    verb = {"strike": "strikes", "shoot": "shoots", "grapple": "grabs"}[order.act]
    return f"{combat[attacker].subject} {verb} at {combat[order.target].name}"
