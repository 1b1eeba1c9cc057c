"""`Game` documents each of its public members, and the examples are true."""

import doctest

import pytest

from gravelight import Game, load_adventure
from gravelight.core import errors
from gravelight.engine import game
from gravelight.storage import library

DOORS = """
[vars]
opened = 0

[nodes.start]
text = "Two doors."
choices = [
  { text = "Open the left", add.opened = 1, goto = "out" },
  { text = "Force the right", check = "strength", who = "lead", goto = "out" },
]

[nodes.out]
text = "Daylight."
ending = "victory"
"""


def test_the_examples_run(write_story, monkeypatch):
    path = write_story(DOORS)
    monkeypatch.chdir(path.parent)
    results = doctest.testmod(game, extraglobs={"adventure": load_adventure(path)})
    assert results.failed == 0
    assert results.attempted > 10


def test_every_public_member_has_a_docstring():
    public = [name for name in vars(Game) if not name.startswith("_") and name != "party"]
    assert [name for name in public if not getattr(Game, name).__doc__] == []


@pytest.mark.parametrize("module", [errors, library])
def test_the_rest_of_the_public_api_has_examples_that_run(module):
    results = doctest.testmod(module, extraglobs={"load_adventure": load_adventure})
    assert (results.failed, results.attempted) == (0, 1)
