import json
import os
import re
import subprocess
import sys
import tomllib

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import POLICIES
from gravelight.authoring.playtest.report import Rate
from gravelight.engine.party import gather
from gravelight.storage.library import bundled

ENDINGS = """
    [nodes.won]
    text = ""
    ending = "victory"
    [nodes.home]
    text = ""
    ending = "other"
"""
QUITS = '{ text = "Quit", goto = "home" }, { text = "Go home", goto = "home" }'
DOOR = (
    """
    party = ["paul-wysocki"]
    [nodes.start]
    text = ""
    hurt = { stamina = 5, willpower = 2 }
    goto = "door"
    [nodes.door]
    text = ""
    do = [{ if = "false", then = "attic" }, { check = "STR", on.success = "won" }]
    goto = "pit"
    [nodes.pit]
    text = ""
    kill = "each"
    on.lost = "home"
    [nodes.attic]
    text = ""
    goto = "won"
"""
    + ENDINGS
)


@pytest.fixture
def playtest(gravelight, write_story):
    def play(story, *options):
        adventure = write_story(story) if "\n" in story else story
        result = gravelight("playtest", adventure, "--json", "--jobs", 1, *options)
        return {**json.loads(result.stdout), "status": result.exit_code}

    return play


@pytest.fixture
def replay(gravelight, tmp_path, monkeypatch):
    """A finding's flow names its adventure from the working folder."""
    monkeypatch.chdir(tmp_path)

    def run(finding):
        (tmp_path / "found.flow.toml").write_text(finding["flow"])
        return gravelight("run", "found.flow.toml"), tomllib.loads(finding["flow"])["answers"]

    return run


@pytest.mark.parametrize(
    ("count", "tries", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)]
)
def test_wilson_intervals_match_newcombes_published_examples(count, tries, low, high):
    assert (Rate.of(count, tries).low, Rate.of(count, tries).high) == (low, high)


def test_endings_harm_and_what_was_never_reached(playtest):
    report = playtest(DOOR, "--runs", 400)
    won, lost = report["endings"]["won"], report["endings"]["home"]
    assert (report["status"], report["runs"], won + lost, report["stuck"]) == (0, 400, 400, 0)
    assert report["victories"]["low"] < 0.68 < report["victories"]["high"]  # Paul's Strength
    assert report["harm"] == [
        {
            "node": "pit",
            "deaths": lost,
            "falls": lost,
            "lost": {"stamina": 43 * lost, "willpower": 0},
        },
        {"node": "start", "deaths": 0, "falls": 0, "lost": {"stamina": 2000, "willpower": 800}},
    ]
    assert report["unvisited"] == ["attic"]
    assert report["unreached_outcomes"] == [{"where": "door", "step": "if", "outcome": "then"}]


def test_each_party_is_reported_so_that_it_shows_who_cannot_win(playtest, gravelight, write_story):
    story = DOOR.replace('"STR"', '"medicine"')
    report = playtest(story, "--runs", 20, "--each")
    winners = [each["party"] for each in report["parties"] if each["victories"]["count"]]
    assert (report["runs"], winners) == (160, [["robert-samuels"]])
    text = gravelight("playtest", write_story(story), "--runs", 20, "--party", "teri-yih").stdout
    assert "never won" in text


def test_the_report_is_the_same_however_many_jobs(gravelight):
    def report(*options):
        two = ("--party", "teri-yih", "--party", "jamie-oriley,gina-diamond")
        return gravelight("playtest", "warwick-house", "--runs", 9, "--json", *two, *options).stdout

    assert report("--jobs", 1) == report("--jobs", 3) != report("--jobs", 1, "--seed", 1)


def test_a_hub_whose_choices_run_out_is_a_fault_with_a_short_flow(playtest, replay):
    story = """
        [nodes.start]
        text = ""
        choices = [{ text = "Dither" }, { text = "Dawdle" }, { text = "In", goto = "hub" }]
        [nodes.hub]
        text = ""
        choices = [{ text = "A", once = true }, { text = "B", once = true }]
    """
    report = playtest(story, "--runs", 3, "--policy", "careful")
    (finding,) = report["findings"]
    assert (report["status"], report["stuck"], finding["kind"]) == (1, 3, "stuck")
    assert (
        "adventure.toml:9:8: error play-stopped: the player has no option left"
        in finding["message"]
    )
    result, answers = replay(finding)
    assert (result.exit_code, "no option left at the node 'hub'" in result.stderr) == (1, True)
    assert sorted(answers) == ["A", "B", "In"]


def test_a_game_that_never_ends_is_a_fault(playtest, replay):
    story = """
        [nodes.start]
        text = ""
        choices = [{ text = "Dither" }, { text = "In", goto = "cell" }]
        [nodes.cell]
        text = ""
        choices = [{ text = "Pace" }]
    """
    report = playtest(story, "--runs", 2)
    assert (report["status"], report["stuck"], report["never_ended"]) == (1, 2, 2)
    assert "nothing new after 'cell'" in report["findings"][0]["message"]
    assert replay(report["findings"][0])[1] == ["In"]


FIGHT = """
    [nodes.start]
    text = ""
    fight = { foes = ["%s"], fear = false, surprise = false %s }
    on.won = "won"
    goto = "home"
"""


def test_an_unwinnable_fight_is_reported(playtest, replay):
    report = playtest(FIGHT % ("ghost", "") + ENDINGS, "--runs", 12, "--policy", "careful")
    (fight,), (finding,) = report["fights"], report["findings"]
    assert (fight["where"], fight["fought"], fight["won"]["count"]) == ("start", 12, 0)
    assert "warning unwinnable: the fight at start was won 0 times in 12" in finding["message"]
    assert "The ghost uses" in replay(finding)[0].stdout


@pytest.mark.parametrize("steps", ["", ', do = [{ goto = "won" }]'])
def test_a_goal_wins_a_fight_and_its_rounds_are_counted(playtest, steps):
    goal = f', distance = 600, goals.pray = {{ text = "Pray", rounds = 3{steps} }}'
    story = FIGHT % ("zombie", goal) + ENDINGS
    report = playtest(story, "--runs", 2, "--policy", "careful", "--party", "teri-yih")
    (fight,) = report["fights"]
    assert (fight["won"]["count"], fight["mean_rounds"], report["findings"]) == (2, 3, [])


def test_a_choice_that_is_never_open_is_reported(playtest, replay):
    story = """
        [nodes.start]
        text = ""
        choices = [
          { text = "Leave", goto = "home" },
          { text = "Fly", when = "party.size > 8", locked = "No", goto = "won" },
        ]
    """
    report = playtest(story + ENDINGS, "--runs", 5)
    assert report["untaken_choices"] == [{"node": "start", "choice": "Fly", "ever_open": False}]
    assert (
        "adventure.toml:10:7: warning never-open: the choice 'Fly'"
        in report["findings"][0]["message"]
    )
    assert (report["status"], replay(report["findings"][0])[0].exit_code) == (0, 0)


def maze(rooms):
    """The key is at the far end of a corridor, and opens the way out at the near end."""
    story = """
        [items.key]
        name = "Key"
        [nodes.start]
        text = ""
        choices = [
          { text = "Give up", goto = "home" },
          { text = "Go on", goto = "r0" },
          { text = "Unlock it", when = "has('key')", goto = "won" },
        ]
    """
    for room in range(rooms):
        back = f'{{ text = "Go back", goto = "{f"r{room - 1}" if room else "start"}" }}'
        on = f'goto = "r{room + 1}"' if room + 1 < rooms else 'give = "key", once = true'
        story += (
            f'    [nodes.r{room}]\n    text = ""\n    choices = [{back}, {{ text = "On", {on} }}]\n'
        )
    return story + ENDINGS


def test_the_careful_bot_explores_and_comes_back_to_what_has_opened(playtest):
    assert playtest(maze(8), "--runs", 20, "--policy", "careful")["endings"] == {"won": 20}
    assert playtest(maze(8), "--runs", 20)["victories"]["count"] < 10


def test_the_careful_bot_gives_up_when_there_is_nothing_left(playtest):
    story = maze(2).replace("has('key')", "false")
    assert playtest(story, "--runs", 5, "--policy", "careful")["endings"] == {"home": 5}


def test_the_careful_bot_binds_wounds_and_sends_the_likeliest(write_story):
    adventure = load_adventure(
        write_story(
            """
    [nodes.start]
    text = ""
    hurt.wound = "heavy"
    choices = [{ text = "Lift", check = "STR", goto = "won" }]
    """
            + ENDINGS
        )
    )
    party = gather(adventure, ["pablo-rodriguez", "teri-yih"])
    games = [BotGame(adventure, party, seed).play(POLICIES["careful"](seed)) for seed in range(6)]
    assert {(game.answers[0], game.answers[-1]) for game in games} == {
        ("party:bind", "pablo-rodriguez")
    }


def test_what_the_careful_bot_does_follows_from_no_id(playtest):
    def played(story):
        report = playtest(story, "--runs", 10, "--policy", "careful")
        return report["answers"], report["victories"]

    disguised = maze(3).replace("won", "x").replace("home", "won").replace("'key'", "'k'")
    assert played(disguised.replace("items.key", "items.k").replace('"key"', '"k"')) == played(
        maze(3)
    )


@pytest.mark.parametrize("policy", POLICIES)
def test_a_bots_game_is_the_game_that_a_player_gets_by_the_same_answers(policy):
    adventure = load_adventure("warwick-house")
    for seed in range(4):
        bots = BotGame(adventure, gather(adventure, None), seed).play(POLICIES[policy](seed))
        game = Game.start(adventure, seed=seed)
        for answer in bots.answers:
            game.answer(answer)
        assert game.position.state == bots.run.state


def test_written_flows_pass_cover_every_node_and_spare_an_authors_own(
    gravelight, write_story, tmp_path
):
    story, folder = write_story(maze(3)), tmp_path / "flows"
    folder.mkdir()
    mine = 'format = 1\nadventure = ".."\n'
    (folder / "ending-won.flow.toml").write_text(mine)
    for _ in range(2):
        gravelight("playtest", story, "--runs", 60, "--jobs", 1, "--write-flows", folder)
    assert (folder / "ending-won.flow.toml").read_text() == mine
    (folder / "ending-won.flow.toml").unlink()
    flows = {path.name: tomllib.loads(path.read_text()) for path in folder.glob("*.toml")}
    assert flows["ending-home.flow.toml"]["answers"] == ["Give up"]
    assert flows["ending-won-2.flow.toml"]["answers"] == [
        "Go on",
        *["On"] * 3,
        *["Go back"] * 3,
        "Unlock it",
    ]
    assert gravelight("test", folder).stdout.endswith("2 passed, 0 failed\n")


def test_more_flows_are_written_for_nodes_off_the_way(gravelight, write_story, tmp_path):
    sides = "".join(f'    [nodes.{id}]\n    text = "In {id}."\n    goto = "start"\n' for id in "ab")
    choices = ", ".join(f'{{ text = "{id}", goto = "{id}" }}' for id in ("a", "b", "won"))
    story = write_story(
        f'    [nodes.start]\n    text = ""\n    choices = [{choices}]\n{sides}{ENDINGS}'
    )
    gravelight("playtest", story, "--runs", 30, "--jobs", 1, "--write-flows", tmp_path / "flows")
    told = "".join(path.read_text() for path in (tmp_path / "flows").glob("*.txt"))
    assert ("In a." in told, "In b." in told) == (True, True)
    assert gravelight("test", tmp_path / "flows").exit_code == 0


def test_flows_reach_what_neither_bot_does_alone_and_name_what_is_left(
    gravelight, write_story, tmp_path
):
    """Only care gets to the far end, and only rashness gives up there."""
    rooms = "".join(
        f'[nodes.r{n}]\ntext = ""\nchoices = [{{ text = "On", goto = "r{n + 1}" }}, {QUITS}]\n'
        for n in range(12)
    )
    story = write_story(
        f"""[nodes.start]\ntext = ""\ndo = [{{ if = "false", then = "attic" }}]\ngoto = "r0"
        {rooms}
        [nodes.r12]\ntext = ""
        choices = [{{ text = "Win", goto = "won" }}, {{ text = "Give up now", goto = "pity" }}]
        [nodes.pity]\ntext = ""\nending = "other"
        [nodes.attic]\ntext = ""\ngoto = "won"\n{ENDINGS}"""
    )
    for policy in POLICIES:
        options = "--policy", policy, "--runs", 300, "--jobs", 1, "--json"
        result = gravelight("playtest", story, *options, "--write-flows", tmp_path / policy)
        assert "pity" in json.loads(result.stdout)["unvisited"]
        assert (tmp_path / policy / "ending-pity.flow.toml").exists()
        assert "No flow visits: attic." in result.stderr


def test_the_report_as_text_and_as_a_page(gravelight, write_story, tmp_path, snapshot):
    story = write_story(
        DOOR.replace("nodes.attic", 'nodes."<script>"').replace('"attic"', '"<script>"')
    )
    result = gravelight("playtest", story, "--runs", 100, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert result.stdout == snapshot
    assert "<td>&lt;script&gt;</td>" in page
    assert not any(outside in page for outside in ("<script", "src=", "href=", "url("))


@pytest.mark.parametrize("seed", range(3))
def test_without_a_question_the_sleuth_plays_as_the_careful_bot_does(seed):
    adventure = load_adventure("warwick-house")
    careful, sleuth = (
        BotGame(adventure, gather(adventure, None), seed).play(POLICIES[each](seed)).answers
        for each in ("careful", "sleuth")
    )
    assert careful
    assert sleuth == careful


def assert_it_survives(playtest, id, policy):
    # The other systems' bots are slower, and benchmarks/soak.py plays them at length.
    runs = 20 if load_adventure(id).header.system == "chill" else 4
    report = playtest(id, "--runs", runs, "--each", "--policy", policy)
    assert (report["stuck"], report["status"]) == (0, 0), id
    assert policy == "random" or report["victories"]["count"] > 0, id


@pytest.mark.parametrize("policy", [each for each in POLICIES if each != "sleuth"])
@pytest.mark.parametrize("id", bundled())
def test_every_bundled_adventure_survives_a_playtest(playtest, id, policy):
    assert_it_survives(playtest, id, policy)


def test_every_bundled_mystery_survives_the_sleuth(playtest):
    mysteries = [id for id in bundled() if load_adventure(id).questions]
    assert mysteries
    for id in mysteries:
        assert_it_survives(playtest, id, "sleuth")


RIDDLE = """
    [nodes.start]
    text = "A voice."
    ask = "Name?"
    on.xyzzy = "won"
    goto = "start"
"""


def test_a_riddle_that_is_never_guessed_has_a_short_flow(playtest, replay):
    (finding,) = playtest(RIDDLE + ENDINGS, "--runs", 1, "--policy", "careful")["findings"]
    assert "give it with --answer" in finding["message"]
    assert replay(finding)[1] == []


def test_the_random_bot_tries_the_answers_that_the_author_listed(playtest):
    assert playtest(RIDDLE + ENDINGS, "--runs", 5)["endings"] == {"won": 5}


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminal_sees_a_progress_bar_fill(write_story, jobs):
    screen, terminal = pytest.importorskip("pty").openpty()
    program = [sys.executable, "-c", "from gravelight.cli.main import main; main()"]
    arguments = ["playtest", write_story(DOOR), "--runs", "4", "--jobs", jobs]
    with os.fdopen(screen, "rb", 0) as shown, os.fdopen(terminal, "wb", 0) as errors:
        subprocess.run([*program, *arguments], stdout=subprocess.DEVNULL, stderr=errors, check=True)
        errors.write(b"END")
        drawn = b""
        while not drawn.endswith(b"END"):
            drawn += shown.read(4096)
    assert re.findall(rb"(\d+)%", drawn) == [b"0", b"25", b"50", b"75", b"100"]
