"""Asking the player what to spend each Action on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import get_args

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import MORE_KEY, Chooser, Entry, Menu
from gravelight.engine.menus import option
from gravelight.engine.run import Run
from gravelight.systems.cryptcrawl import standing_orders
from gravelight.systems.cryptcrawl.fight import auto_play, foe_tactics, obstacles, odds
from gravelight.systems.cryptcrawl.fight.foe_tactics import is_thrifty
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Moment, Order
from gravelight.systems.cryptcrawl.wording import SEGMENT_TITLES, card_effect
from gravelight.systems.cryptcrawl.world import StandingOrders, change, world

MORE = Option("more", "More…", key="e", other_key=MORE_KEY)
_STANDING = Option("standing-orders", f"{standing_orders.TITLE}…", key="y", is_extra=True)
_PASS, _ARMOUR_UP, _SUBDUE = "pass", "armour-up", "subdue"
_ATTACKS = ("strike", "shoot")
_SELDOM = ("withdraw", "draw", "hide", "appeal", "approach", "potion", "flee")
_MOST_TARGETS = 3  # listed one by one; more are behind a second question

Choice = Order | StandingOrders | str  # the text is _PASS, _ARMOUR_UP or _SUBDUE


class RoundMenu:
    """Chooses every order of a round: the monsters' by their tactics, and the party's by asking."""

    def __init__(self, run: Run, battle: Battle) -> None:
        self.run = run
        self.chooser = Chooser(battle.referee, "fight" if battle.fight.auto else "")
        self.armouring = False

    def __call__(self, battle: Battle, moment: Moment) -> Order | None:
        if moment.orders[0].by.hostile:
            return foe_tactics.Tactics.choose(battle, moment)
        chosen = None if self.chooser.auto else self._ask(battle, moment)
        if chosen is None:
            order = auto_play.AutoPlay.choose(battle, moment)
            battle.is_autos_retreat = order is not None and order.kind == "flee"
            return order
        if isinstance(chosen, StandingOrders):
            change(self.run, standing_orders=chosen)
            return self(battle, moment)
        return chosen if isinstance(chosen, Order) else None

    def _ask(self, battle: Battle, moment: Moment) -> Choice | None:
        standing = world(self.run).standing_orders
        is_warm_up = moment.segment == "warm-up"
        # The first round's is always asked, since a weapon can then be readied for nothing.
        usual = standing.warm_up if is_warm_up and battle.fight.round > 1 else "ask"
        if ways := _ways_to_recover(moment):
            if not standing.asks_recovery:
                if len(ways) == 1:
                    return ways[0]
                forced = Moment(moment.segment, ways)
                return _OrderMenu(battle, forced, standing, may_pass=False).ask(self.chooser)
            usual = "ask"
        if usual == "begin":
            return _PASS
        if usual == "ask" and not (self.armouring and is_warm_up):
            chosen = _OrderMenu(battle, moment, standing).ask(self.chooser)
            if chosen != _ARMOUR_UP:
                return chosen
            self.armouring = True
        return next(iter(_armour_for_all(moment.orders)), _PASS)


def _ways_to_recover(moment: Moment) -> list[Order]:
    """List the orders of the first who is dazed, and can try to recover without an Ace."""
    dazed = next((order.by for order in moment.orders if order.by.dazed), None)
    may_try = moment.segment in ("warm-up", "go-time")
    return [order for order in moment.orders if may_try and order.by is dazed]


def _armour_for_all(orders: Iterable[Order]) -> list[Order]:
    """Pick the most armour that each can activate, and still have an Action for their turn."""
    chosen: dict[str, Order] = {}
    for order in orders:
        if order.kind == "armour" and order.actions < order.by.stance.actions and is_thrifty(order):
            chosen.setdefault(order.by.id, order)
    return list(chosen.values())


class _OrderMenu:
    """The menu of one moment."""

    def __init__(
        self, battle: Battle, moment: Moment, standing: StandingOrders, *, may_pass: bool = True
    ) -> None:
        self.battle, self.moment, self.standing, self.may_pass = battle, moment, standing, may_pass
        self.fighter = moment.orders[0].by
        self.for_all = moment.segment == "warm-up" and may_pass
        self.named = self.for_all and len(battle.party) > 1

    def ask(self, chooser: Chooser) -> Choice | None:
        """Put the menu to the player. Meanwhile the board shows the segment, and who is asked."""
        battle, fight = self.battle, self.battle.fight
        asking = "" if self.for_all else self.fighter.id
        battle.fight = replace(fight, asking=asking, segment=SEGMENT_TITLES[self.moment.segment])
        while (chosen := chooser.choose(Menu[Choice](self.title(), self.main))) == _SUBDUE:
            self.fighter.shift(subduing=not self.fighter.stance.subduing)
        battle.fight = replace(fight, auto=chooser.auto_to_the_end)
        return chosen

    def title(self) -> str:
        if self.for_all:
            return "Warm Up"
        threat, fighter = self.moment.threat, self.fighter
        left = f"{fighter.name} has {counted(fighter.stance.actions, 'Action')}"
        if threat is None:
            return f"{SEGMENT_TITLES[self.moment.segment]}: {left}"
        verb = "shoots" if threat.kind == "shoot" else "attacks"
        verb = "could strike too" if self.moment.in_passing else verb
        return f"Reaction: {threat.by.name} {verb} at +{rollers.attacker(threat).bonus}, and {left}"

    def is_under_more(self, order: Order) -> bool:
        """Whether an order is listed under More: it is seldom wanted, and is not advised now."""
        if self.moment.segment == "warm-up":
            return order.kind == "draw"
        is_friendly = order.kind == "close" and not order.whom.hostile
        in_reach = order.kind == "close" and any(e.kind in _ATTACKS for e in self.moment.orders)
        if self.moment.segment != "go-time" or (order.target and not order.whom.active):
            return False
        return (order.kind in _SELDOM or is_friendly or in_reach) and order != self.advised

    @cached_property
    def advised(self) -> Order | None:
        return auto_play.AutoPlay.choose(self.battle, self.moment)

    def groups(self, more: bool) -> dict[str, list[Order]]:
        """Group the orders by option id. Orders that differ only in their target may share one."""
        alike = defaultdict(list)
        for order in self.moment.orders:
            if self.is_under_more(order) == more:
                alike[order.by.id, odds.id_of(order, aimed=False)].append(order)
        groups: dict[str, list[Order]] = {}
        for (who, id), orders in alike.items():
            prefix = f"{who} " if self.named else ""
            if len(orders) > (1 if orders[0].card else _MOST_TARGETS):
                groups[prefix + id] = orders
            else:
                groups |= {prefix + odds.id_of(order): [order] for order in orders}
        return groups

    def main(self) -> Iterator[Entry[Choice]]:
        yield from map(self.plain_entry, self.leading_options() if self.may_pass else ())
        yield from self.entries(more=False)
        yield from map(self.plain_entry, self.trailing_options())
        if self.groups(more=True):
            yield MORE, Menu[Choice](self.title(), self.more)
        if self.moment.segment == "warm-up" or not self.groups(more=True):
            yield from self.standing_entry()

    def more(self) -> Iterator[Entry[Choice]]:
        yield from self.entries(more=True)
        if self.moment.segment != "warm-up":
            yield from self.standing_entry(Menu[Choice](self.title(), self.more))

    def standing_entry(self, parent: Menu[Choice] | None = None) -> Iterator[Entry[Choice]]:
        if self.moment.segment in ("warm-up", "go-time"):
            changes = partial(standing_orders.changes_to, self.standing)
            yield _STANDING, Menu[Choice](standing_orders.TITLE, changes, parent)

    def plain_entry(self, option: Option) -> Entry[Choice]:
        """Make an entry of an option that is no order. It is sensible if Auto would do as much."""
        advised = self.advised
        would_armour = advised is not None and advised.kind == "armour"
        is_sensible = {_PASS: advised is None, _ARMOUR_UP: would_armour}.get(option.id, False)
        return replace(option, sensible=is_sensible), option.id

    def leading_options(self) -> Iterator[Option]:
        moment, threat = self.moment, self.moment.threat
        if self.for_all:
            if armour := _armour_for_all(moment.orders):
                costs = (
                    f"{e.by.name} {e.armour} for {counted(e.actions, 'Action')}" for e in armour
                )
                entry = option(_ARMOUR_UP, "Armour up, and begin", terms := ", ".join(costs))
                yield replace(entry, summarise=lambda: f"this round only: {terms}")
            yield option(_PASS, "Begin", "roll initiative, and keep the Actions")
        elif threat and moment.in_passing:
            yield option(_PASS, "Ignore it", "it strikes if they get away")
        elif threat:
            risk = partial(odds.risk, self.battle, threat)
            yield _described(Option(_PASS, "Free defence"), risk)

    def trailing_options(self) -> Iterator[Option]:
        segment = self.moment.segment
        if self.may_pass and segment == "go-time":
            yield Option(_PASS, "Hold the rest", key="o")
        elif self.may_pass and segment == "cool-down":
            yield option(_PASS, "Keep the Aces", "each unspent Action heals 1")
        if any(order.kind == "strike" for order in self.moment.orders):
            words = "Strike to kill" if self.fighter.stance.subduing else "Strike to subdue"
            yield Option(_SUBDUE, words, key="d")

    def entries(self, more: bool) -> Iterator[Entry[Choice]]:
        for id, orders in self.groups(more).items():
            chosen = (
                Menu[Choice]("Which one?", partial(self.targets, orders))
                if orders[1:]
                else orders[0]
            )
            yield self.option(id, orders), chosen
        if self.moment.segment == "go-time" and not self.fighter.dazed:
            locked = obstacles.rare if more else obstacles.usual
            for each in locked(self.battle, self.fighter):
                yield replace(each, is_extra=True), each.id

    def option(self, id: str, orders: Sequence[Order]) -> Option:
        order = orders[0]
        prefix = f"{order.by.name}: " if self.named else ""
        if len(orders) == 1:
            return self.with_odds(id, prefix + odds.label(order), order)
        label = prefix + odds.label(order, "a foe" if order.whom.hostile else "a friend") + "…"
        detail = partial(odds.detail, self.battle, order, self.moment.threat)

        def describe(form: odds.Form) -> str:
            return card_effect(order.card) if order.card else f"{order.whom.name}: {detail(form)}"

        return _described(Option(id, label, sensible=self.advised in orders), describe)

    def targets(self, orders: Sequence[Order]) -> Iterator[Entry[Choice]]:
        """Yield one entry for each target. Failing Auto's choice, any safe one is sensible."""
        for order in orders:
            option = self.with_odds(order.whom.id, order.whom.name, order)
            if self.advised not in orders:
                option = replace(option, sensible=not odds.friends_at_risk(self.battle, order))
            yield option, order

    def with_odds(self, id: str, label: str, order: Order) -> Option:
        detail = partial(odds.detail, self.battle, order, self.moment.threat)
        return _described(Option(id, label, sensible=order == self.advised), detail)


def _described(option: Option, describe: Callable[..., str]) -> Option:
    """Give an option each `odds.Form` of its description."""
    explain, summarise, break_down = (partial(describe, form=e) for e in get_args(odds.Form))
    return replace(option, explain=explain, summarise=summarise, break_down=break_down)
