"""A journey from the command line: plain mode, undo, and the roster."""

import re
from itertools import groupby

import pytest

from gravelight.play.saves import Saves

STORY = """
    clock = "720-04-01 08:00"
    [regions.moor]
    [nodes.start]
    text = "Here."
    choices = [
      { text = "Fight", fight = { foes = "brigand", distance = 5 }, goto = "home" },
      { text = "Walk", travel = 12, through = "moor", goto = "home" },
      { text = "Fall", do = [{ kill = "jorel" }, { hurt.dice = 1 }], goto = "home" },
    ]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""


@pytest.fixture
def plainly(in_plain_mode):
    def play(party, *lines):
        return in_plain_mode(STORY, "harn", lines, "--seed", 1, "--party", party)

    return play


def test_a_fight_in_plain_mode(plainly):
    said = plainly("aldith", "Fight", "f")
    for words in ("Strike the brigand", "% to hit", "Aldith strikes at", "The fight is won."):
        assert words in said


def test_undo_takes_back_a_watch_of_marching(plainly):
    said = plainly("aldith", "Walk", "March", "/undo")
    assert [left for left, _ in groupby(re.findall(r"(\d+) leagues to go", said))] == [
        "12",
        "8",
        "12",
    ]


def test_an_ending_is_banked_with_the_wounded_and_the_dead(plainly, saves_folder):
    said = plainly("maerwen,jorel", "Fall", "/bank")
    roll = Saves(saves_folder).roster.read()
    (wound,) = roll.living["maerwen"].member.body.wounds
    assert re.search(rf"Maerwen takes a .*{wound.location}.*: {wound.points} IP", said)
    assert (list(roll.living), len(roll.memorial)) == (["maerwen"], 1)
