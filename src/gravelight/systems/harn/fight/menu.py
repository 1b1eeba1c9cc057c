"""Asking the player for an order or a defence."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, counted
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import (
    AIM_KEY,
    GRAPPLE_KEY,
    MORE_KEY,
    POWERS_KEY,
    Chooser,
    Entry,
    Menu,
)
from gravelight.systems.harn.fight import advice, auto_play, foe_tactics, plans, wording
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.rules.anatomy import AIMS
from gravelight.systems.harn.rules.fight.state import Defence, Order
from gravelight.systems.harn.standing_orders import STANDING_ORDERS, review
from gravelight.systems.harn.world import standing_orders

Choice = Order | Defence | Option  # the only such options are _DEFEND and STANDING_ORDERS

_DEFEND = Option("auto-defence", "Auto: every defence", key="d")
_AIMED = Option("aimed", "Aimed counterstrike…", key="i", other_key=AIM_KEY)


class _Submenu(NamedTuple):
    """Narrows its orders down to one, by asking about each of `facets` in which they differ."""

    option: Option
    facets: tuple[str, ...]


_AIM = Option("aimed", "Aimed blow…", key="i", other_key=AIM_KEY)
_GRAPPLE = Option("grapple", "Grapple…", key="r", other_key=GRAPPLE_KEY)
_WORK = Option("work", "Cast or invoke…", key="e", other_key=POWERS_KEY)
_OTHER = Option("more", "More…", key="o", other_key=MORE_KEY)
_AIMING = _Submenu(_AIM, ("target", "aim", "weapon"))
_MORE = _Submenu(_OTHER, ("act", "target", "weapon", "points"))
_ARMING = _Submenu(Option("weapon", "Weapon and aspect…", key="e"), ("target", "weapon"))
_SIGHTING = _Submenu(Option("sight", "Aiming point…", key=AIM_KEY), ("weapon", "target", "aim"))
_SUBMENUS = {
    "strike": _AIMING,
    "grapple": _Submenu(_GRAPPLE, ("target", "part", "hands")),
    "shoot": _Submenu(Option("missile", "Missiles…", key="i"), ("weapon", "target")),
    "work": _Submenu(_WORK, ("deed", "target", "points")),
    "advance": _Submenu(Option("move", "Move…", key="v"), ("target",)),
    **dict.fromkeys(("pray", "call", "mount", "dismount"), _MORE),
}
_QUESTIONS = {"target": "whom?", "weapon": "with what?", "aim": "where?"}
_QUESTIONS |= {"part": "where?", "hands": "how?", "points": "for how much piety?"}


def _listed_first(combat: Combat, id: str, orders: Sequence[Order]) -> Iterator[Order]:
    """Yield the main menu's orders: the likeliest of each kind with a submenu, and all the rest."""
    yield from (foe_tactics.best_strike(combat, id, each.id) for each in combat.engaging(id))
    shots = [each for each in orders if each.act == "shoot"]
    if shots and combat.weapon(id, shots[0].weapon).is_a_missile:
        yield shots[0]
    if not any(each.act == "engage" for each in orders):
        yield from [each for each in orders if each.act == "advance"][:1]
    yield from (each for each in orders if each.act not in _SUBMENUS)


def _facet(combat: Combat, id: str, order: Order, facet: str) -> tuple[str, str]:
    """Return the id and the label of the option that stands for this facet of an order."""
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


class _Guide(NamedTuple):
    """What is said beside each order, and the order to be highlighted where it is on offer."""

    explain: Callable[[Order], str]
    summarise: Callable[[Order], str]
    break_down: Callable[[Order], str]
    advised: Order

    def option(self, id: str, label: str, order: Order, *, sensible: bool, key: str = "") -> Option:
        option = Option(id, label, key=key, explain=partial(self.explain, order), sensible=sensible)
        return self.summed_up(option, order)

    def summed_up(self, option: Option, order: Order) -> Option:
        summarise, break_down = partial(self.summarise, order), partial(self.break_down, order)
        return replace(option, summarise=summarise, break_down=break_down)


def _narrow(
    combat: Combat,
    id: str,
    facets: Sequence[str],
    orders: Sequence[Order],
    guide: _Guide,
    *,
    asked: bool = False,
) -> Menu[Choice] | Order:
    """Return the next question about the orders, or the one that is left. It asks at least once."""
    if not facets:
        return orders[0]
    facet, groups = facets[0], dict[tuple[str, str], list[Order]]()
    for order in orders:
        groups.setdefault(_facet(combat, id, order, facet), []).append(order)
    if len(groups) == 1 and facet not in ("act", "deed") and (asked or facets[1:]):
        return _narrow(combat, id, facets[1:], orders, guide, asked=asked)

    def entries() -> Iterator[Entry[Choice]]:
        best = advice.likeliest(combat, id, orders, guide.advised)
        for (key, label), group in groups.items():
            narrower = partial(_narrow, combat, id, facets[1:], group, guide, asked=True)
            option = guide.option(key, label, group[0], sensible=best in group)
            if best and option.sensible:  # its summary is of the order that it leads to
                option = guide.summed_up(option, best)
            yield option, narrower

    return Menu(f"{combat[id].subject}: {_QUESTIONS.get(facet, 'which?')}", entries)


def _choose(combat: Combat, id: str, menu: Menu[Choice]) -> Choice | None:
    """Put a menu to the player, with the map and the sheets up to date, unless Auto is playing."""
    if combat.fight.auto:
        return None
    combat.store(asking=id)
    chooser = Chooser(combat.run, auto_round_in_submenus=False)
    chosen = chooser.choose(menu)
    combat.fight = replace(combat.fight, auto=chooser.auto)
    return chosen


def _order_entries(combat: Combat, id: str) -> Iterator[Entry[Choice]]:
    orders, advised = list(plans.orders(combat, id)), advice.sensible_order(combat, id)
    guide = _Guide(
        partial(wording.detail, combat, id),
        partial(advice.summary, combat, id),
        partial(advice.breakdown, combat, id),
        advised,
    )
    listed = {_order_id(each): each for each in _listed_first(combat, id, orders)}
    for key, order in listed.items():
        # The app shows no detail beside an option that has a letter, and this one is a warning.
        letter = "x" if order.act == "flee" and not wording.abandoned(combat) else ""
        label = wording.label(combat, id, order)
        yield guide.option(key, label, order, sensible=order == advised, key=letter), order
    under: dict[_Submenu, list[Order]] = {}
    for order in (each for each in orders if each.act in _SUBMENUS):
        under.setdefault(_SUBMENUS[order.act], []).append(order)
    for submenu, group in under.items():
        if any(each not in listed.values() for each in group):
            leads_there = advised in group and advised not in listed.values()
            option = replace(submenu.option, sensible=leads_there)
            yield option, partial(_narrow, combat, id, submenu.facets, group, guide)
    for option, value in _finer_entries(combat, id, orders, guide):
        yield replace(option, is_extra=True), value
    yield from ((replace(each, is_extra=True), each) for each in advice.barred(combat, id, orders))


def _finer_entries(
    combat: Combat, id: str, orders: Sequence[Order], guide: _Guide
) -> Iterator[Entry[Choice]]:
    """Yield the entries for what the plain orders leave to judgement."""
    aim = standing_orders(combat.run, id).blows_at
    strikes = [each for each in orders if each.act == "strike" and each.aim == aim]
    shots = [replace(each, aim=at) for each in orders if each.act == "shoot" for at in AIMS]
    for submenu, group in ((_ARMING, strikes), (_SIGHTING, shots)):
        if len(group) > 1:
            yield submenu.option, partial(_narrow, combat, id, submenu.facets, group, guide)
    if not (combat.engaging(id) or combat[id].prone):
        wait = plans.waiting(combat, id)
        label = wording.label(combat, id, wait)
        yield guide.option("wait", label, wait, sensible=wait == guide.advised, key="r"), wait
    yield STANDING_ORDERS, STANDING_ORDERS


def _order_id(order: Order) -> str:
    what = order.target or order.deed or order.weapon
    return f"{order.act}-{what}" if what else order.act


def ask_order(combat: Combat, id: str, *, free: bool) -> Order:
    """Ask what someone does in their turn, or with the `free` action of a Tactical Advantage."""
    title = combat[id].subject + (", with the advantage" if free else "")
    entries = partial(_order_entries, combat, id)
    while (chosen := _choose(combat, id, Menu(title, entries))) is STANDING_ORDERS:
        review(combat.run, combat[id].being)
    if isinstance(chosen, Order):
        return chosen
    order = auto_play.order_for(combat, id)
    combat.is_autos_retreat = order.act == "flee" and combat[id].mood != "fleeing"
    return order


def ask_defence(combat: Combat, attacker: str, order: Order, among: list[Defence]) -> Defence:
    """Ask how the target of an attack meets it, if they have a choice."""
    id, explain = order.target, partial(wording.defence_detail, combat, attacker, order)

    def aim() -> Menu[Choice] | Order:
        strikes = list(plans.strikes(combat, id, attacker))
        usual = foe_tactics.best_strike(combat, id, attacker)
        guide = _Guide(lambda each: explain(_counter(each)), lambda _: "", lambda _: "", usual)
        return _narrow(combat, id, _AIMING.facets, strikes, guide)

    def entries() -> Iterator[Entry[Choice]]:
        named = {_defence_id(each): each for each in among}
        best = foe_tactics.best_defence(combat, attacker, order, among)
        for key, each in named.items():
            label = wording.defence_label(combat, id, each)
            yield Option(key, label, explain=partial(explain, each), sensible=each == best), each
        if "counterstrike" in named:
            yield _AIMED, aim
        yield _DEFEND, _DEFEND

    if len(among) > 1 and not combat.fight.auto_defence:
        chosen = _choose(combat, id, Menu(_threat(combat, attacker, order), entries))
        if isinstance(chosen, Order | Defence):
            return _counter(chosen) if isinstance(chosen, Order) else chosen
        if chosen is _DEFEND:
            combat.fight = replace(combat.fight, auto_defence=True)
    return foe_tactics.best_defence(combat, attacker, order, among)


def _counter(strike: Order) -> Defence:
    return Defence("counterstrike", strike.weapon, strike)


def _defence_id(defence: Defence) -> str:
    if defence.guard == "block":
        return f"block-{defence.weapon}"
    return f"work-{defence.order.deed}" if defence.order and defence.order.deed else defence.guard


def _threat(combat: Combat, attacker: str, order: Order) -> str:
    verb = {"strike": "strikes", "shoot": "shoots", "grapple": "grabs"}[order.act]
    return f"{combat[attacker].subject} {verb} at {combat[order.target].name}"
