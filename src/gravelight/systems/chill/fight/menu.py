"""Steps 1 and 2 of a round: the foes declare their orders, and the player gives each envoy's."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import (
    AIM_KEY,
    ALL_RUN,
    AUTO,
    MORE_KEY,
    POWERS_KEY,
    Chooser,
    Entry,
    Menu,
)
from gravelight.systems.chill.fight import advice, asides, auto_play, compulsions, foe_tactics
from gravelight.systems.chill.fight.odds import describe
from gravelight.systems.chill.fight.plan import MenuSection, Plan
from gravelight.systems.chill.fight.plans import plans, to_repeat
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.missiles import accept_risks
from gravelight.systems.chill.rules.fight.movement import declare
from gravelight.systems.chill.rules.fight.state import FLEE, Order

REPEAT = Option("repeat", "Repeat orders", key="r")
_SUBMENUS: dict[MenuSection, Option] = {
    "called": Option("called", "Called shot…", key="d", other_key=AIM_KEY),
    "attack": Option("attack", "Other attack…", key="o"),
    "move": Option("move", "Move…", key="v"),
    "art": Option("art", "The Art…", key="i", other_key=POWERS_KEY),
    "other": Option("other", "More…", key="e", other_key=MORE_KEY),
}

Choice = Order | Option  # one envoy's order; or REPEAT or ALL_RUN, for all who have none yet


def take_declarations(battle: Battle, lore: Collection[str]) -> str:
    """Declare an order for everyone who can act, the foes first. Return why Auto runs, if so."""
    retreat = ""
    ready = [f for f in battle if f.being.conscious and not (f.stance.gone or f.stance.dazed)]
    chooser, for_all = Chooser(battle.referee, "fight" if battle.fight.auto else ""), None
    for fighter in sorted(ready, key=lambda f: (not f.hostile, not isinstance(f.being, Envoy))):
        order = compulsions.forced_order(battle, fighter)
        if order is None and not isinstance(fighter.being, Envoy):
            order = foe_tactics.order_for(battle, fighter)
        while order is None and not chooser.auto:
            orders = _Orders(battle, fighter, lore, chooser)
            chosen = orders.implied_by(for_all) or orders.ask()
            if isinstance(chosen, Order):
                order = orders.paid_for(chosen)
            else:
                for_all = chosen
        declared = order or auto_play.order_for(battle, fighter, lore)
        if order is None and declared is FLEE:
            retreat = retreat or auto_play.reason_to_retreat(battle, lore)
        declare(battle, fighter, declared)
        accept_risks(battle, fighter)
        fighter.owed_a_shot = (
            order is not None and order.act == "shoot" and fighter in battle.envoys
        )
    battle.fight = replace(battle.fight, auto=chooser.auto_to_the_end)
    for fighter in ready:
        if fighter.plan.subject:
            asides.settle(battle, fighter)
    return retreat


def _without_approach(order: Order) -> Order:
    """Strip an order of the move that it happens to need this round."""
    incidental = order.move == "close" or order.act == "drag"
    return replace(order, move=None if incidental else order.move, spent=0)


@dataclass
class _Orders:
    """One envoy's menu."""

    battle: Battle
    fighter: Fighter
    lore: Collection[str]
    chooser: Chooser

    @cached_property
    def offered(self) -> list[Plan]:
        return plans(self.battle, self.fighter, self.lore)

    def implied_by(self, for_all: Option | None) -> Order | None:
        """Return what an answer for everyone means for this envoy, if it can be done."""
        if for_all is ALL_RUN:
            return auto_play.retreat(self.battle, self.fighter)
        if for_all is REPEAT and (last := to_repeat(self.battle, self.fighter)):
            wanted = _without_approach(last)
            orders = (o for plan in self.offered for o in plan.orders(self.battle, self.fighter))
            return next((each for each in orders if _without_approach(each) == wanted), None)
        return None

    def ask(self) -> Choice | None:
        """Put the menu to the player. Meanwhile the board shows the orders given so far."""
        battle, fight = self.battle, self.battle.fight
        intents = {each.id: each.order for each in battle if each.order}
        battle.fight = replace(fight, asking=self.fighter.id, intents=intents)
        title, sensible = self.fighter.being.subject, partial(self.sensible_plan, "main")
        chosen = self.chooser.choose(_AdvisedMenu(title, self.main, sensible))
        battle.fight = fight
        return chosen

    def paid_for(self, order: Order) -> Order:
        """Ask for and spend any Willpower on the Art. It is spent whatever comes of the order."""
        referee, user = self.battle.referee, self.fighter.being
        if order.act != "art" or not isinstance(user, Envoy):
            return order
        answer = art.ask_what_to_spend(referee, user, order.deed, AUTO)
        if answer == AUTO.id:
            self.chooser.auto = "fight"
        spent = int(answer) if answer.isdigit() else 0
        self.fighter.being = art.spend(referee, user, spent)
        return replace(order, spent=spent)

    def main(self) -> Iterator[Entry[Choice]]:
        yield from self.section("main")
        for name, option in _SUBMENUS.items():
            if any(plan.section == name for plan in self.offered):
                yield option, partial(self.submenu, name)
        if self.implied_by(REPEAT):
            yield replace(REPEAT, summarise=self.risks_of_repeating), REPEAT
        several = sum(envoy.being.standing for envoy in self.battle.envoys) > 1
        if several and routing.exits(self.battle, self.fighter):
            yield ALL_RUN, ALL_RUN

    def submenu(self, name: MenuSection) -> Menu[Choice]:
        heading = _SUBMENUS[name].label.removesuffix("…").lower()
        title = f"{self.fighter.being.subject}: {heading}"
        return _AdvisedMenu(title, partial(self.section, name), partial(self.sensible_plan, name))

    def section(self, name: MenuSection) -> Iterator[Entry[Choice]]:
        yield from (self.entry(plan) for plan in self.offered if plan.section == name)
        if name == "other":
            yield from asides.options(self.battle, self.fighter)

    def entry(self, plan: Plan) -> Entry[Choice]:
        def order() -> Order:
            return plan.orders(self.battle, self.fighter)[0]

        def explain() -> str:
            detail = describe(self.battle, self.fighter, order())
            return f"{plan.targets[0].name}: {detail}" if detail and plan.targets[1:] else detail

        def of_the_best(word: Callable[[Battle, Fighter, Order], str]) -> str:
            best = self.best_of(plan.orders(self.battle, self.fighter)) or order()
            detail = word(self.battle, self.fighter, best)
            is_one_of_many = detail and plan.targets[1:]
            return (
                f"{self.battle.fighters[best.target].name}: {detail}" if is_one_of_many else detail
            )

        def option(label: str) -> Option:
            summarise, working = (
                partial(of_the_best, each) for each in (advice.summary, advice.breakdown)
            )
            return Option(plan.id, label, explain=explain, summarise=summarise, break_down=working)

        if len(plan.targets) > 1:
            anyone = "a foe" if plan.targets[0].hostile else "a friend"
            label = plan.label.replace("{}", anyone, 1) + "…"
            return option(label), partial(self.which_one, plan)
        label = plan.label.replace("{}", plan.targets[0].name, 1) if plan.targets else plan.label
        return option(label), order

    def which_one(self, plan: Plan) -> Menu[Choice]:
        def sensible() -> str:
            best = self.best_of(plan.orders(self.battle, self.fighter))
            return f"at-{best.target}" if best else ""

        return _AdvisedMenu("Which one?", partial(self.targets, plan), sensible)

    def targets(self, plan: Plan) -> Iterator[Entry[Choice]]:
        for target, order in zip(plan.targets, plan.orders(self.battle, self.fighter), strict=True):
            explain = partial(describe, self.battle, self.fighter, order)
            summarise = partial(advice.summary, self.battle, self.fighter, order)
            working = partial(advice.breakdown, self.battle, self.fighter, order)
            option = Option(f"at-{target.id}", target.being.subject, explain=explain)
            yield replace(option, summarise=summarise, break_down=working), order

    @cached_property
    def advised(self) -> Order:
        """Auto's order, without the wound that it calls for a martial artist."""
        order = auto_play.order_for(self.battle, self.fighter, self.lore)
        return replace(order, called="") if order.act == "strike" else order

    def best_of(self, orders: Sequence[Order]) -> Order | None:
        """Pick the order to put forward. A bot is shown none, so it is spared the work."""
        if self.battle.referee.player:
            return None
        return advice.most_sensible(self.battle, self.fighter, orders, self.advised)

    def sensible_plan(self, name: MenuSection) -> str:
        """Return the id of the entry to highlight, which on the main menu may open a submenu."""
        if self.battle.referee.player:
            return ""
        by_order = {
            order: plan
            for plan in reversed(self.offered)
            for order in reversed(plan.orders(self.battle, self.fighter))
        }
        orders = [order for order, plan in reversed(by_order.items()) if plan.section == name]
        if name == "main" and (plan := by_order.get(self.advised)) and plan.section != name:
            return _SUBMENUS[plan.section].id
        best = self.best_of(orders)
        return by_order[best].id if best else _SUBMENUS["other"].id if name == "main" else ""

    def risks_of_repeating(self) -> str:
        """Warn of any friend whom this envoy, or one still to be asked, might then shoot."""
        friends = []
        for envoy in self.battle.envoys:
            last = envoy.stance.last
            if last and last.missile and envoy.can_act and not envoy.declared:
                orders = _Orders(self.battle, envoy, self.lore, self.chooser)
                if order := orders.implied_by(REPEAT):
                    friends += advice.endangered(self.battle, envoy, order)
        return advice.warning(list(dict.fromkeys(friends)))


class _AdvisedMenu(Menu[Choice]):
    """Marks one option as sensible. That is worked out only when the menu is shown."""

    def __init__(
        self, title: str, entries: Callable[[], Iterable[Entry[Choice]]], pick: Callable[[], str]
    ) -> None:
        super().__init__(title, entries)
        self._sensible = pick

    def options(self) -> list[Option]:
        id = self._sensible()
        return [
            replace(each, sensible=True) if each.id == id else each for each in super().options()
        ]
