"""What the monster hunt promises, whatever its wording."""

import pytest

from gravelight import load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.authoring.playtest.bots import CarefulBot
from gravelight.core.events import Scene
from gravelight.play.flows.runner import run_flow
from gravelight.systems.unisystem.creatures import foe
from gravelight.systems.unisystem.rules.injury import dies_at, drops_at

HUNT = load_adventure("the-quiet-hour")


def test_its_flows_visit_every_node():
    played = [run_flow(path) for path in (HUNT.path.parent / "flows").glob("*.flow.toml")]
    visited = {event.node for each in played for event in each.events if isinstance(event, Scene)}
    assert visited == set(HUNT.nodes)
    assert len(visited) >= 40


def test_no_failure_shuts_the_way_to_victory():
    found = explore(HUNT)
    assert (found.proved, list(found.findings)) == (True, [])


def test_the_day_has_room_for_five_errands_of_the_six(play_adventure):
    game = play_adventure("the-quiet-hour", seed=1).answer("Pull over", "auto")
    for _ in range(5):
        assert game.node == "main-street"
        game.answer("The library", "Go back to Main Street")
    assert game.node == "the-procession"


def test_the_listener_is_never_left_merely_out_cold():
    for kind in ("listener", "idle-listener"):
        listener = foe(HUNT, kind)
        assert drops_at(listener) == dies_at(listener)


@pytest.mark.parametrize(("hero", "offered"), [("theo-marsh", True), ("june-okafor", False)])
def test_a_lone_scholar_can_go_for_its_nerve(play_adventure, hero, offered):
    game = play_adventure("the-quiet-hour", party=[hero], dice=[10] * 30)
    game.answer("Pull over", "auto", "Go and wait", "Break in the front")
    bot = CarefulBot(1)
    while game.node != "the-vault":
        game.answer(bot(game.game.prompt, []))
    game.answer("Say nothing")
    assert ("goal:nerve" in [each.id for each in game.game.prompt.options]) == offered
