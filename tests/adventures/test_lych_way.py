"""What can be counted of The Lych Way, and what its rules for bearers promise."""

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.core.events import Scene
from gravelight.play.flows.runner import run_flow


@pytest.fixture(scope="module")
def adventure():
    return load_adventure("lych-way")


def test_it_is_long_enough_and_has_no_traps(adventure):
    assert len(adventure.nodes) >= 40
    assert {node.ending for node in adventure.nodes.values()} >= {"victory", "defeat", "other"}
    found = explore(adventure)
    assert (found.proved, list(found.findings)) == (True, [])


def test_its_flows_visit_every_node(adventure):
    flows = (adventure.path.parent / "flows").glob("*.flow.toml")
    events = (event for flow in flows for event in run_flow(flow).events)
    assert {event.node for event in events if isinstance(event, Scene)} == set(adventure.nodes)


def at(adventure, node, **changes):
    game = Game.start(adventure, seed=1)
    game.alter(node, **changes)
    return game


def test_a_light_shown_at_night_brings_a_bearer(adventure):
    game = at(adventure, "low-road", clock=20 * 3600)
    for answer in ("Other business", "Light a torch", "March on"):
        if not game.board():
            game.answer(answer)
    assert [each.name for each in game.bestiary()] == ["Bearer"]


def test_the_six_can_be_named_only_by_those_who_found_the_names(adventure):
    for known, offered in (((), False), (("names",), True)):
        labels = [each.label for each in at(adventure, "the-six", known=known).prompt.options]
        assert ("Light her lantern, and call them by name" in labels) is offered


def test_the_moon_is_out_at_dawn_on_the_first_of_azura(adventure):
    game = at(adventure, "low-road")
    while not game.ending:
        labels = [each.label for each in game.prompt.options]
        waits = [each for each in labels if each.startswith(("Rest for", "Camp"))]
        game.answer(waits[0] if waits else "auto")
    assert (game.node, game.clock) == ("too-late", "Day 6, 4:00 am")
