import io

import pytest

from gravelight.plain.game import PlainGame
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

CELLAR = """
    [nodes.start]
    text = "Something looks up."
    fight = { foes = ["animated-corpse"], distance = 30, fear = false, surprise = false }
    ending = "victory"
"""


@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_the_map_says_where_foes_are_but_not_to_a_pipe(start, saves_folder, at_a_terminal):
    keyboard, out = io.StringIO("/map\n/library\n"), io.StringIO()
    keyboard.isatty = lambda: at_a_terminal
    PlainGame(Playthrough.begin(start(CELLAR)), Saves(saves_folder), keyboard, out).play()
    assert ("(a) is 6 columns right from Paul." in out.getvalue()) == at_a_terminal
