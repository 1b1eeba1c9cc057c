"""The answer /do opens what else the party can do, and is not among a prompt's options."""

import pytest

from gravelight import Game, load_adventure
from gravelight.engine.registry import installed_systems

STORY = """
[nodes.start]
text = "A door."
choices = [{ text = "Knock {cycle: once | twice}", stay = true }, { text = "Go", goto = "end" }]

[nodes.end]
text = "Done."
ending = "other"
"""


@pytest.mark.parametrize("system", installed_systems())
def test_a_look_at_the_menu_changes_nothing(system, write_story):
    game = Game.start(load_adventure(write_story(STORY, system)), seed=1)
    listed = [each.label for each in game.prompt.options]
    assert listed[:2] == ["Knock once", "Go"]
    assert "/do" not in game.prompt.ids

    game.answer("/do")
    assert game.prompt.options[-1].label == "Back"
    assert [event.type for event in game.answer("Back")] == ["answer"]
    assert [each.label for each in game.prompt.options] == listed

    game.answer("Knock")
    assert game.prompt.options[0].label == "Knock twice"
