"""What the crawl promises, whatever its wording."""

import json

import pytest

from gravelight import load_adventure
from gravelight.core.events import Scene
from gravelight.play.flows.runner import run_flow

CRAWL = load_adventure("cast-offs")


def test_its_flows_visit_every_one_of_its_many_nodes():
    flows = map(run_flow, (CRAWL.path.parent / "flows").glob("*.flow.toml"))
    visited = {event.node for flow in flows for event in flow.events if isinstance(event, Scene)}
    assert visited == set(CRAWL.nodes)
    assert len(visited) >= 40


@pytest.mark.parametrize("ending", ["dry", "mortal", "retired"])
def test_no_one_has_a_life_to_spare_once_the_spring_is_given_up(ending):
    game = run_flow(CRAWL.path.parent / "flows" / f"{ending}.flow.toml").playthrough.game
    home = [(each.alive, each.lives) for each in game.homecoming()]
    assert home == [(ending != "dry", 0)] * 2


def test_the_deep_check_finds_nothing(gravelight):
    result = gravelight("check", "cast-offs", "--deep", "--strict")
    assert (result.exit_code, "proved" in result.output, "unproved" in result.output) == (
        0,
        True,
        False,
    )


def test_the_careful_bot_wins_some_and_is_never_stuck(gravelight):
    command = ["playtest", "cast-offs", "--policy", "careful", "--runs", 40, "--jobs", 1, "--json"]
    report = json.loads(gravelight(*command).stdout)
    assert 0.35 <= report["victories"]["count"] / 40 <= 0.75
    assert report["stuck"] == 0
