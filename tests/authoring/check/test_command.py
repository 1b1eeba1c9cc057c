import json

import pytest

from gravelight.authoring.explore.budget import Budget

END = '[nodes.start]\ntext = "x"\nending = "other"\n'


def test_warwick_house_is_clean(gravelight):
    result = gravelight("check", "warwick-house", "--strict")
    assert (result.exit_code, result.output) == (0, "No faults found.\n")


def test_a_sound_story_is_proved(gravelight, write_story):
    report = json.loads(gravelight("check", write_story(END), "--deep", "--json").output)
    assert (report["deep"]["proved"], report["faults"]) == (True, [])


def test_running_out_of_budget_is_said_and_is_no_fault(gravelight, monkeypatch):
    result = gravelight("check", "warwick-house", "--budget", "0.0001s", "--strict")
    assert result.exit_code == 0
    assert "ran out of budget" in result.output
    assert "proved" not in result.output
    assert "No faults" not in result.output
    assert (
        gravelight("check", "warwick-house", "--budget", "0.0001s", "--require-proof").exit_code
        == 1
    )


def test_running_out_of_budget_names_the_facts_that_used_it(gravelight, monkeypatch):
    monkeypatch.setattr(Budget, "parse", lambda text: Budget(steps=600))
    told = gravelight("check", "warwick-house", "--budget", "1m").output
    report = json.loads(gravelight("check", "warwick-house", "--budget", "1m", "--json").output)
    assert f"the costliest first:\n    {report['deep']['tracking'][0]}\n" in told


def test_a_story_that_does_not_load_is_not_searched(gravelight, write_story):
    assert "--deep was skipped" in gravelight("check", write_story(END + "x = 1"), "--deep").output


def test_a_warning_fails_only_a_strict_check(gravelight, write_story):
    path = write_story("[vars]\nidle = 0\n" + END)
    assert gravelight("check", path).exit_code == 0
    assert gravelight("check", path, "--strict").exit_code == 1


def test_json_holds_all_that_the_text_does(gravelight, write_story):
    path = write_story('[nodes.start]\ntext = "x"\ngoto = "gone"')
    result = gravelight("check", path, "--json")
    report = json.loads(result.output)
    (fault,) = report["faults"]
    assert (result.exit_code, report["errors"], report["warnings"]) == (1, 1, 0)
    text = gravelight("check", path).output
    assert text.startswith("{file}:{line}:{column}: {severity} {code}: {message}\n".format(**fault))
    assert (fault["source"], fault["code"]) == ('goto = "gone"', "broken-link")
    assert fault["hint"] in text


def test_play_refuses_a_file_in_the_same_words(gravelight, write_story):
    path = write_story('[nodes.start]\ntext = "x"\ngoto = "gone"')
    refusal = gravelight("play", path, "--plain").output
    assert refusal.splitlines() == gravelight("check", path).output.splitlines()[:1]


@pytest.mark.parametrize(("before", "cells"), [("\t", 1), ("幽霊", 4), ("word " * 80, None)])
def test_the_caret_stands_under_the_fault(gravelight, write_story, before, cells):
    path = write_story(END + f'again = "{before}{{gone}}{" word" * 80}"')
    _, line, caret, *_ = gravelight("check", path).output.splitlines()
    assert len(line) < 100
    start = line.index("{gone}")
    assert caret.index("^") == start + (cells - len(before) if cells and "…" not in line[:9] else 0)


def test_control_codes_in_a_file_do_not_reach_the_terminal(gravelight, write_story):
    output = gravelight("check", write_story(END + 'again = "\x1b[2J\u202e"')).output
    assert "error syntax" in output
    assert not {"\x1b", "\u202e"} & set(output)


def test_faults_of_every_kind_come_in_one_run(check):
    assert check("""
        [vars]
        idle = 0
        [routines.echo]
        do = [{ call = "echo" }]
        [nodes.start]
        text = "{gone}"
        choices = [{ text = "a", goto = "round" }, { text = "a", goto = "nowhere" }]
        [nodes.round]
        text = "x"
        goto = "round"
        [nodes.orphan]
        text = 3
    """) == [
        ("unused-variable", 7),
        ("recursive-routine", 8),
        ("unknown-variable", 11),
        ("duplicate-label", 12),
        ("broken-link", 12),
        ("jump-loop", 13),
        ("unreachable-node", 16),
        ("no-way-out", 16),
        ("wrong-type", 17),
    ]


def test_a_fault_in_an_included_file_is_shown_there(gravelight, write_story, tmp_path):
    (tmp_path / "rooms.toml").write_text(END.replace("start", "attic"))
    output = gravelight("check", write_story('include = ["rooms.toml"]\n' + END)).output
    assert output.startswith(f"{tmp_path / 'rooms.toml'}:1:8: warning unreachable-node")
    assert "1 | [nodes.attic]" in output


@pytest.mark.parametrize("header", ["[[nodes.hall.choices]]", "[[ nodes . hall . choices ]]"])
@pytest.mark.parametrize("above", ["", "\n"], ids=["first-line", "second-line"])
def test_a_fault_in_an_included_file_is_found_however_its_headers_stand(
    gravelight, tmp_path, header, above
):
    top = 'format = 1\nid = "a"\ntitle = "A"\nsystem = "chill"\nstart = "hall"\n'
    (tmp_path / "adventure.toml").write_text(top + 'include = "hall.toml"')
    (tmp_path / "hall.toml").write_text(
        f'{above}{header}\ntext = "Stay"\ngoto = "hall"\n'
        '[[nodes.hall.choices]]\ntext = "Go"\ngoto = "nowhere"\n[nodes.hall]\ntext = "x"'
    )
    (fault,) = json.loads(gravelight("check", tmp_path, "--json").output)["faults"]
    assert (fault["source"], fault["column"]) == ('goto = "nowhere"', 8)


DOORS = """
vars.open = true
nodes.win = { text = ".", ending = "victory" }
nodes.home = { text = ".", ending = "other" }
[nodes.start]
text = "."
choices = [
  { text = "Win", when = "open", goto = "win" },
  { text = "Home", goto = "home" },
  { text = "Try", once = true, STEP },
]
"""


def test_a_note_fails_nothing_and_a_warning_fails_a_proof(gravelight, write_story):
    path = write_story(DOORS.replace("STEP", "set.open = false"))
    result = gravelight("check", path, "--strict", "--require-proof")
    assert (result.exit_code, "note point-of-no-return" in result.output) == (0, True)
    deep = json.loads(gravelight("check", path, "--deep", "--json").output)["deep"]
    assert (deep["verdict"], deep["notes"][0]["route"]) == ("proved", ["start › Try"])

    write_story(DOORS.replace("STEP", 'check = "luck", on.failure = [{ set.open = false }]'))
    result = gravelight("check", path, "--deep")
    assert (result.exit_code, "Deep search: faults found" in result.output) == (0, True)
    assert gravelight("check", path, "--require-proof").exit_code == 1


def test_the_verdict_names_the_party(gravelight, write_story):
    result = gravelight("check", write_story(END), "--party", "paul-wysocki")
    assert "the party is Paul" in result.output


def test_a_budget_that_cannot_be_read_is_refused(gravelight, write_story):
    result = gravelight("check", write_story(END), "--budget", "lots")
    assert (result.exit_code, "90s or 5m,2GB" in result.output) == (2, True)


def test_a_proof_counts_its_points_of_no_return(gravelight, write_story):
    path = write_story("""
        vars.coin = true
        nodes.win = { text = ".", ending = "victory" }
        nodes.quit = { text = ".", ending = "defeat" }
        nodes.start.text = "."
        nodes.start.choices = [
          { text = "Buy a bun", set.coin = false },
          { text = "Buy the spade", when = "coin", goto = "win" },
          { text = "Go home", goto = "quit" },
        ]
    """)
    lines = gravelight("check", path, "--deep").output.splitlines()
    [verdict] = [line for line in lines if line.startswith("Deep search: proved")]
    assert verdict.endswith(", but with 1 point of no return.")
    assert lines[-1] == "No faults found, but read the 1 note above."
