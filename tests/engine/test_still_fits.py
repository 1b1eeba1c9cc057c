"""An author can vouch for edited steps, so that a save in the middle of them is not rewound."""

import pytest

from gravelight import Game, load_adventure
from gravelight.engine.edits import Fingerprints, refitted

STORY = """
[nodes.start]
text = "A door."
do = [{ if = "true", then = [{ ask = "Who is there?", on.other = [{ say = "No one." }] }] }]
ending = "other"
"""


@pytest.mark.parametrize(
    ("old", "new", "is_vouched_for", "fits"),
    [
        ("on.other = [", 'on.other = [{ time = "1m" }, ', False, False),
        ("on.other = [", 'on.other = [{ time = "1m" }, ', True, True),
        ('if = "true", then', 'if = "false", then = [], else', True, False),
        ("do = [{ if", 'do = [{ say = "First." }, { if', True, False),
    ],
)
def test_a_save_in_edited_steps(old, new, is_vouched_for, fits, write_story):
    game = Game.start(load_adventure(write_story(STORY)))
    state = game.position.state
    then = Fingerprints.take(game.adventure, state)
    header = f'still_fits = "{then.under_way["nodes/start"]}"' if is_vouched_for else ""
    edited = load_adventure(write_story(header + STORY.replace(old, new)))
    assert (refitted(edited, then, game.position, state) is not None) == fits
