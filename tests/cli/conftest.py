import pytest
from click.testing import CliRunner

from gravelight.cli.main import main

DOOR = """
    [vars]
    knocks = 0
    [handouts.note]
    title = "A note"
    text = "Do not knock."
    [nodes.start]
    text = "A *door*."
    reveal = "note"
    [[nodes.start.choices]]
    text = "Force it"
    check = "strength"
    on.C = "inside"
    on.failure = [{ add.knocks = 1 }]
    [[nodes.start.choices]]
    text = "Pick the lock"
    check = "lockpicking"
    [[nodes.start.choices]]
    text = "Wake the dog"
    fight = { foes = ["wolf"], fear = false, surprise = false }
    [nodes.inside]
    text = "You are in."
    ending = "victory"
"""


@pytest.fixture
def door(write_story):
    return write_story(DOOR)


@pytest.fixture
def gravelight():
    def invoke(*arguments, typed=None):
        return CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)

    return invoke
