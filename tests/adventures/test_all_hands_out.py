"""What the survival night promises, whatever its wording."""

import re
import tomllib
from functools import cache

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.core.events import Scene
from gravelight.play.flows.runner import run_flow

NIGHT = load_adventure("all-hands-out")
FOLDER = NIGHT.path.parent
FILES = [path for path in sorted(FOLDER.rglob("*.toml")) if path.parent.name != "flows"]
NODES = {
    id: node
    for path in FILES
    for id, node in tomllib.loads(path.read_text("utf-8")).get("nodes", {}).items()
}


def values(data, *keys):
    """Whatever is written under these keys, at any depth."""
    if isinstance(data, list):
        for each in data:
            yield from values(each, *keys)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in keys:
                yield value
            yield from values(value, *keys)


@cache
def played():
    return [run_flow(path) for path in sorted((FOLDER / "flows").glob("*.flow.toml"))]


def test_it_is_full_length():
    prose = [node.get(key, "") for node in NODES.values() for key in ("text", "again")]
    prose += values(NODES, "say")
    assert len(NODES) >= 90
    assert len(re.sub(r"\{[^}]*\}", "", " ".join(prose)).split()) >= 12_000


def test_it_has_five_endings_and_several_victories():
    endings = list(values(NODES, "ending"))
    assert len(endings) >= 5
    assert endings.count("victory") >= 3


@pytest.mark.parametrize("clue", ["names", "drift", "office"])
def test_each_clue_that_victory_needs_has_three_sources(clue):
    assert sum(clue in values(node, "reveal") for node in NODES.values()) >= 3


def test_the_story_uses_eight_disciplines_of_the_evil_way():
    used = set(values(NODES, "evil_way"))
    assert len(used) >= 8
    assert used >= {"haywire", "darken", "change-temperature"}
    assert used >= {"throw-voice", "telekinesis", "terrorize"}


def test_the_flows_visit_every_node():
    seen = {event.node for flow in played() for event in flow.events if isinstance(event, Scene)}
    assert seen == set(NIGHT.nodes)


def test_it_can_be_won_without_a_shot():
    wins = [flow.transcript for flow in played() if "*** Victory ***" in flow.transcript]
    assert any(" shoots " not in transcript for transcript in wins)


def test_the_deep_check_proves_it_sound():
    found = explore(NIGHT)
    assert found.findings == []
    assert found.proved


@pytest.mark.parametrize(("envoy", "offered"), [("pablo-rodriguez", True), ("teri-yih", False)])
def test_only_spanish_answers_the_pipe(envoy, offered):
    game = Game.start(NIGHT, [envoy], seed=1)
    for answer in ("climb", "true", "shed", "portal", "pipe"):
        game.answer(answer)
    assert ("answer" in [option.id for option in game.prompt.options]) is offered


def test_the_bestiary_does_not_name_the_timekeeper_before_midnight():
    game = Game.start(NIGHT, ["paul-wysocki"], seed=1)
    game.alter("sleeve")
    (page,) = game.bestiary()
    assert "only clothing" in repr(page)
    assert "timekeeper" not in repr(page).lower()


def test_burning_a_slicker_is_not_told_in_the_words_for_burning_the_book():
    beats = {each.beat for flow in played() for each in flow.events if getattr(each, "beat", None)}
    worded = {each.what for each in beats if each.kind == "goal" and "burn" in each.ids}
    assert any(each.what.startswith("put the flame") for each in beats)
    assert worded == {"hold the book in the fire"}
