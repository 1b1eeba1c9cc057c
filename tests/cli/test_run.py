import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def flow(door):
    def write(body, party='party = ["paul-wysocki"]'):
        path = door.parent / "way.flow.toml"
        path.write_text(f'format = 1\nadventure = "adventure.toml"\n{party}\n{body}')
        return path

    return write


def test_a_flow_prints_its_transcript_and_saves_nothing(gravelight, flow, saves_folder):
    result = gravelight("run", flow('dice = [69, 35]\nanswers = ["Force", "force it"]'))
    assert result.exit_code == 0
    assert "Paul · Strength 68, rolled 69 → failure" in result.stdout
    assert (
        "Paul · Strength 68, rolled 35, margin 33, column 2 → C: colossal success" in result.stdout
    )
    assert not saves_folder.exists()


def test_json(gravelight, flow):
    found = json.loads(gravelight("run", flow('dice = [69]\nanswers = ["Force"]'), "--json").stdout)
    wanted = {"node": "start", "ending": None, "vars": {"knocks": 1}}
    assert found.items() >= wanted.items()
    assert found["options"] == ["Force it", "Wake the dog"]
    assert (
        found["party"][0].items() >= {"id": "paul-wysocki", "stamina": 48, "willpower": 70}.items()
    )
    by_type = {event["type"]: event for event in found["events"]}
    assert by_type["text"]["text"] == "A door."
    check = {"who": "paul-wysocki", "score": 68, "roll": 69, "margin": -1, "result": "failure"}
    assert by_type["check"].items() >= check.items()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            'answers = ["Sing"]',
            "4:12: error flow-failed: 'Sing' fits no option; the options are 'Force it' and 'Wake",
        ),
        (
            'dice = [35]\nanswers = ["Force", "Force"]',
            "5:21: error flow-failed: the game is over, with 1 answer left",
        ),
        (
            'dice = [69, 5]\nanswers = ["Force"]',
            "4:13: error flow-failed: 1 forced roll left over: [5]",
        ),
        ('dice = [101]\nanswers = ["Force"]', "the forced roll 101 does not fit a d100"),
        (
            'expect.node = "inside"',
            "4:15: error flow-failed: expected the node 'inside', but it is 'start'",
        ),
        ('expect.ending = "victory"', "but the game is not over"),
        ("expect.vars.knocks = false", "expected knocks to be false, but it is 0"),
        ("expect.vars.nocks = 0", "did you mean 'knocks'?"),
        (
            'anwsers = ["Force"]',
            "4:1: error unknown-key: a flow has no key 'anwsers'; did you mean 'answers'?",
        ),
        ('seed = "7"', "take away the quotes"),
    ],
)
def test_a_flow_that_goes_wrong_fails_and_says_where(gravelight, flow, body, message):
    result = gravelight("run", flow(body))
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_party_may_be_written_inline(gravelight, flow):
    scores = "STR = 60, DEX = 66, AGL = 54, PER = 32, PCN = 52, WPR = 50, LUCK = 46, STA = 60"
    party = f'party = ["teri-yih", {{ name = "Ada Finch", abilities = {{ {scores} }} }}]'
    found = json.loads(gravelight("run", flow("", party), "--json").stdout)
    assert [(each["id"], each["stamina"]) for each in found["party"]][1:] == [("ada-finch", 60)]
    refused = gravelight("run", flow("", party.replace("STR", "STRR")))
    assert "way.flow.toml:3:" in refused.stderr
    assert "did you mean 'strength'" in refused.stderr


def test_a_flow_can_go_on_from_where_another_saved(gravelight, flow, tmp_path):
    def end_of(path, *options):
        result = gravelight("run", path, "--json", *options)
        assert result.exit_code == 0, result.stderr
        found = json.loads(result.stdout)
        return found["party"], found["events"][-8:]

    whole = end_of(flow('seed = 3\nanswers = ["Wake", "called", "auto"]'))
    end_of(flow('seed = 3\nanswers = ["Wake", "called"]'), "--save", tmp_path / "mid.save.toml")
    assert end_of(flow('answers = ["auto"]', 'load = "mid.save.toml"')) == whole


def test_a_loaded_flow_may_force_its_next_rolls(gravelight, flow, tmp_path):
    gravelight("run", flow(""), "--save", tmp_path / "a.save.toml")
    body = 'dice = [35]\nanswers = ["Force"]\nexpect.ending = "victory"'
    assert gravelight("run", flow(body, 'load = "a.save.toml"')).exit_code == 0


def test_saving_never_writes_over_a_file_that_is_not_a_save(gravelight, flow, door):
    before = door.read_text()
    assert gravelight("run", flow(""), "--save", door).exit_code == 1
    assert door.read_text() == before


def python(code, *arguments, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, check=True
    ).stdout


def test_a_transcript_does_not_depend_on_the_hash_seed_or_locale(flow):
    path = flow('seed = 5\nanswers = ["Wake", "auto"]', party="")
    code = "from gravelight.cli.main import main; main()"
    one = python(code, "run", path, PYTHONHASHSEED="1")
    assert one == python(code, "run", path, PYTHONHASHSEED="2", PYTHONIOENCODING="ascii")
    assert b"Round 1" in one


def test_running_a_flow_does_not_import_textual(flow):
    code = "import sys; from gravelight.cli.main import main; main(standalone_mode=False)\n"
    assert python(code + "print('textual' in sys.modules)", "run", flow("")).endswith(b"False\n")
