"""The authors' tools, on one story that uses visits, decks, shops, companions and the rest."""

import json

import pytest

from gravelight import load_adventure
from gravelight.authoring.explore.search import explore
from tests.systems.test_companions import RULES, character

STORY = """
money = "pence"
vars = { pence = 500, dog = "", clues = [], dread = { label = "Dread", max = 3 } }
items.bun = { name = "Bun", stack = true, price = 2 }
items.bell = { name = "Bell", do = [{ take = "bell" }, { visit = "echo" }] }
routines.pay = { params.fee = 0, do = [{ if = "fee > 1", then = [{ add.pence = -1 }] }] }

[nodes.start]
text = "{cycle: Rain. | Sun.}"
offer = "gossip"
choices = [
  { text = "First door", visit = "door", with = { who = "Ada", ware = "bell", word = "yes" } },
  { text = "Second door", visit = "door", with = { who = "Ben" } },
  { sell = "bun" },
  { text = "Hire", when = "not party.includes('paxton')", join = "paxton" },
  { text = "Dismiss", when = "party.includes('paxton')", leave = "paxton" },
  { text = "Name the dog", ask = "Its name?", into = "dog" },
  { text = "Walk", draw = "road" },
]

[nodes.door]
params = { who = "Someone", ware = "bun", word = "no" }
text = "{who} answers."
choices = [
  { buy = "{ware}", price = 1 },
  { text = "Tip", once = true, call = "pay", with.fee = 2 },
  { text = "Riddle", ask = "Well?", on."{word}" = [{ add.clues = "riddle" }] },
  { text = "Ask for Ada", when = "who == 'Ada'", add.dread = 1 },
  { text = "Ask for Cy", when = "who == 'Cy'", say = "No." },
  { text = "Stay to tea", when = "count('bun') > 0", goto = "tea" },
  { text = "Leave", back = true },
]

[nodes.tea]
params.who = "Someone"
text = "{who} pours."
remember.had_tea = true
ending = "victory"

[nodes.echo]
text = "It rings."
back = true

[nodes.hare]
deck = ["road", "gossip"]
label = "Ask about the hare"
text = "A hare."
back = true
"""


@pytest.fixture(params=RULES)
def story(request, write_story):
    return write_story(STORY + character(request.param, "paxton", "Paxton"), request.param)


def test_coverage_goes_by_the_nodes_that_the_author_wrote(gravelight, story):
    report = json.loads(gravelight("playtest", story, "--json", "--jobs", 1, "--runs", 40).stdout)
    assert report["endings"] == {"tea": 40}
    assert [each["node"] for each in report["ending_rates"]] == ["tea"]
    assert (report["unvisited"], report["unreached_outcomes"]) == ([], [])
    assert report["untaken_choices"] == [
        {"node": "door", "choice": "Ask for Cy", "ever_open": False}
    ]


def test_the_careful_bot_writes_flows_that_pass(gravelight, story, tmp_path):
    options = "--policy", "careful", "--jobs", 1, "--runs", 5, "--write-flows", tmp_path / "flows"
    result = gravelight("playtest", story, *options)
    assert (result.exit_code, "who=" in result.output) == (0, False)
    assert (tmp_path / "flows" / "ending-tea.flow.toml").exists()
    assert gravelight("test", tmp_path / "flows").exit_code == 0


def test_the_graph_and_the_export_show_each_node_once(gravelight, story):
    graph, twee = (gravelight(command, story).stdout for command in ("graph", "export"))
    assert "5 nodes, 1 ending\n" in graph
    for link in ("Second door ⇄ door", "Walk ⇄ (deck road)", "hare ⇄ hare", "└─ ⇄ echo"):
        assert link in graph
    assert "[[Second door: visit door, and come back->door]]" in twee
    assert "who=" not in graph + twee


def test_the_deep_check_reports_a_trap_once_for_all_the_copies(write_story):
    story = """
        nodes.win = { text = ".", ending = "victory" }
        [nodes.cell]
        params.n = 0
        text = "."
        choices = [{ text = "Out", when = "n > 2", back = true }]
        [nodes.hall]
        params.n = 0
        text = "."
        choices = [{ text = "In", visit = "cell" }, { text = "Out", back = true }]
        [nodes.start]
        text = "."
        choices = [
          { text = "One", visit = "hall", with.n = 1 },
          { text = "Two", visit = "hall", with.n = 2 },
          { text = "Three", visit = "hall", with.n = 3, goto = "win" },
        ]
    """
    (finding,) = explore(load_adventure(write_story(story))).findings
    assert (finding.owner, finding.route) == ("nodes/cell", ["start › One", "hall › In"])
    assert finding.message.endswith("at 'cell'")
