"""Whole games, and what the player sees of them."""

from fractions import Fraction
from pathlib import Path

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.views import Query
from gravelight.storage.plain_data import dump_state, restore_state
from gravelight.systems.unisystem.system import UNISYSTEM
from tests.systems.unisystem.table import dummy


@pytest.mark.parametrize("seed", range(2))
def test_any_state_can_be_shown_and_saved(seed):
    game = Game.start(load_adventure(Path(__file__).with_name("gauntlet.toml")), seed=seed)
    bot = RandomBot(seed)
    while game.prompt:
        assert all(option.label and option.detail is not None for option in game.prompt.options)
        state = game.position.state
        assert restore_state(dump_state(state, UNISYSTEM), UNISYSTEM) == state
        assert all(hero.drama >= 0 for hero in state.world.party)
        game.answer(bot(game.prompt, []))
    assert game.node == "out"


def test_a_roll_is_explained(fight):
    check = fight(dummy(combat=11), dice=[6, 10]).do("full-offense", "kick").checks[0]
    rows = dict(UNISYSTEM.tutor.explain(check).rows)
    assert rows["Score"] == "Dexterity 4 + Kung Fu 3 is 7."
    assert rows["+2"].startswith("Full Offense: ")
    assert rows["Needed"] == "12 or more, to beat 11. The odds were 70%."
    table = UNISYSTEM.reference(check)
    row, column = table.lit_cell
    assert (table.rows[row], table.columns[column], table.cells[row][column]) == ("+8", ("6",), "3")


@pytest.mark.parametrize(
    ("query", "success", "code", "odds"),
    [
        (Query(7, 12, "roll"), 60, "3", 20),
        (Query(6, -3, "fear"), 50, "Run Away!", 10),
        (Query(5, 3, "spell"), 30, "backlash", 12),  # 4 faces fall short, and then 3 of 10 burn
        (Query(8, 2, "spell"), 80, "success", 80),
        (Query(8, 2, "spell"), 80, "lucky", 4),  # 2 faces fall short, and then 2 of 10 get by
    ],
)
def test_the_calculator(query, success, code, odds):
    found = UNISYSTEM.tutor.odds(query)
    chances = {each.code: each.odds for each in found.chances}
    assert (found.success, chances[code]) == (Fraction(success, 100), Fraction(odds, 100))
    assert sum(chances.values()) == 1


def test_the_calculator_opens_at_a_spells_own_power(play):
    (check,) = play({"cast": "shove", "written": True}, dice=[10]).checks
    assert UNISYSTEM.tutor.query(check) == Query(5, 2, "spell")


@pytest.mark.parametrize(
    "keys", [["space", "space"], ["c"], ["t"]], ids=["fight", "sheet", "table"]
)
def test_the_screens(play_adventure, snapshot, keys):
    game = play_adventure("the-quiet-hour", dice=[1, 5, 5]).answer("Pull over")
    assert game.screen(keys=keys) == snapshot
