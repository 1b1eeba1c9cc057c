import pytest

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
