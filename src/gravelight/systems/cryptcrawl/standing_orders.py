"""Standing orders: which of a round's questions the player wants to be asked."""

from collections.abc import Iterator

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.engine.menus import BACK, choose
from gravelight.engine.run import Run
from gravelight.systems.cryptcrawl.world import StandingOrders, WarmUp, change, world

TITLE = "Standing orders"

_WARM_UPS: dict[WarmUp, tuple[str, str]] = {
    "ask": ("Ask at every Warm Up", ""),
    "armour": ("Warm Up by armouring", "unasked, after a fight's first round"),
    "begin": ("Skip Warm Up", "after a fight's first round, keep the Actions"),
}
_RECOVERIES = {
    False: ("roll", "Roll to recover at once", "asked only if there is an Ace for it"),
    True: ("ask", "Choose when to recover", "each try is an order, and can be put off"),
}


def changes_to(now: StandingOrders) -> Iterator[tuple[Option, StandingOrders]]:
    """Yield each setting, with the orders that it would make. Those in force are locked."""

    def entry(
        id: str, label: str, detail: str, to: StandingOrders
    ) -> tuple[Option, StandingOrders]:
        return Option(id, label, "in force" if to == now else "", explain=lambda: detail), to

    for warm_up, (label, detail) in _WARM_UPS.items():
        yield entry(f"warm-up {warm_up}", label, detail, replace(now, warm_up=warm_up))
    for asks, (id, label, detail) in _RECOVERIES.items():
        yield entry(f"recovery {id}", label, detail, replace(now, asks_recovery=asks))


def revise(run: Run) -> None:
    """Offer to change one of them, between scenes."""
    entries = list(changes_to(world(run).standing_orders))
    answer = choose(run, TITLE, [*(option for option, _ in entries), BACK], BACK.id)
    for option, orders in entries:
        if option.id == answer:
            change(run, standing_orders=orders)
