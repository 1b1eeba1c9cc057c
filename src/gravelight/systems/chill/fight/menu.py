"""Steps 1 and 2 of a round: the foes declare, and then the player does for each envoy."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, partial

from gravelight.core.frozen import replace
from gravelight.core.prompts import LazyPrompt, Option, OptionPrompt
from gravelight.systems.chill.fight import auto_play, foe_tactics, tactics
from gravelight.systems.chill.fight.odds import describe
from gravelight.systems.chill.fight.plan import Menu, Plan
from gravelight.systems.chill.fight.plans import plans
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import routing
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.missiles import AUTO, accept_risks
from gravelight.systems.chill.rules.fight.movement import declare
from gravelight.systems.chill.rules.fight.state import Order

# Each of these speaks for every envoy who has no order yet.
REPEAT = Option("repeat", "Repeat orders", key="r")
AUTO_ROUND = Option("auto-round", "Auto: this round", key="a")
ALL_RUN = Option("all-run", "Everyone run", key="x")
_AUTOS = (AUTO_ROUND.id, AUTO.id)
_BLANKETS = (REPEAT.id, AUTO_ROUND.id, AUTO.id, ALL_RUN.id)
BACK = Option("back", "Back", key="b")
_MENUS: dict[Menu, Option] = {
    "called": Option("called", "Called shot…", key="d"),
    "attack": Option("attack", "Other attack…", key="o"),
    "move": Option("move", "Move…", key="v"),
    "art": Option("art", "The Art…", key="i"),
    "other": Option("other", "More…", key="e"),
}


def take_declarations(battle: Battle, lore: Collection[str]) -> None:
    ready = [f for f in battle if f.being.conscious and not (f.stance.gone or f.stance.dazed)]
    blanket = ""
    for fighter in sorted(ready, key=lambda f: (not f.hostile, not isinstance(f.being, Envoy))):
        order = tactics.compelled(battle, fighter)
        if order is None and not isinstance(fighter.being, Envoy):
            order = foe_tactics.by_nature(battle, fighter)
        while order is None:
            menu = _Orders(battle, fighter, lore)
            answer = menu.follow(AUTO.id if battle.fight.auto else blanket) or menu.ask()
            if isinstance(answer, Order):
                order = answer if battle.fight.auto or blanket in _AUTOS else menu.paid_for(answer)
            else:
                blanket = answer
                battle.fight = replace(battle.fight, auto=answer == AUTO.id)
        declare(battle, fighter, order)
        accept_risks(battle, fighter)


def _gist(order: Order) -> Order:
    """An order without the move that it happens to need this round."""
    incidental = order.move == "close" or order.act == "drag"
    return replace(order, move=None if incidental else order.move, spent=0)


@dataclass
class _Orders:
    battle: Battle
    fighter: Fighter
    lore: Collection[str]

    def follow(self, blanket: str) -> Order | None:
        if blanket in _AUTOS:
            return auto_play.sensible(self.battle, self.fighter, self.lore)
        if blanket == ALL_RUN.id:
            return auto_play.retreat(self.battle, self.fighter)
        return self.repeated() if blanket == REPEAT.id else None

    @cached_property
    def offered(self) -> list[Plan]:
        return plans(self.battle, self.fighter, self.lore)

    def repeated(self) -> Order | None:
        """Last round's order, if it can still be given."""
        last = self.fighter.stance.last
        offered = self.offered if last else []
        orders = (each for plan in offered for each in plan.orders(self.battle, self.fighter))
        return next((order for order in orders if last and _gist(order) == _gist(last)), None)

    def ask(self) -> Order | str:
        """An order, or the id of an answer that speaks for everyone."""
        menu: Menu = "main"
        while True:
            answer = self.prompt(self.title(menu), partial(self.menu_options, menu))
            if answer in _BLANKETS:
                return answer
            shown = {plan.id: plan for plan in self.offered if plan.menu == menu}
            if answer in shown:
                orders = shown[answer].orders(self.battle, self.fighter)
                if len(orders) == 1:
                    return orders[0]
                answer = self.prompt("Which one?", partial(self.target_options, shown[answer]))
                if chosen := [order for order in orders if f"at-{order.target}" == answer]:
                    return chosen[0]
                if answer in _BLANKETS:
                    return answer
            menu = next((name for name in _MENUS if name == answer), "main")

    def paid_for(self, order: Order) -> Order:
        """Willpower for the Art is spent now, whatever comes of it."""
        battle, user = self.battle, self.fighter.being
        if order.act != "art" or not isinstance(user, Envoy):
            return order
        answer = art.ask_what_to_spend(battle.referee, user, order.deed, AUTO)
        battle.fight = replace(battle.fight, auto=answer == AUTO.id)
        spent = int(answer) if answer.isdigit() else 0
        self.fighter.being = art.spend(battle.referee, user, spent)
        return replace(order, spent=spent)

    def prompt(self, text: str, options: Callable[[], Iterable[Option]]) -> str:
        battle = self.battle

        def prompt() -> OptionPrompt:
            # No more of this action will run, so the fight can be dressed for the player's eyes.
            battle.fight = replace(battle.fight, asking=self.fighter.id, intents=_intents(battle))
            return LazyPrompt(text, options, lambda: AUTO.id)

        return battle.referee.ask(prompt)

    def title(self, menu: Menu) -> str:
        name = self.fighter.being.subject
        return name if menu == "main" else f"{name}: {_MENUS[menu].label.removesuffix('…').lower()}"

    def menu_options(self, menu: Menu) -> Iterable[Option]:
        options = [self.option(plan) for plan in self.offered if plan.menu == menu]
        if menu != "main":
            return *options, BACK, AUTO_ROUND, AUTO
        in_use = {plan.menu for plan in self.offered}
        options += [option for each, option in _MENUS.items() if each in in_use]
        options += [REPEAT] if self.repeated() else []
        several = sum(envoy.being.standing for envoy in self.battle.envoys) > 1
        options += [ALL_RUN] if several and routing.exits(self.battle, self.fighter) else []
        return *options, AUTO_ROUND, AUTO

    def option(self, plan: Plan) -> Option:
        order = plan.orders(self.battle, self.fighter)[0]
        explain = partial(describe, self.battle, self.fighter, order)
        if len(plan.targets) > 1:
            anyone = "a foe" if plan.targets[0].hostile else "a friend"
            label = plan.label.replace("{}", anyone, 1) + "…"
            return Option(plan.id, label, explain=lambda: _at(plan.targets[0], explain()))
        label = plan.label.replace("{}", plan.targets[0].name, 1) if plan.targets else plan.label
        return Option(plan.id, label, explain=explain)

    def target_options(self, plan: Plan) -> Iterable[Option]:
        options = (
            Option(
                f"at-{target.id}",
                target.being.subject,
                explain=partial(describe, self.battle, self.fighter, order),
            )
            for target, order in zip(
                plan.targets, plan.orders(self.battle, self.fighter), strict=True
            )
        )
        return *options, BACK, AUTO_ROUND, AUTO


def _at(target: Fighter, detail: str) -> str:
    return f"{target.name}: {detail}" if detail else ""


def _intents(battle: Battle) -> dict[str, Order]:
    return {fighter.id: fighter.order for fighter in battle if fighter.order}
