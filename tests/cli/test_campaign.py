"""Making characters, banking endings and going on, from the command line and in flows."""

import json

import pytest

STORY = """
    [vars]
    strength = 0
    [nodes.start]
    text = "Here."
    set.strength = "actor.strength"
    choices = [
      { text = "Win", defeat = "ghoul", goto = "home" },
      { text = "Fall", kill = "lead", goto = "home" },
      { text = "Stumble", hurt.wound = "light" },
    ]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""
STRONGER = ["Train", "ability", "strength", "back", "done"]
THEN = '[[then]]\nadventure = "adventure.toml"\n'


@pytest.fixture(autouse=True)
def story(write_story, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write_story(STORY)


@pytest.fixture
def play(gravelight, story):
    def plainly(*lines, party="paul-wysocki", more=()):
        typed = "".join(f"{line}\n" for line in lines)
        result = gravelight("play", story, "--plain", "--party", party, *more, typed=typed)
        assert result.exit_code == 0, result.output
        return result.output

    return plainly


@pytest.fixture
def run(gravelight, tmp_path):
    def flow(text):
        (tmp_path / "a.flow.toml").write_text(f'format = 1\nadventure = "adventure.toml"\n{text}')
        result = gravelight("run", "a.flow.toml", "--json")
        return json.loads(result.stdout) if result.stdout else {"faults": [result.stderr]}

    return flow


def test_creation_in_plain_mode(gravelight, snapshot):
    typed = "1\n1\n/undo\n2\nnonsense\n1\n1\n/sheet\nr\n"
    assert gravelight("create", "--plain", "--seed", 4, typed=typed).output == snapshot
    assert len(gravelight("roster").output.splitlines()) == 1


def test_creation_left_unfinished_keeps_nothing(gravelight, saves_folder):
    assert "nothing of it is kept" in gravelight("create", "--plain", typed="1\n1\n").output
    assert not saves_folder.exists()


def test_a_character_file_is_shared_played_and_added(gravelight, play, saves_folder):
    made = gravelight("create", "--random", "--seed", 3, "-o", "mine.toml").output
    name = made.partition(" · ")[0]
    assert not saves_folder.exists()
    assert gravelight("create", "--random", "-o", "mine.toml").exit_code == 1
    assert made.startswith(gravelight("roster", "sheet", "mine.toml").output)
    assert f"{name}: STA" in play("/party", party="mine.toml,teri-yih")
    gravelight("roster", "add", "mine.toml")
    gravelight("roster", "export", name, "-o", "sheet.txt")
    assert made.startswith((saves_folder.parent / "sheet.txt").read_text("utf-8"))
    assert f"{name}: STA" in play("/party", party=name)


def test_someone_made_for_a_game_joins_the_roster(gravelight, play):
    name = play("r", party="create").partition(" joins S.A.V.E.")[0].splitlines()[-1].strip()
    assert name in gravelight("roster").output


def test_a_misspelt_name_is_met_with_the_nearest_on_the_roster(gravelight):
    id = gravelight("create", "--random").output.split()[-1]
    refused = gravelight("play", "adventure.toml", "--plain", "--party", id + "x")
    assert (refused.exit_code, f"did you mean '{id}'?" in refused.output) == (1, True)


def test_a_character_file_serves_flows_and_fixtures(gravelight, run, play_adventure, tmp_path):
    name = gravelight("create", "--random", "-o", "mine.toml").output.partition(" · ")[0]
    assert run('party = ["mine.toml"]')["party"][0]["name"] == name
    playing = play_adventure(tmp_path / "adventure.toml", [str(tmp_path / "mine.toml")])
    assert playing.game.party[0].name == name


def test_only_a_banked_ending_changes_the_next_game(play):
    play("Win", "")
    assert "Strength: 68" in play("/sheet")
    assert "On the roster: Paul Wysocki." in play("Win", "/bank", *STRONGER)
    assert "Strength: 69" in play("/sheet")
    assert "Strength: 68" in play("/sheet", more=["--fresh"])


def test_points_can_be_spent_later(gravelight, play):
    play("Win", "/bank", "done")
    gravelight("roster", "train", "--plain", typed="\n".join(STRONGER) + "\n")
    assert "Insight Points: 100" in gravelight("roster", "sheet", "paul-wysocki").output


def test_a_death_can_be_retried_or_mourned(gravelight, play):
    assert "Paul Wysocki: STA 48/48, WPR 70/70\n" in play("Fall", "/retry", "/party")
    assert "On the memorial: Paul Wysocki." in play("Fall", "/bank")
    assert "In memoriam\n  Paul Wysocki. Died in Tiny." in gravelight("roster").output


def test_replacing_a_veteran_takes_a_yes(gravelight, play):
    play("Win", "/bank", "done")
    assert "The roster is as it was." in play("Fall", "/bank", "", more=["--fresh"])
    assert "On the memorial" in play("Fall", "/bank", "yes", more=["--fresh"])


def test_tools_for_authors_neither_read_the_roster_nor_write_it(
    gravelight, play, run, saves_folder
):
    saves_folder.mkdir()
    (saves_folder / "roster.toml").write_text("damaged")
    assert run(f'party = "create"\nanswers = ["random", "Win"]\n{THEN}')["faults"] == []
    assert gravelight("test", "--update").exit_code == 0
    bots = gravelight("playtest", "adventure.toml", "--runs", 2, "--jobs", 1, "--party", "create")
    assert bots.exit_code == 0
    play("r", "Win", "/bank", "/restart", party="create", more=["--watch"])
    assert [(path.name, path.read_text()) for path in saves_folder.iterdir()] == [
        ("roster.toml", "damaged")
    ]
    refused = gravelight("play", "adventure.toml", "--plain")
    assert (refused.exit_code, "roster.toml:1:" in refused.output) == (1, True)


def test_a_flow_can_stop_while_someone_is_being_made(run):
    result = run('party = "create"')
    assert (result["node"], result["party"], result["faults"]) == (None, [], [])
    assert result["options"] == ["Roll one up", "Type one in", "Random envoy"]


def test_a_flow_makes_as_many_as_it_names(run):
    result = run('party = ["create", "teri-yih", "create"]\nanswers = ["random", "random"]')
    assert len({each["id"] for each in result["party"]}) == 3


def test_then_takes_the_survivors_on_as_they_are(run):
    first = 'party = ["teri-yih", "paul-wysocki"]\nanswers = ["Fall"]\n'
    second = f'{THEN}answers = ["Stumble", "Win"]\ndice = [4]\n'
    wounded = run(first + second)["party"]
    assert [each["id"] for each in wounded] == ["paul-wysocki"]
    assert wounded[0]["stamina"] == 48 - 8
    onward = run(first + second + THEN)
    assert (onward["node"], onward["party"]) == ("start", wounded)
    third = run(f"{first}{second}{THEN}between = {['rest', *STRONGER]}")
    assert (third["party"][0]["stamina"], third["vars"]) == (48, {"strength": 69})


def test_then_can_name_its_party(run):
    first = 'party = ["paul-wysocki"]\nanswers = ["Win"]\n'
    result = run(f'{first}{THEN}between = {STRONGER}\nparty = ["paul-wysocki", "teri-yih"]')
    assert (len(result["party"]), result["vars"]) == (2, {"strength": 69})


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (
            f'answers = ["Stumble"]\n{THEN}',
            "6:13: error flow-failed: the game before this one has not ended",
        ),
        (f'answers = ["Fall"]\n{THEN}', "6:13: error flow-failed: no one has survived"),
        (
            f'answers = ["Win"]\n{THEN}between = ["Dance"]',
            "7:12: error flow-failed: 'Dance' fits no option",
        ),
        (
            f'answers = ["Win"]\n{THEN}between = ["done", "done"]',
            "7:20: error flow-failed: that is done with",
        ),
        (f'answers = ["Win"]\n{THEN}between = []\nanswers = ["Win"]', "run out at 'Before the"),
        (
            f'answers = ["Win"]\n{THEN}expect.vars.strength = 1',
            "7:24: error flow-failed: expected strength",
        ),
        (
            'answers = ["Win"]\n[[then]]\nadventure = "lost"',
            "6:13: error flow-failed: there is no adventure",
        ),
        ('answers = ["Win"]\n[[then]]\nseed = 1', "'adventure' is missing"),
    ],
)
def test_a_faulty_then_is_reported_by_line(run, text, fault):
    assert fault in run(f'party = "paul-wysocki"\n{text}')["faults"][0]


def test_an_unfinished_character_meets_no_expectation(run):
    assert "run out at" in run('party = "create"\nexpect.ending = "victory"')["faults"][0]
