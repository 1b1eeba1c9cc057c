"""A story with a shop and a scene with parameters, as it is played and as it is tested."""

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.narration import transcribe

STORY = """
money = { variable = "coins", unit = ["groat", "groats"] }
[vars]
coins = 2
name = "Ada"
dread = { label = "Unease" }
[items.wick]
name = "Wick"
price = 1
[nodes.start]
title = "Yard"
text = "A yard."
choices = [
  { text = "Market", visit = "stall" },
  { text = "Listen", visit = "owl" },
  { text = "Knock", visit = "porch", with = { host = "A nun" }, goto = "end" },
  { text = "Sign", ask = "Name?", into = "name" },
]
[nodes.stall]
title = "Stall"
text = "Wares."
choices = [{ buy = "wick" }, { text = "Peer", visit = "shelf" }, { text = "Go", back = true }]
[nodes.shelf]
text = "Dust."
back = true
[nodes.owl]
text = "An owl."
back = true
[nodes.porch]
params = { host = "No one" }
text = "{host} answers."
choices = [{ text = "Bow", goto = "parting" }]
[nodes.parting]
text = "{host} shuts the door."
back = true
[nodes.end]
text = "Over."
ending = "other"
"""


@pytest.fixture
def begin(write_story):
    return lambda start=None: Game.start(load_adventure(write_story(STORY)), start=start)


def test_coming_back_never_shows_a_bare_heading(begin):
    game = begin()
    assert "Yard" not in transcribe(game.answer("Listen"))
    game.answer("Market")
    assert transcribe(game.answer("Go")).split("\n\n")[-2:] == ["== Yard ==", "A yard."]


def test_the_money_is_shown_with_the_party(begin):
    game = begin("stall")
    game.answer("buy wick")
    assert list(map(str, game.readouts())) == ["Unease: 0", "Money: 1 groat"]


def test_the_echo_of_a_typed_answer_leaves_out_the_default(begin):
    game = begin()
    game.answer("Sign")
    assert game.answer("Una")[0].question == "Name?"


def test_a_start_within_visits_goes_back_through_each(begin):
    game = begin("shelf")
    assert game.node == "stall"
    game.answer("Go")
    assert game.node == "start"
    assert begin("parting").ending == "other"


def test_a_start_takes_the_values_of_a_visit(begin):
    game = begin({"node": "porch", "with": {"host": "A nun"}})
    assert "A nun shuts the door." in transcribe(game.answer("Bow"))
    assert game.node == "end"
    with pytest.raises(GravelightError, match=r"no visit gives 'porch' these values.*A nun"):
        begin({"node": "porch", "with": {"host": "A monk"}})


@pytest.mark.parametrize(
    ("keys", "causes"),
    [
        (
            '[start]\nnode = "stal"\ndice = [1]\n[expect]\nanswers = []',
            ["'stall'?", "above the [start]", "above the [expect]"],
        ),
        ("[expect]\nvars.Unease = 0", ["the label of the variable 'dread'"]),
    ],
)
def test_every_fault_of_a_flow_is_told_at_once(gravelight, write_story, keys, causes):
    flow = write_story(STORY).with_name("a.flow.toml")
    flow.write_text(f'format = 1\nadventure = "adventure.toml"\n{keys}', "utf-8")
    faults = [line for line in gravelight("run", flow).output.splitlines() if ".toml:" in line]
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True))
