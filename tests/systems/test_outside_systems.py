"""A rule system from another package, found through its entry point."""

import os
import subprocess
import sys

import pytest

# Every member of the first release's protocol, and nothing else.
DUCK_TYPED = """
from types import SimpleNamespace
from gravelight.engine.system import Careers, Member, Starter, System
from gravelight.systems.unisystem.system import UNISYSTEM

MEMBERS = '''title careers tutor vocabulary world_type routines primer glossaries starter
ready_made character begin members gauges pass_time at_ease before_prompt after_choice interludes
finish statuses sheet bestiary papers outlook reference board'''
SYSTEM = SimpleNamespace(**{name: getattr(UNISYSTEM, name) for name in MEMBERS.split()})
"""
# Only what has no default.
SUBCLASS = """
from gravelight.engine.system import System
from gravelight.systems.unisystem.system import UNISYSTEM as lent

class Least(System):
    title, data, careers, tutor = "Least", lent.data, lent.careers, lent.tutor
    vocabulary, world_type, primer = lent.vocabulary, lent.world_type, lent.primer
    ready_made, character, gauges, statuses, sheet, reference = map(
        staticmethod,
        (lent.ready_made, lent.character, lent.gauges, lent.statuses, lent.sheet, lent.reference),
    )

SYSTEM = Least()
"""
PLAY = """
import sys
from gravelight import Game, load_adventure

game = Game.start(load_adventure(sys.argv[1]), seed=1)
while game.prompt:
    game.when, game.statuses(), game.sheets(), game.bestiary(), game.documents(), game.board()
    game.answer(game.prompt.options[0])
print(game.ending, len(game.homecoming()) == len(game.party))
"""
STORY = """
[nodes.start]
text = "A gate."
choices = [{ text = "Climb it.", goto = "end", do = [{ check = "dexterity" }, { time = "5m" }] }]

[nodes.end]
text = "Over."
ending = "victory"
"""


@pytest.mark.parametrize("source", [DUCK_TYPED, SUBCLASS], ids=["duck-typed", "subclass"])
def test_it_plays_to_an_ending(tmp_path, write_story, source):
    (tmp_path / "outsider.py").write_text(source)
    (info := tmp_path / "outsider-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: outsider\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gravelight.systems]\noutsider = outsider:SYSTEM\n")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-c", PLAY, write_story(STORY, "outsider")]
    played = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True, check=False
    )
    assert (played.stdout, played.stderr) == ("victory True\n", "")
