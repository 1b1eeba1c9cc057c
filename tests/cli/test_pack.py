"""`gravelight pack`, and playing from a zip."""

import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from gravelight.storage.library import load_again
from gravelight.storage.library_entries import quick_entries

TOP = 'format = 1\nid = "tale"\ntitle = "A Tale"\nsystem = "chill"\nstart = "hall"\n'
HALL = '[nodes.hall]\ntext = "A hall."\nchoices = [{ text = "Down", goto = "cave" }]\n'
CAVE = """
[nodes.cave]
text = "A wet cave."
choices = [{ text = "Out", goto = "end" }]
[nodes.end]
text = "Daylight."
ending = "victory"
"""
STORY = {"adventure.toml": TOP + 'include = "rooms/*.toml"\n' + HALL, "rooms/café.toml": CAVE}


def written(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(text.encode())


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture(autouse=True)
def _in_the_authors_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written("mine", STORY)


def test_it_holds_the_story_and_its_notices_and_nothing_private(gravelight):
    private = ["notes.txt", "draft.toml", ".git/config", "rooms/a.flow.toml", "rooms/a.save.toml"]
    written("mine", {"LICENSE": "Free.", **dict.fromkeys(private, "secret")})
    assert gravelight("pack", "mine").output.startswith("Wrote tale.zip: 3 files.\n")
    expected = {**STORY, "LICENSE": "Free."}
    assert contents("tale.zip") == {f"tale/{name}": text for name, text in expected.items()}


def test_it_plays_and_checks_as_the_folder_does(gravelight):
    gravelight("pack", "warwick-house")
    play = ("--plain", "--seed", 4, "--fresh")
    from_the_zip = gravelight("play", "warwick-house.zip", *play, typed="1\n" * 12).output
    from_the_folder = gravelight("play", "warwick-house", *play, typed="1\n" * 12).output
    assert from_the_zip.splitlines()[:-2] == from_the_folder.splitlines()[:-2]  # name the save
    assert len(from_the_zip) > 2000
    gravelight("pack", "mine")
    checked = gravelight("check", "tale.zip", "--require-proof")
    assert checked.exit_code == 0, checked.output


def test_the_same_files_make_the_same_zip_from_a_folder_or_from_a_zip(gravelight):
    gravelight("pack", "mine")
    os.utime("mine/adventure.toml", (10**9, 10**9))
    gravelight("pack", shutil.make_archive("by-hand", "zip", "mine"), "-o", "again.zip")
    assert Path("again.zip").read_bytes() == Path("tale.zip").read_bytes()


def test_a_single_file_becomes_the_main_one_and_leaves_its_neighbours(gravelight):
    written(".", {"one.toml": TOP + HALL + CAVE, "README.md": "Of something else."})
    gravelight("pack", "one.toml")
    assert contents("tale.zip") == {"tale/adventure.toml": TOP + HALL + CAVE}


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make a link")
def test_a_notice_that_is_a_link_out_of_the_folder_is_left_out(gravelight):
    Path("diary.txt").write_text("secret")
    Path("mine/README.md").symlink_to(Path("diary.txt").resolve())
    gravelight("pack", "mine")
    assert set(contents("tale.zip")) == {f"tale/{name}" for name in STORY}


@pytest.mark.parametrize(
    ("files", "named", "why"),
    [
        ({"rooms/café.toml": ""}, "mine", "there is no node 'cave'"),
        (
            {"b.toml": TOP + 'include = "adventure.toml"\n' + HALL, "adventure.toml": CAVE},
            "mine/b.toml",
            "cannot have this name in a zip",
        ),
        ({"b.toml": TOP + 'include = "b.toml"\n' + HALL + CAVE}, "mine/b.toml", "matches 'b.toml'"),
    ],
)
def test_nothing_is_written_that_would_not_open(gravelight, files, named, why):
    written("mine", files)
    result = gravelight("pack", named)
    assert (result.exit_code, Path("tale.zip").exists()) == (1, False)
    assert why in result.stderr


def test_it_replaces_a_file_only_by_force_and_writes_only_a_zip(gravelight):
    Path("tale.zip").write_text("precious")
    assert "add --force" in gravelight("pack", "mine").stderr
    assert Path("tale.zip").read_text() == "precious"
    assert gravelight("pack", "mine", "--force").exit_code == 0
    assert "tale/adventure.toml" in contents("tale.zip")
    assert "end in .zip" in gravelight("pack", "mine", "-o", "mine/adventure.toml").stderr


def test_the_library_lists_zipped_adventures_and_no_other_zips(gravelight):
    gravelight("pack", "mine", "-o", "inbox/from-ann.ZIP")
    written("inbox", {"not-one.zip": "text", "._from-ann.zip": "adventure.toml"})
    shutil.make_archive("inbox/photos", "zip", "mine/rooms")
    shutil.copytree("mine", "both/a")
    shutil.copytree("mine", "both/b")
    shutil.make_archive("inbox/two", "zip", "both")
    own = quick_entries(["inbox"])[len(quick_entries([])) :]
    assert [entry.title for entry in own] == ["A Tale", "two"]
    tale, two = (entry.examined() for entry in own)
    assert (tale.fault, tale.endings) == ("", ("end",))
    assert "this zip holds 2 adventures" in two.fault


def test_the_library_finds_the_main_file_at_the_start_of_a_long_list(gravelight):
    gravelight("pack", "mine", "-o", "inbox/tale.zip")
    with ZipFile("inbox/tale.zip", "a") as archive:
        for number in range(500):
            archive.writestr(f"tale/{number:0400}", "")
    assert quick_entries(["inbox"])[-1].title == "A Tale"


def test_a_zip_is_read_again_when_it_changes_and_not_when_its_neighbours_do(gravelight):
    gravelight("pack", "mine")
    first = load_again(Path("tale.zip"))
    written(".", {"rooms/other.toml": ""})
    assert load_again(Path("tale.zip")) is first
    written("mine", {"adventure.toml": STORY["adventure.toml"].replace("A Tale", "Retold")})
    gravelight("pack", "mine", "--force")
    assert load_again(Path("tale.zip")).header.title == "Retold"


def test_a_save_goes_on_in_a_new_edition_and_after_the_zip_has_moved(gravelight):
    def resumed():
        return gravelight("play", "--load", "deep", "--plain", typed="1\n").output

    gravelight("pack", "mine")
    gravelight("play", "tale.zip", "--plain", typed="1\n/save deep\n")
    written("mine", {"rooms/café.toml": CAVE.replace("Daylight", "Moonlight")})
    gravelight("pack", "mine", "--force")
    shutil.rmtree("mine")
    assert "Moonlight" in resumed()
    Path("shelf").mkdir()
    Path("tale.zip").rename("shelf/renamed.zip")
    assert "cannot be found" in resumed()
    gravelight("--plain", typed="/folders shelf\n")
    assert "Moonlight" in resumed()
