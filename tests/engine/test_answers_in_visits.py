"""Acting at will within a visited scene."""

import pytest

from tests.engine.test_visits import told

STORY = """
    [nodes.start]
    text = "A street."
    choices = [{ text = "Knock", do = [{ visit = "cell" }, { say = "Free." }] }]
    [nodes.cell]
    place = "Cell"
    text = "The door shuts."
    choices = [{ text = "Wait", time = "1h" }]
    WHERE
    try.other = { label = "Dig", do = [{ goto = "tunnel" }] }
    [nodes.tunnel]
    text = "Earth."
    back = true
"""


@pytest.mark.parametrize("where", ["", '[at_will.cells]\nplace = "Cell"'])
def test_an_answer_can_be_the_only_way_back(start, where):
    game = start(STORY.replace("WHERE", where))
    assert told(game, "Knock", "/do", "Dig") == ["The door shuts.", "Earth.", "Free."]
