"""A regression suite from a playtest: a flow to each ending, and enough more to see every node."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from gravelight.authoring.playtest.findings import Finding, flow_of
from gravelight.authoring.playtest.runner import Plan
from gravelight.authoring.playtest.shorten import shortened
from gravelight.authoring.playtest.tally import Tally
from gravelight.authoring.playtest.trial import Trial
from gravelight.core.names import slug
from gravelight.storage.flow_writer import FlowText
from gravelight.storage.flows import SUFFIX
from gravelight.story.adventure import Adventure, owner_id

_SIGNATURE = "Written by gravelight playtest."


def _owners(game: Trial) -> set[str]:
    return {place for place in game.run.trail if isinstance(place, str)}


def _ends_at(node: str, game: Trial) -> bool:
    return game.run.state.ending is not None and game.node == node


def _visits(owners: set[str], game: Trial) -> bool:
    return not game.error and owners <= _owners(game)


def covering_flows(
    adventure: Adventure, plan: Plan, tally: Tally
) -> Iterator[tuple[str, FlowText]]:
    nodes = {owner_id("nodes", id): id for id in adventure.nodes}
    wanted = {owner: id for owner, id in nodes.items() if owner in tally.reached}
    seen: set[str] = set()
    for node in sorted({node for node, _ in tally.endings}):
        game = plan.played(adventure, tally.witnesses["ending", node][1])
        game = shortened(game, partial(_ends_at, node))
        seen |= _owners(game)
        yield f"ending-{node}", flow_of(game, f"To the ending '{node}'.")
    # The rarest first: the way to them passes much that is common.
    for owner in sorted(wanted, key=lambda owner: -tally.reached[owner]):
        if owner not in seen:
            game = plan.played(adventure, tally.reached[owner])
            shows = partial(
                _visits, {owner} if game.error else (_owners(game) & wanted.keys()) - seen
            )
            game = shortened(game, shows)
            if shows(game):  # a node that only ever breaks has its flow among the findings
                seen |= _owners(game)
                yield f"node-{wanted[owner]}", flow_of(game, f"By way of '{wanted[owner]}'.")


def finding_flows(found: Iterable[Finding]) -> Iterator[tuple[str, FlowText]]:
    for number, finding in enumerate(found, 1):
        yield f"{finding.kind}-{number}", finding.flow()


def write_flows(flows: Iterable[tuple[str, FlowText]], folder: Path) -> list[Path]:
    """Each with its transcript. A flow that a person wrote is never written over."""
    written: list[Path] = []
    for name, flow in flows:
        stems = (slug(name) + f"-{number}" * (number > 1) for number in count(1))
        paths = (folder / (stem + SUFFIX) for stem in stems)
        path = next(each for each in paths if each not in written and _is_free(each))
        flow.write(path, _SIGNATURE)
        written.append(path)
    return written


def _is_free(path: Path) -> bool:
    return not path.exists() or (path.is_file() and _SIGNATURE.encode() in path.read_bytes())
