"""Starting at a node, with variables, items and handouts, in every way that a game is started."""

import json
import re

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.play import banking
from gravelight.play.flows.runner import run_flow
from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Move, Preview
from gravelight.play.saves import Saves
from gravelight.storage.endings import Endings

STORY = """
clock = "1888-10-01 21:00"
[vars]
knocks = 0
lit = false
dog = "Rex"
[items.axe]
name = "Axe"
[items.rope]
name = "Rope"
[handouts.diary]
title = "Diary"
text = "Do not dig."
[triggers.bell]
at = "22:00"
do = [{ say = "Ten strikes." }]
[triggers.drip]
every = "50m"
do = [{ add.knocks = 100 }]
[nodes.start]
text = "The gate."
choices = [{ text = "Leave", goto = "home" }, { text = "Climb", goto = "crypt" }]
[nodes.crypt]
text = "The crypt, after {knocks} knocks."
choices = [
  { text = "Wait", time = "30m" },
  { text = "Dig", when = "has('axe') and knows('diary') and knocks > 1", goto = "won" },
  { text = "Divide", when = "lit", say = "{1 / (knocks - knocks)}" },
  { text = "Leave", goto = "home" },
]
[nodes.won]
text = "Gold."
ending = "victory"
[nodes.home]
text = "Bed."
ending = "other"
"""
START = {"node": "crypt", "vars": {"knocks": 2}, "items": ["axe"], "handouts": ["diary"]}
FLAGS = ["--at", "crypt", "--set", "knocks=2", "--give", "axe", "--reveal", "diary"]
PAUL = "paul-wysocki"


@pytest.fixture
def story(write_story):
    return write_story(STORY)


@pytest.fixture
def flow(story):
    def play(body):
        path = story.with_name("a.flow.toml")
        path.write_text(f'format = 1\nadventure = "adventure.toml"\nparty = ["{PAUL}"]\n{body}')
        return run_flow(path)

    return play


@pytest.mark.parametrize("system", ["chill", "cryptcrawl", "harn", "unisystem"])
def test_a_game_starts_where_it_is_told_to(write_story, system):
    adventure = load_adventure(write_story(STORY.split("\n", 2)[2], system))
    game = Game.start(adventure, start=START)
    assert [e.text for e in game.opening if e.type == "text"] == ["The crypt, after 2 knocks."]
    assert (game.items, game.handouts) == ({"axe": 1}, ["diary"])
    game.answer("Dig")
    assert game.ending == "victory"


def test_items_go_to_whoever_is_named(story):
    adventure = load_adventure(story)
    lead, other = list(Game.start(adventure).carried)[:2]
    game = Game.start(adventure, start={"items": {"axe": 1, other: ("rope",)}})
    assert (game.carried[lead], game.carried[other]) == ({"axe": 1}, {"rope": 1})
    assert game.position.state.lead == lead


def test_a_later_start_skips_the_triggers_on_the_way(story):
    game = Game.start(load_adventure(story), start={"node": "crypt", "time": "until 23:00"})
    assert (game.clock[-8:], game.vars["knocks"]) == ("11:00 pm", 0)
    assert game.position.state.fired == ("bell",)
    game.answer("Wait")  # the drip keeps its beat: 21:50, 22:40, 23:30
    assert game.vars["knocks"] == 100


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ('start = "cript"', ":4:9: there is no node 'cript'; did you mean 'crypt'?"),
        ("start = 3", ":4:9: 'start' is a node's id in quotes"),
        ("[start]\nvars.knoks = 1", ":5:6: there is no variable 'knoks'; did you mean 'knocks'?"),
        ('[start]\nvars.knocks = "1"', "a whole number, and cannot be '1'; take away the quotes"),
        ("[start]\nvars.lit = 1", ":5:12: 'lit' holds true or false, and cannot be 1"),
        ('[start]\nitems = ["rope", "ax"]', ":5:18: there is no item 'ax'; did you mean 'axe'?"),
        ("[start]\nitems.axe = -1", ":5:13: items are a list"),
        ('[start]\nitems.ada = ["axe"]', ":5:7: there is no 'ada' in the party to carry items"),
        ('[start]\nhandouts = "dairy"', "there is no handout 'dairy'; did you mean 'diary'?"),
        ('[start]\nitem = "axe"', ":5:1: a start has no key 'item'; did you mean 'items'?"),
        ('[start]\ntime = "soon"', ":5:8: "),
    ],
)
def test_a_wrong_start_in_a_flow_is_placed_and_explained(flow, written, fault):
    with pytest.raises(GravelightError) as refused:
        flow(written)
    assert fault in re.sub(r"error [\w-]+: ", "", str(refused.value))


BEGUN = '[start]\nnode = "crypt"\nitems = ["axe"]\nhandouts = ["diary"]\n[expect]\n'


def test_a_flow_can_expect_items_handouts_and_the_party(flow):
    lists = f'items = ["axe"]\nhandouts = ["diary"]\nparty = ["{PAUL}"]'
    tables = "items = { axe = 1, rope = false }\nhandouts.diary = true\n"
    tables += f'party.{PAUL} = {{ alive = true, conditions = [], items = ["axe"] }}'
    assert flow(BEGUN + lists).faults == flow(BEGUN + tables).faults == []


@pytest.mark.parametrize(
    ("expected", "fault"),
    [
        ("items = []", 'expected the items [], but found ["axe"]'),
        ("items.rope = 1", "expected rope to be 1, but it is 0"),
        ('items = ["ax"]', "there is no item 'ax'; did you mean 'axe'?"),
        ("handouts.diary = false", "expected diary to be false, but it is true"),
        ("party = []", f'expected the party [], but found ["{PAUL}"]'),
        (f"party.{PAUL}.stamina = 1", f"expected {PAUL}'s stamina to be 1, but it is "),
        (f"party.{PAUL}.stamna = 1", "there is no key 'stamna'; did you mean 'stamina'?"),
        (f'party.{PAUL}.items = ["rope"]', 'expected the items ["rope"], but found ["axe"]'),
    ],
)
def test_what_a_flow_expects_wrongly_is_told(flow, expected, fault):
    (found,) = flow(BEGUN + expected).faults
    assert ":9:" in found
    assert fault in found


def test_such_a_game_is_saved_loaded_undone_and_written_as_a_flow(story, gravelight, tmp_path):
    gravelight("play", story, "--plain", *FLAGS, typed="Wait\n/save here\n/quit\n")
    output = gravelight("play", "--plain", "--load", "here", typed="/undo\nDig\n").output
    assert "The crypt, after 2 knocks." in output
    assert "Gold." in output
    assert "/bank" not in output
    path = tmp_path / "here.flow.toml"
    gravelight("flow", "here", "-o", path)
    assert '[start]\nnode = "crypt"\nvars = { knocks = 2 }\nitems = { axe = 1 }' in path.read_text()
    assert gravelight("test", path).exit_code == 0


def test_such_a_game_leaves_the_roster_and_the_endings_found_alone(story, saves_folder):
    saves, playthrough = Saves(saves_folder), Playthrough.begin(begin(story))
    playthrough.answer("Dig")
    saves.autosave(playthrough)
    saves.close()
    with pytest.raises(GravelightError, match="cannot be banked"):
        banking.bank(saves.roster, playthrough)
    assert Endings(saves_folder).read() == {}
    assert playthrough.retry().game.node == "crypt"


def begin(story):
    return Game.start(load_adventure(story), [PAUL], seed=1, start=START)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--set", "knocks=many"], "'knocks' holds a whole number, and cannot be 'many'"),
        (["--set", "knocks"], "--set needs a value"),
        (["--give", "ada:axe"], "there is no 'ada' in the party"),
        (["--at", "crypt", "--ironman"], "without --load or --ironman"),
    ],
)
def test_wrong_options_are_refused(story, gravelight, flags, told):
    result = gravelight("play", story, "--plain", *flags)
    assert result.exit_code != 0
    assert told in result.output


def test_a_finding_from_mid_story_is_reproduced_by_its_flow(story, gravelight, tmp_path):
    options = ["--runs", 20, "--jobs", 2, "--json", "--write-flows", tmp_path / "flows"]
    result = gravelight("playtest", story, *FLAGS, "--set", "lit=true", *options)
    report = json.loads(result.stdout)
    assert report["unvisited"] == ["start"]
    assert report["victories"]["count"] > 0
    assert "zero" in run_flow(tmp_path / "flows" / "stuck-1.flow.toml").faults[0]
    assert run_flow(tmp_path / "flows" / "ending-won.flow.toml").faults == []


def test_a_preview_starts_as_things_stand_and_keeps_that_through_an_edit(story):
    preview = Preview.begin(Game.start(load_adventure(story), [PAUL]))
    for move in Move("give", "axe"), Move("give", "rope"), Move("take", "rope"):
        preview.cheat(move)
    preview.cheat(Move("reveal", "diary"))
    preview.cheat(Move("set", "knocks", "2"))
    preview.start_at("crypt")
    preview.answer("Dig")
    story.write_text(story.read_text().replace("Gold.", "Lead."))
    assert preview.reload() == "Reloaded, and replayed 1 answer."
    preview.go_back(1)
    assert (preview.game.node, preview.holdings) == ("crypt", ["Items: axe", "Handouts: diary"])

    story.write_text(story.read_text().replace("crypt", "vault"))
    preview.reload()
    assert preview.fault.startswith("this game's start no longer fits: there is no node 'crypt'")
    preview.start_at("")
    assert (preview.game.node, preview.game.started_with) == ("start", None)


def test_plain_mode_has_the_panels_commands(story, gravelight):
    typed = "/give axe\n/give ax\n/take rope\n/reveal diary\n/set knocks 2\n/start crypt\nDig\n"
    output = gravelight("play", story, "--plain", "--watch", typed=typed).output
    for told in ("takes: Axe", "did you mean 'axe'?", "no one has 'rope'", "Gold."):
        assert told in output.replace("No one", "no one")


def test_the_fixture_starts_in_mid_story_and_sees_the_party(story, play_adventure):
    game = play_adventure(story, [PAUL], start=START)
    assert (game.node, game.items, game.handouts) == ("crypt", {"axe": 1}, ["diary"])
    assert game.party[PAUL]["items"] == {"axe": 1}
    assert game.party[PAUL]["stamina"] > 0
