"""What an author should look at, each with a short flow that shows it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from gravelight.authoring.originals import original_node
from gravelight.authoring.playtest.bot_game import BotGame, FightId
from gravelight.authoring.playtest.coverage import untaken_choices
from gravelight.authoring.playtest.runner import Plan
from gravelight.authoring.playtest.shorten import Shows, shortened
from gravelight.authoring.playtest.tally import Tally
from gravelight.core.grammar import counted
from gravelight.play.flows.text import FlowText
from gravelight.story.adventure import Adventure, owner_id

Kind = Literal["stuck", "endless", "unwinnable", "never-open"]
FAULTS = ("stuck", "endless")  # the others are warnings: bots may just not have found the way


@dataclass(frozen=True)
class Finding:
    """One thing to look at. Its message and its flow are worked out only when wanted."""

    kind: Kind
    games: int
    message: Callable[[], str]
    flow: Callable[[], FlowText]


def flow_of(game: BotGame, comment: str) -> FlowText:
    """Write a game as a flow. One that broke expects nothing, and fails at its last answer."""
    state = game.run.state
    expect = {} if game.error else {"node": game.node, "ending": state.ending}
    start = game.point.table if game.point else None
    return FlowText(
        game.adventure, comment, game.answers, expect, game.party, game.seed, start=start
    )


def stands_at(node: str) -> Shows:
    return lambda game: original_node(game.adventure, game.stops.get(len(game.answers), "")) == node


def findings(adventure: Adventure, plan: Plan, tally: Tally) -> Iterator[Finding]:
    # Several findings often share a game, and a node's closed choices share the way to it.
    played, at = cache(partial(plan.played, adventure)), cache(stands_at)

    @cache
    def short(number: int, shows: Shows) -> BotGame:
        return shortened(played(number), shows)

    def flow(number: int, shows: Shows, comment: str) -> Callable[[], FlowText]:
        return lambda: flow_of(short(number, shows), comment)

    def located(owner: str, kind: Kind, message: str) -> Callable[[], str]:
        severity = "error" if kind in FAULTS else "warning"
        return lambda: adventure.fault(owner, message, kind).labelled(severity)

    for error, games in sorted(tally.errors.items()):
        number = tally.examples["error", error][1]
        shown = flow(number, partial(_breaks_with, error), "The story breaks at the last answer.")
        yield Finding("stuck", games, partial(str, error), shown)
    for node, games in sorted(tally.endless.items()):
        message = f"{counted(games, 'game')} found nothing new after '{node}', and never ended"
        if plan.policy != "random":
            message += " (if the way on is a typed answer, give it with --answer)"
        number = tally.examples["endless", node][1]
        shown = flow(number, partial(_has_visited, node), "From here a bot found no ending.")
        yield Finding("endless", games, located(owner_id("nodes", node), "endless", message), shown)
    for fight in sorted(tally.rounds):
        if not tally.fights_won[fight]:
            tries = sum(count for (each, _), count in tally.fights.items() if each == fight)
            message = f"the fight at {adventure.describe(fight[0])} was won 0 times in {tries:,}"
            number = tally.examples["fight", fight][1]
            shown = flow(number, partial(_has_fought, fight), "No bot won the last fight here.")
            yield Finding("unwinnable", tries, located(fight[0], "unwinnable", message), shown)
    for each in untaken_choices(adventure, tally):
        if not each.ever_open:
            owner = owner_id("nodes", each.node, each.choice)
            message = f"the choice '{each.choice}' at the node '{each.node}' was never open"
            number = tally.reached[owner_id("nodes", each.node)]
            shown = flow(number, at(each.node), f"Here '{each.choice}' is not open.")
            yield Finding("never-open", 0, located(owner, "never-open", message), shown)


def _breaks_with(error: str, game: BotGame) -> bool:
    return game.error == error


def _has_visited(node: str, game: BotGame) -> bool:
    return node in game.visited


def _has_fought(fight: FightId, game: BotGame) -> bool:
    return fight in game.fights_ended
