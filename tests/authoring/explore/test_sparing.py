"""A victory may need a fight to spare someone, but not to fell them."""

import json

import pytest

STORY = """
[people.ida]
name = "Ida Marsh"

[nodes.start]
text = "A wolf."
fight = { foes = ["wolf"], allies = ["ida"] }
goto = "after"

[nodes.after]
text = "It is over."
choices = [{ text = "Win", when = "WHEN", goto = "won" }, { text = "Go", goto = "gone" }]

[nodes.won]
text = "Won."
ending = "victory"

[nodes.gone]
text = "Gone."
ending = "other"
"""


@pytest.mark.parametrize(
    ("when", "verdict", "notes"),
    [("not felled('ida')", "proved", ["point-of-no-return"]), ("felled('ida')", "not decided", [])],
)
def test_a_victory_that_turns_on_who_is_felled(when, verdict, notes, gravelight, write_story):
    checked = gravelight("check", write_story(STORY.replace("WHEN", when)), "--deep", "--json")
    deep = json.loads(checked.output)["deep"]
    assert (deep["verdict"], [each["code"] for each in deep["notes"]]) == (verdict, notes)
