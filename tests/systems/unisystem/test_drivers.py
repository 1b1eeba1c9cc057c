"""A hunt from the command line: plain mode, undo, and the roster."""

import re
from itertools import groupby

import pytest

from gravelight.play.saves import Saves

STORY = """
    [nodes.start]
    text = "Here."
    choices = [
      { text = "Fight", fight = { foes = "thug", initiative = "party" }, goto = "home" },
      { text = "Fall", do = [{ kill = "theo-marsh" }, { hurt.life = 5 }], goto = "home" },
    ]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""


@pytest.fixture
def plainly(in_plain_mode):
    def play(party, *lines):
        return in_plain_mode(STORY, "unisystem", lines, "--seed", 1, "--party", party)

    return play


def test_a_fight_in_plain_mode(plainly):
    said = plainly("june-okafor", "Fight", "f")
    for words in ("The thug: 30/30", "Strike: large club", "June strikes", "The fight is won."):
        assert words in said


def test_undo_gives_back_a_drama_point(plainly):
    said = plainly("june-okafor", "Fight", "d", "1", "/undo", "/party")
    assert [points for points, _ in groupby(re.findall(r"DP (\d+)/10", said))] == ["10", "9", "10"]


def test_an_ending_is_banked_with_those_who_came_back(plainly, saves_folder):
    plainly("june-okafor,theo-marsh", "Fall", "/bank")
    roll = Saves(saves_folder).roster.read()
    june, theo = (roll.living[id].member for id in ("june-okafor", "theo-marsh"))
    assert (june.experience, june.body.damage, june.drama) == (8, 5, 10)
    assert (theo.experience, theo.drama, roll.memorial) == (0, 20 - 5, [])
