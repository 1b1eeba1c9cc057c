"""What the party can do for itself between scenes."""

from collections.abc import Iterator, Mapping, Sequence

from gravelight.core.prompts import Option
from gravelight.engine.menus import interlude, option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Go
from gravelight.story.validation.steps import Step
from gravelight.systems.cryptcrawl import first_aid, standing_orders
from gravelight.systems.cryptcrawl.builtins import needs_rest
from gravelight.systems.cryptcrawl.world import change, names, world

_TEND, _RETREAT = "party:tend", "party:retreat"
ORDERS = option(
    "party:standing-orders", f"{standing_orders.TITLE}…", "what you are asked in a fight"
)


class Tend(Action):
    def run(self, run: Run) -> None:
        first_aid.tend(run)


class _Retreat(Action):
    def run(self, run: Run) -> Go | None:
        refuge = run.adventure.header.refuge
        change(run, retreated=True)
        return Go(refuge) if refuge else None


class _GiveOrders(Action):
    def run(self, run: Run) -> None:
        standing_orders.revise(run)


ROUTINES: Mapping[str, Sequence[Step]] = {
    _TEND: (Tend.model_construct(),),
    _RETREAT: (_Retreat.model_construct(),),
    ORDERS.id: (_GiveOrders.model_construct(),),
}


def interludes(run: Run) -> Iterator[Option]:
    party, node = world(run).party, run.node
    if node.safe is False or not any(each.able for each in party):
        return
    offered = first_aid.remedies(party, party)
    should_tend = not node.safe and any(each.is_wise for each in offered)
    if offered:
        means = ", ".join(dict.fromkeys(each.name for each in offered))
        yield interlude(_TEND, "Tend wounds", means, advised=should_tend)
    is_away = run.adventure.header.refuge not in (None, run.state.node) and not node.safe
    if is_away and node.retreat and needs_rest(run):
        dead = [each for each in party if each.state == "dead"]
        low = any(each.alive and 2 * each.toughness <= each.total.toughness for each in party)
        why = f"to bring back {names(dead)}" if dead else "to heal, and recharge Aces"
        is_wise = bool(dead or low) and not (should_tend or world(run).retreated)
        yield interlude(_RETREAT, "Go back to the temple", why, advised=is_wise)
