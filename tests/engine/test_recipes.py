"""What holds for the attempts of every system that makes them from recipes."""

import pytest

from gravelight import Game, load_adventure
from gravelight.engine.registry import find_system
from gravelight.engine.system_data import SystemData

SYSTEMS = ("harn", "unisystem", "cryptcrawl")
ROOM = """
[people.wat]
name = "Wat"

[nodes.start]
text = "A room."
present = "wat"
{}
choices = [{{ text = "Leave", goto = "end" }}]

[nodes.end]
text = "Out."
ending = "other"
"""
PARTIES = {"harn": ["maerwen"], "unisystem": ["theo-marsh"], "cryptcrawl": ["maud"]}


def attempts(game):
    game.answer("/do")
    offered = (*game.prompt.options, *game.prompt.unlisted)
    return [each.id for each in offered if hasattr(each, "aim")]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_attempt_on_offer_tells_something_and_returns_to_the_scene(start, system):
    offered = attempts(start(ROOM.format(""), PARTIES[system], system=system))
    assert {"search", "listen", "watch", "wait", "threaten:wat"} <= set(offered)
    for id in {each.partition(":")[0]: each for each in offered}.values():
        game = start(ROOM.format(""), PARTIES[system], system=system)
        game.answer("/do")
        events = list(game.answer(id))
        while "Leave" not in [each.label for each in game.prompt.options]:
            events += game.answer(game.prompt.options[0].id)
        assert [each for each in events if each.type in ("text", "note", "check")], id


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_author_can_forbid_them_all(start, system):
    room = ROOM.format('try.all = { forbid = "No time" }')
    assert attempts(start(room, PARTIES[system], system=system)) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_stock_answers_are_for_attempts_that_exist_and_can_be_filled_in(system):
    rules = find_system(system)
    own, common = rules.data["attempts.toml"], SystemData("gravelight.engine")["stock_answers.toml"]
    assert {f"try:{id}" for id in own} <= rules.routines.keys()
    for outcomes in (*own.values(), *common.values()):
        assert outcomes.keys() <= {"success", "failure"}
        for words in (each for listed in outcomes.values() for each in listed):
            assert words.format(who="Ada", whom="Wat").endswith(".")


def test_in_free_play_the_player_says_what_a_search_finds():
    game = Game.start(load_adventure("free-play-unisystem"), seed=1)
    game.answer("do")
    told = [each.type for each in game.answer("search")]
    assert "check" in told
    assert "text" not in told
