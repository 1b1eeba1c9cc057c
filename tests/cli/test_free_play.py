"""Free play in plain mode: beginning, saving, the player's own creatures, and ending."""

import pytest

from gravelight.engine.registry import installed_systems
from gravelight.play.saves import Saves

ALONE = ("--party", "paul-wysocki")
BARGHEST = 'system = "chill"\n\n[creatures.barghest]\nbase = "wolf"\nname = "Barghest"\nfear = 7\n'


@pytest.fixture
def free_play(gravelight):
    def play(*lines, options=()):
        typed = "\n".join(lines) + "\n"
        result = gravelight("freeplay", "--plain", "--seed", 1, *options, typed=typed)
        assert result.exit_code == 0, result.output
        return result.output

    return play


@pytest.fixture
def creatures(saves_folder):
    path = saves_folder / "free-play" / "creatures" / "moor.toml"
    path.parent.mkdir(parents=True)
    path.write_text(BARGHEST)
    return path


@pytest.mark.parametrize("system", installed_systems())
def test_a_game_is_ended_and_banked(free_play, saves_folder, system):
    free_play("We came, and we went home.", "end victory", "/bank", options=("--system", system))
    assert len(Saves(saves_folder).roster.read().living) == 4


def test_the_award_for_a_creature_reaches_the_roster(free_play, gravelight):
    told = free_play("defeat wolf", "insight 10", "end victory", "/bank", options=ALONE)
    assert "10 bonus Insight Points" in told
    assert "Paul Wysocki" in gravelight("roster").output


def test_the_library_lists_it_after_all_that_scripts_know_by_number(gravelight):
    listed = gravelight("--plain", typed="").output
    assert listed.index("Load a save") < listed.index(". Free play")
    number = listed.partition(". Free play")[0].split()[-1]
    assert "Free play: HârnMaster\n" in gravelight("--plain", typed=f"{number}\nharn\n\n").output


def test_a_save_has_its_people_things_and_creatures_once_the_files_are_gone(
    free_play, gravelight, creatures
):
    lines = ("give Silver bell", "join Osric Fenn", "fight barghest no fear", "/save moor")
    free_play(*lines, options=ALONE)
    creatures.unlink()
    told = gravelight("play", "--load", "moor", "--plain", typed="/sheet\n").output
    assert "has changed" not in told
    assert all(each in told for each in ("barghest", "Osric Fenn", "Silver bell"))


def test_a_game_replays_as_a_flow_without_the_files(free_play, gravelight, creatures, tmp_path):
    played = free_play("It howled.", "fear barghest", "roll 3d6", "/save moor")
    creatures.unlink()
    flow = tmp_path / "moor.flow.toml"
    assert gravelight("flow", "moor", "-o", flow).exit_code == 0
    assert "load" not in flow.read_text()
    rolls = [line for line in played.splitlines() if "rolled" in line or "3d6" in line]
    transcript = gravelight("run", flow).output
    assert rolls
    assert all(line in transcript for line in rolls)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (BARGHEST.replace("wolf", "wlof"), "moor.toml:4:8: error unknown-name"),
        (BARGHEST.partition("\n")[2], "names its rules"),
        ('system = "chill"\ncreatures = 3', "moor.toml:2:1"),
        ("[creatures", "moor.toml:1:"),
    ],
)
def test_a_faulty_file_is_reported_once_and_play_goes_on(free_play, creatures, text, fault):
    creatures.write_text(text)
    told = free_play("One.", "Two.")
    assert told.count(fault) == 1
    assert "Two." in told


def test_another_systems_creatures_are_passed_over(free_play, creatures):
    assert "no creature 'barghest'" in free_play("fight barghest", options=("--system", "harn"))


def test_undo_takes_back_a_thing_and_its_name(free_play):
    assert "no item 'bell'" in free_play("give Bell", "undo", "take bell", options=ALONE)


def test_the_export_has_the_prose_once_and_no_help_or_menus(free_play, saves_folder):
    lines = ("The gate stood *open*.", "help fear", "", "Checks", "check", "luck", "/export")
    free_play(*lines)
    exported = next(saves_folder.glob("*.md")).read_text()
    assert exported.count(r"The gate stood \*open\*.") == 1
    assert "› check luck" in exported
    assert not any(each in exported for each in ("help fear", "COLUMN", "What do you call"))


def test_the_story_view_is_exported_as_a_story(free_play, saves_folder):
    lines = ("It rained.", "what", "ask likely Is it locked?", "tables", "time 72m", "check luck")
    free_play("/view", *lines, "export")
    exported = next(saves_folder.glob("*.md")).read_text()
    assert all(each in exported for each in ("It rained.", "*Is it locked?*", "7:12 pm", "Luck"))
    assert not any(each in exported for each in ("1d20", "›", "no script", "tables", "rolled"))


def test_the_folders_are_made_and_named(free_play, saves_folder):
    told = free_play("files")
    for folder in (saves_folder / "free-play" / each for each in ("tables", "creatures")):
        assert folder.is_dir()
        assert str(folder) in told


def test_a_faulty_table_is_reported_once(free_play, saves_folder):
    (folder := saves_folder / "free-play" / "tables").mkdir(parents=True)
    (folder / "sky.csv").write_text("1-2,Rain\n4,Fog")
    assert free_play("table who", "table who").count("sky.csv, line 2") == 1


def test_a_sealed_case_is_saved_loaded_exported_and_replayed(
    free_play, gravelight, saves_folder, four_towns
):
    lines = ("1", "1", "We stood about.", "go", "1", "search", "casebook", "export")
    told = free_play(*lines, "/flow", options=["--sealed"])
    assert "Question 1: What is it?" in told
    [export] = saves_folder.rglob("*.md")
    assert "We stood about." in export.read_text()
    assert "The truth is fixed" not in export.read_text()
    [flow] = saves_folder.rglob("*.flow.toml")
    assert "sealed = true" in flow.read_text()
    assert gravelight("run", flow).exit_code == 0
    again = gravelight("play", "--load", "autosave", "--plain", typed="ask Is it a ghoul?\n")
    assert "Oracle: sealed." in again.output


def test_a_sealed_case_is_begun_from_the_library(gravelight, four_towns):
    assert "A sealed case" in gravelight("--plain", typed="/freeplay\n5\n\n1\n1\n1\n").output


def test_only_chill_has_sealed_cases(gravelight):
    result = gravelight("freeplay", "--sealed", "--system", "harn", "--plain")
    assert (result.exit_code, "only for --system chill" in result.output) == (1, True)
