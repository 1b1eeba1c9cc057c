"""A regression suite from a playtest: a flow to each ending, and enough more to see every node."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from gravelight.authoring.originals import written_nodes
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import WAYWARD
from gravelight.authoring.playtest.findings import Finding, flow_of
from gravelight.authoring.playtest.runner import Plan
from gravelight.authoring.playtest.shorten import shortened
from gravelight.authoring.playtest.tally import Tally
from gravelight.core.safe_text import slug
from gravelight.play.flows.runner import SUFFIX
from gravelight.play.flows.text import FlowText
from gravelight.play.flows.writer import write_flow
from gravelight.story.adventure import Adventure, owner_id

_SIGNATURE = "Written by gravelight playtest."


def _owners(game: BotGame) -> set[str]:
    return {place for place in game.reached if isinstance(place, str)}


def _ends_at(node: str, game: BotGame) -> bool:
    return game.run.state.ending is not None and game.node == node


def _visits(owners: set[str], game: BotGame) -> bool:
    return not game.error and owners <= _owners(game)


class Suite:
    """Picks the flows. If nodes were left unvisited, it plays as many games again to find them."""

    def __init__(self, adventure: Adventure, plan: Plan, tally: Tally) -> None:
        self.adventure = adventure
        self.nodes = {owner_id("nodes", id): id for id in written_nodes(adventure)}
        wayward, more = replace(plan, policy=WAYWARD), Tally()
        self.playtests = [(plan, tally), (wayward, more)]
        for _, numbers in wayward.batches():
            if self.nodes.keys() <= tally.reached.keys() | more.reached.keys():
                break
            wayward.play(adventure, numbers, more)
        self.seen: set[str] = set()

    @property
    def missed(self) -> list[str]:
        """The nodes that no flow so far has visited."""
        return [id for owner, id in self.nodes.items() if owner not in self.seen]

    def flows(self) -> Iterator[tuple[str, FlowText]]:
        yield from self._to_endings()
        for plan, tally in self.playtests:
            yield from self._to_nodes(plan, tally)

    def _to_endings(self) -> Iterator[tuple[str, FlowText]]:
        first = {
            node: (plan, tally.examples["ending", node][1])
            for plan, tally in reversed(self.playtests)
            for node, _ in tally.endings
        }
        for node, (plan, number) in sorted(first.items()):
            game = shortened(plan.played(self.adventure, number), partial(_ends_at, node))
            self.seen |= _owners(game)
            yield f"ending-{node}", flow_of(game, f"To the ending '{node}'.")

    def _to_nodes(self, plan: Plan, tally: Tally) -> Iterator[tuple[str, FlowText]]:
        reached = [owner for owner in self.nodes if owner in tally.reached]
        # The rarest first: the way to them passes much that is common.
        for owner in sorted(reached, key=lambda owner: -tally.reached[owner]):
            if owner not in self.seen:
                game = plan.played(self.adventure, tally.reached[owner])
                fresh = (_owners(game) & self.nodes.keys()) - self.seen
                shows = partial(_visits, {owner} if game.error else fresh)
                game = shortened(game, shows)
                if shows(game):  # a node that only ever breaks has its flow among the findings
                    self.seen |= _owners(game)
                    node = self.nodes[owner]
                    yield f"node-{node}", flow_of(game, f"By way of '{node}'.")


def finding_flows(found: Iterable[Finding]) -> Iterator[tuple[str, FlowText]]:
    for number, finding in enumerate(found, 1):
        yield f"{finding.kind}-{number}", finding.flow()


def write_flows(flows: Iterable[tuple[str, FlowText]], folder: Path) -> list[Path]:
    """Write each flow with its transcript. A flow that a person wrote is never replaced."""
    written: list[Path] = []
    for name, flow in flows:
        stems = (slug(name) + (f"-{number}" if number > 1 else "") for number in count(1))
        paths = (folder / (stem + SUFFIX) for stem in stems)
        path = next(each for each in paths if each not in written and _is_free(each))
        write_flow(flow, path, _SIGNATURE)
        written.append(path)
    return written


def _is_free(path: Path) -> bool:
    return not path.exists() or (path.is_file() and _SIGNATURE.encode() in path.read_bytes())
