"""Steps 1 and 2 of a round: the foes declare their orders, and the player gives each envoy's."""

from collections.abc import Collection, Iterator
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
from gravelight.systems.chill.fight import auto_play, compulsions, foe_tactics
from gravelight.systems.chill.fight.odds import describe
from gravelight.systems.chill.fight.plan import MenuSection, Plan
from gravelight.systems.chill.fight.plans import plans
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.missiles import accept_risks
from gravelight.systems.chill.rules.fight.movement import declare
from gravelight.systems.chill.rules.fight.state import Order

REPEAT = Option("repeat", "Repeat orders", key="r")
_SUBMENUS: dict[MenuSection, Option] = {
    "called": Option("called", "Called shot…", key="d", other_key=AIM_KEY),
    "attack": Option("attack", "Other attack…", key="o"),
    "move": Option("move", "Move…", key="v"),
    "art": Option("art", "The Art…", key="i", other_key=POWERS_KEY),
    "other": Option("other", "More…", key="e", other_key=MORE_KEY),
}

Choice = Order | Option  # one envoy's order; or REPEAT or ALL_RUN, for all who have none yet


def take_declarations(battle: Battle, lore: Collection[str]) -> None:
    """Declare an order for everyone who can act, the foes first."""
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
        declare(battle, fighter, order or auto_play.order_for(battle, fighter, lore))
        accept_risks(battle, fighter)
    battle.fight = replace(battle.fight, auto=chooser.auto_to_the_end)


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
        if for_all is REPEAT and (last := self.fighter.stance.last):
            wanted = _without_approach(last)
            orders = (o for plan in self.offered for o in plan.orders(self.battle, self.fighter))
            return next((each for each in orders if _without_approach(each) == wanted), None)
        return None

    def ask(self) -> Choice | None:
        """Put the menu to the player. Meanwhile the board shows the orders given so far."""
        battle, fight = self.battle, self.battle.fight
        intents = {each.id: each.order for each in battle if each.order}
        battle.fight = replace(fight, asking=self.fighter.id, intents=intents)
        chosen = self.chooser.choose(Menu[Choice](self.fighter.being.subject, self.main))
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
            yield REPEAT, REPEAT
        several = sum(envoy.being.standing for envoy in self.battle.envoys) > 1
        if several and routing.exits(self.battle, self.fighter):
            yield ALL_RUN, ALL_RUN

    def submenu(self, name: MenuSection) -> Menu[Choice]:
        heading = _SUBMENUS[name].label.removesuffix("…").lower()
        return Menu(f"{self.fighter.being.subject}: {heading}", partial(self.section, name))

    def section(self, name: MenuSection) -> Iterator[Entry[Choice]]:
        return (self.entry(plan) for plan in self.offered if plan.section == name)

    def entry(self, plan: Plan) -> Entry[Choice]:
        def order() -> Order:
            return plan.orders(self.battle, self.fighter)[0]

        def explain() -> str:
            detail = describe(self.battle, self.fighter, order())
            return f"{plan.targets[0].name}: {detail}" if detail and plan.targets[1:] else detail

        if len(plan.targets) > 1:
            anyone = "a foe" if plan.targets[0].hostile else "a friend"
            option = Option(plan.id, plan.label.replace("{}", anyone, 1) + "…", explain=explain)
            return option, lambda: Menu[Choice]("Which one?", partial(self.targets, plan))
        label = plan.label.replace("{}", plan.targets[0].name, 1) if plan.targets else plan.label
        return Option(plan.id, label, explain=explain), order

    def targets(self, plan: Plan) -> Iterator[Entry[Choice]]:
        for target, order in zip(plan.targets, plan.orders(self.battle, self.fighter), strict=True):
            explain = partial(describe, self.battle, self.fighter, order)
            yield Option(f"at-{target.id}", target.being.subject, explain=explain), order
