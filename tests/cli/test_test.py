import pytest


@pytest.fixture
def flow(door, gravelight):
    path = door.parent / "flows" / "in.flow.toml"
    path.parent.mkdir()
    path.write_text(
        'format = 1\nadventure = ".."\nparty = ["paul-wysocki"]\ndice = [69, 35]\n'
        'answers = ["Force", "Force"]\nexpect.ending = "victory"'
    )
    return path


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_missing_transcript_fails_until_it_is_accepted(gravelight, flow, tmp_path):
    missing = gravelight("test", tmp_path)
    assert (missing.exit_code, "There is no transcript in.flow.txt" in missing.stdout) == (1, True)
    assert gravelight("test", tmp_path, "--update").stdout.endswith("0 failed, 1 updated\n")
    assert flow.with_suffix(".txt").read_text() == gravelight("run", flow).stdout
    again = gravelight("test", tmp_path, flow)
    assert (again.exit_code, again.stdout.splitlines()[-1]) == (0, "1 passed, 0 failed")


@pytest.mark.parametrize(
    ("old", "new", "where", "shown"),
    [
        (
            "You are in.",
            "You are inside.",
            "at answer 2, 'Force it', at line 17",
            "+ You are inside.",
        ),
        (
            "Do not knock.",
            "Do not ever knock.",
            "before the first answer",
            "| Do not {+ever+} knock.",
        ),
    ],
)
def test_one_changed_word_fails_and_is_shown(gravelight, flow, door, old, new, where, shown):
    gravelight("test", flow, "--update")
    edit(door, old, new)
    result = gravelight("test", flow)
    assert result.exit_code == 1
    assert f"The transcript parts from in.flow.txt {where}" in result.stdout
    assert shown in result.stdout


def test_update_accepts_no_flow_that_is_at_fault(gravelight, flow, door):
    gravelight("test", flow, "--update")
    kept = flow.with_suffix(".txt").read_text()
    edit(door, '"strength"', '"strength"\nmodifier = 40')  # the first roll gets in; one is left
    result = gravelight("test", flow, "--update")
    assert result.exit_code == 1
    assert "parts from in.flow.txt at answer 1" in result.stdout
    assert flow.with_suffix(".txt").read_text() == kept


def test_one_broken_flow_does_not_stop_the_others(gravelight, flow):
    flow.with_name("bad.flow.toml").write_text("format = ")
    assert gravelight("test", flow.parent, "--update").stdout.endswith("1 failed, 1 updated\n")


def test_a_transcript_checked_out_on_windows_still_matches(gravelight, flow):
    gravelight("test", flow, "--update")
    kept = flow.with_suffix(".txt")
    kept.write_bytes(b"\xef\xbb\xbf" + kept.read_bytes().replace(b"\n", b"\r\n"))
    assert gravelight("test", flow).exit_code == 0


def test_a_path_with_no_flows_is_no_pass(gravelight, tmp_path):
    result = gravelight("test", tmp_path)
    assert (result.exit_code, "there is no flow" in result.stderr) == (1, True)


@pytest.mark.parametrize("dice", [[], ["--real-dice"]])
def test_a_saved_game_is_written_as_a_flow_that_passes(gravelight, door, tmp_path, dice):
    typed = "2\nd\nb\n1\n" + "5\n" * 3 * bool(dice)
    gravelight("play", door, "--plain", "--party", "paul-wysocki", "--seed", 3, *dice, typed=typed)
    path = tmp_path / "bugs" / "wolf.flow.toml"
    assert gravelight("flow", "autosave", "-o", path).exit_code == 0
    assert 'answers = ["Wake the dog", "called", "back", "martial-arts"' in path.read_text()
    assert gravelight("test", path).exit_code == 0
    assert "is there already" in gravelight("flow", "autosave", "-o", path).stderr


def test_without_its_log_a_game_is_written_as_a_flow_from_its_save(gravelight, door, saves_folder):
    gravelight("play", door, "--plain", "--party", "paul-wysocki", "--seed", 3, typed="2\n")
    next(saves_folder.glob("*.jsonl")).unlink()
    path = door.parent / "wolf.flow.toml"
    gravelight("flow", "autosave", "-o", path)
    assert 'load = "wolf.save.toml"' in path.read_text()
    assert "Round 1" in path.with_suffix(".txt").read_text()
    assert gravelight("test", path).exit_code == 0


def test_plain_mode_writes_a_flow(gravelight, door, saves_folder):
    gravelight("play", door, "--plain", typed="2\n/flow\n")
    assert gravelight("test", saves_folder / "tiny-1.flow.toml").exit_code == 0
