"""What `check`, `graph`, `export`, `playtest` and the editors' schema make of shops and items."""

import json
import tomllib

import pytest
from jsonschema import Draft7Validator

from gravelight.authoring.schema.builder import schema_text

STORY = """
money = "pence"
vars = { pence = 5, rung = false }
handouts.rhyme = { title = "Rhyme", text = "Ring twice." }
nodes.tower = { text = "Out.", ending = "victory" }

[items.bell]
name = "Bell"
price = 5
do = [{ reveal = "rhyme" }, { if = "rung", then = "tower" }, { set.rung = true }]

[nodes.start]
text = "A shop with no door."
choices = [{ buy = "bell" }, { text = "Wait" }]
"""


@pytest.fixture
def run(gravelight, write_story):
    return lambda command, story, *more: gravelight(command, write_story(story), *more).stdout


def test_check_follows_an_items_steps(run):
    assert json.loads(run("check", STORY, "--json"))["faults"] == []


def test_check_warns_of_a_sale_of_what_is_never_given(run):
    story = STORY.replace('buy = "bell"', 'sell = "bell"')
    faults = json.loads(run("check", story, "--json"))["faults"]
    assert [(each["code"], each["line"]) for each in faults] == [("item-never-given", 18)]


def test_the_graph_shows_where_an_item_leads_and_no_check_in_a_shop(run):
    lines = run("graph", STORY).splitlines()
    assert "start  [start]  [buy: bell]" in lines
    assert lines[lines.index("(item bell)  used at will") + 1] == "  └─ if rung → tower"
    assert not any("unreachable" in line for line in lines)


def test_export_tags_where_an_item_leads_and_lists_the_wares(run):
    twee = run("export", STORY)
    assert ":: tower [ending victory by-item]" in twee
    assert "(Buy: Bell)" in twee


def test_playtest_lists_an_item_that_no_game_used(run):
    story = STORY.replace("price = 5", "price = 6").replace('"Wait"', '"Go", goto = "tower"')
    report = run("playtest", story, "--json", "--jobs", 1, "--runs", 5)
    assert '"where": "item bell"' in json.dumps(json.loads(report))


def test_the_careful_bot_gets_past_an_idle_item_and_an_endless_trade(run):
    story = """
        money = "pence"
        vars.pence = 5
        items.bell = { name = "Bell", price = 1, stack = true, do = [{ say = "Ding." }] }
        nodes.start = { text = ".", choices = [
          { buy = "bell" }, { sell = "bell" }, { text = "Go on", goto = "yard" }] }
        nodes.yard = { text = ".", choices = [
          { text = "Shop", goto = "start" }, { text = "Go home", goto = "home" }] }
        nodes.home = { text = ".", ending = "victory" }"""
    report = json.loads(run("playtest", story, "--json", "--jobs", 1, "--runs", 10))
    assert report["findings"] == []


def test_the_schema_asks_no_text_of_a_choice_that_trades(write_story):
    validator = Draft7Validator(json.loads(schema_text("chill")))
    story = write_story(STORY).read_text()
    assert validator.is_valid(tomllib.loads(story))
    assert not validator.is_valid(tomllib.loads(story.replace("buy =", "give =")))
