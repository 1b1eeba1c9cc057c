"""The ways that the party has been offered, and has not taken."""

from collections.abc import Iterator

from gravelight.core.errors import StoryError
from gravelight.engine.frames import WHOLE, is_spent
from gravelight.engine.places.index import ANYWHERE, Way
from gravelight.engine.places.travels import Travels
from gravelight.engine.run import Run
from gravelight.engine.steps.shop import Sell
from gravelight.story.adventure import owner_id


def untaken_ways(run: Run, travels: Travels, place: str) -> Iterator[str]:
    """Yield the labels of the ways out of a place that the party has seen and not taken."""
    ways = list(travels.ways_from(place))
    # An ending passes for a way only where there may be doors, and not in a talk within the place.
    has_place = travels.places.places
    crossroads = {way.node for way in ways if way.node in has_place or way.ends - {place, ANYWHERE}}
    for way in ways:
        away = way.ends - {place}
        if (
            away
            and way.node in crossroads
            and not any(travels.are_joined(place, end) for end in away)
        ):
            try:
                yield from filter(None, [_label_if_seen(run, travels, way)])
            except StoryError:  # it is reported if play comes to it
                continue


def _label_if_seen(run: Run, travels: Travels, way: Way) -> str:
    choice = way.choice
    if choice is None or way.node not in travels.offered:
        return ""
    if choice.once and is_spent(run, owner_id("nodes", way.node, way.key), WHOLE):
        return ""
    if any(isinstance(step, Sell) and not run.holders(step.sell) for step in choice.do):
        return ""
    condition = None if choice.locked else choice.when
    reads = choice.text.reads | (condition.reads if condition else frozenset())
    is_on_offer = way.node == run.state.node and not run.state.frames
    if not (is_on_offer or all(_is_as_it_was(run, travels, way.node, each) for each in reads)):
        return ""
    return choice.text.line(run) if run.holds(condition) else ""


def _is_as_it_was(run: Run, travels: Travels, node: str, read: str) -> bool:
    """Whether it is sure not to have changed out of sight since the node's choices were seen."""
    state, then = run.state, travels.offered[node]
    name, _, id = read.removesuffix(")").partition("(")

    def is_elsewhere(other: str) -> bool:
        return travels.place_of.get(other) != travels.place_of[node]

    def may_have_been_since(other: str) -> bool:
        been = other in travels.last and (travels.last[other] > then or not travels.is_whole)
        return other == ANYWHERE or (been and is_elsewhere(other))

    if name == "visited":
        return travels.first.get(id, then) <= then or not is_elsewhere(id)
    if name == "visits":
        return not may_have_been_since(id)
    if read in state.variables:
        untouched = state.variables[read] == run.adventure.variables[read]
    elif name in ("has", "knows"):
        untouched = not (run.holders(id) if name == "has" else id in state.known)
    else:
        return False
    return untouched or not any(map(may_have_been_since, travels.places.writers[read]))
