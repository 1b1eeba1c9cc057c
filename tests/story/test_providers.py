"""An adventure is the same from a folder, a zip or memory, with the same limits."""

import json
import stat
from os.path import normcase
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused
from gravelight.engine.registry import vocabulary_of
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory

TOP = 'format = 1\nid = "tale"\ntitle = "Tale"\nsystem = "chill"\nstart = "hall"\n'
FILES = {
    "Adventure.toml": TOP + 'include = ["rooms/**/*.toml", "END.toml"]',
    "rooms/hall.toml": '[nodes.hall]\ntext = "A hall."\nchoices = [{ text = "On", goto = "cave" }]',
    "rooms/déep/cave.toml": '[nodes.cave]\ntext = "Un café."\ngoto = "end"',
    "rooms/._hall.toml": "not TOML",
    "rooms/a.flow.toml": "format = 1",
    "end.toml": '[nodes.end]\ntext = "Out."\nending = "victory"',
}


def zipped(path, files, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.fixture(params=["folder", "zip", "zipped folder", "zipped again", "memory"])
def provided(request, tmp_path):
    def provide(files):
        if request.param == "memory":
            return load(Path(), vocabulary_of, Memory(files))
        if request.param == "zip":
            return load_adventure(zipped(tmp_path / "tale.zip", files))
        if request.param == "zipped folder":
            inner = {f"tale/{name}": text for name, text in files.items()}
            litter = {"tale/": "", "__MACOSX/tale/._Adventure.toml": ""}
            return load_adventure(zipped(tmp_path / "TALE.ZIP", inner | litter))
        if request.param == "zipped again":  # after Windows's Extract All, which adds a folder
            inner = {f"tale/tale/{name}": text for name, text in files.items()}
            return load_adventure(zipped(tmp_path / "tale.zip", inner))
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return load_adventure(tmp_path)

    return provide


def refusal(read, *arguments):
    with pytest.raises(FileRefused) as refused:
        read(*arguments)
    (fault,) = refused.value.faults
    return fault


def test_the_same_files_are_included_in_the_same_order(provided):
    nodes = provided(FILES).nodes
    assert list(nodes) == ["end", "cave", "hall"]
    assert nodes["cave"].text.source == "Un café."


def test_a_fault_names_the_included_file(provided):
    fault = refusal(provided, FILES | {"end.toml": '[nodes.end]\ntext = "x"\ngoto = "gone"'})
    name = normcase(Path(fault.file).name)  # Windows finds it by the name in `include`
    assert (name, fault.line, fault.code) == ("end.toml", 3, "broken-link")


@pytest.mark.parametrize("pattern", ["../*.toml", "/etc/*.toml", "rooms/../../end.toml"])
def test_no_include_leads_out(provided, pattern):
    fault = refusal(provided, FILES | {"Adventure.toml": TOP + f'include = ["{pattern}"]'})
    assert "reaches outside" in fault.message


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [
        ("includes.MOST_FILES", 2, "names over 2 files"),
        ("includes.LARGEST_FILE", 150, "these files come to more than"),
        ("source.LARGEST_FILE", 50, "this file is larger than"),
        ("paths.MOST_SEARCHED", 3, "looks through over 3 files"),
    ],
)
def test_the_limits_hold(provided, monkeypatch, limit, most, message):
    monkeypatch.setattr(f"gravelight.story.sources.{limit}", most)
    with pytest.raises(FileRefused, match=message):
        provided(FILES)


def test_memory_never_reads_the_disk(write_story):
    fault = refusal(load, write_story(""), vocabulary_of, Memory({}))
    assert (fault.code, fault.message) == ("unreadable-file", "there is no such file")


def test_a_zip_is_checked_played_and_found_again_by_its_save(tmp_path, gravelight, saves_folder):
    path = zipped(tmp_path / "tale.zip", FILES)
    assert gravelight("check", path, "--strict").output == "No faults found.\n"
    gravelight("play", path, "--plain", "--party", "paul-wysocki", typed="/save here\n")
    assert "Un café." in gravelight("play", "--load", "here", "--plain", typed="1\n").output
    assert set(tmp_path.iterdir()) == {path, saves_folder}


def test_a_fault_in_a_zip_has_a_path_through_it(tmp_path, gravelight):
    path = zipped(tmp_path / "tale.zip", {"adventure.toml": TOP})
    (fault,) = json.loads(gravelight("check", path, "--json").output)["faults"]
    assert (fault["file"], fault["line"]) == (str(path / "adventure.toml"), 5)


def test_names_in_utf_8_that_the_zip_does_not_declare(tmp_path):
    path = zipped(tmp_path / "a.zip", {"adventure.toml": TOP + 'include = "é.toml"', "@@.toml": ""})
    path.write_bytes(path.read_bytes().replace(b"@@.toml", "é.toml".encode()))
    assert refusal(load_adventure, path).message == "there is no node 'hall'"


def link(name):
    entry = ZipInfo(name)
    entry.external_attr = stat.S_IFLNK << 16
    return entry


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"story.toml": TOP}, "holds no adventure.toml"),
        ({"a/C:/story.toml": TOP}, "holds no adventure.toml"),  # to Windows, a/C: is a itself
        ({"a/adventure.toml": TOP, "b/adventure.toml": TOP}, "holds 2 adventures"),
        ({f"{each}/adventure.toml": TOP for each in ("a", "b", "b/old")}, "holds 2 adventures"),
        ({"adventure.toml": TOP, "../up.toml": ""}, "'../up.toml' reaches outside the zip"),
        ({"adventure.toml": TOP, "/top.toml": ""}, "'/top.toml' reaches outside the zip"),
        ({"adventure.toml": TOP, "a/" * 251: ""}, "at most 500 characters"),
        ({link("adventure.toml"): "../other.toml"}, "this is a link"),
        ({str(n): "" for n in range(301)}, "over 300 names"),
        ({f"{n}/" * 100: "" for n in range(4)}, "over 300 names"),
    ],
)
def test_a_zip_that_is_no_adventure(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr("gravelight.story.sources.zips.MOST_SEARCHED", 300)
    fault = refusal(load_adventure, zipped(tmp_path / "a.zip", files))
    assert (fault.code, message in fault.message) == ("unreadable-file", True)


def test_a_compression_that_cannot_be_stopped_is_refused(tmp_path):
    path = zipped(tmp_path / "a.zip", FILES, ZIP_BZIP2)
    assert "rare compression" in refusal(load_adventure, path).message


def test_a_password_is_named_as_the_cause(tmp_path):
    with ZipFile(path := tmp_path / "a.zip", "w") as archive:
        archive.writestr("adventure.toml", TOP)
        archive.infolist()[0].flag_bits |= 1
    assert "has a password" in refusal(load_adventure, path).message


def test_too_many_names_are_refused_before_the_zip_is_opened(tmp_path, monkeypatch):
    monkeypatch.setattr("gravelight.story.sources.zips.MOST_SEARCHED", 3)
    path = zipped(tmp_path / "a.zip", FILES)
    path.write_bytes(path.read_bytes()[:-22])  # without which it cannot be opened
    assert "over 3 names" in refusal(load_adventure, path).message


def test_a_small_zip_of_a_huge_file(tmp_path):
    path = zipped(tmp_path / "a.zip", {"adventure.toml": b" " * (64 * 2**20 + 1)})
    fault = refusal(load_adventure, path)
    assert (Path(fault.file).name, fault.message) == (
        "adventure.toml",
        "this file is larger than 64 MB",
    )


def test_two_stars_follow_no_link(write_story, tmp_path):
    for folder in ("rooms", "drafts"):
        (tmp_path / folder).mkdir()
    (tmp_path / "drafts/old.toml").touch()
    (tmp_path / "rooms/link").symlink_to("../drafts")
    path = write_story('include = "rooms/**/*.toml"')
    assert "no file in the adventure's folder matches" in refusal(load_adventure, path).message


def test_a_zip_damaged_anywhere_is_read_or_refused(tmp_path):
    path = zipped(tmp_path / "a.zip", {"adventure.toml": TOP + FILES["end.toml"]})
    whole, messages = path.read_bytes(), set()
    for at in range(len(whole)):
        for spoilt in (whole[:at], whole[:at] + b"\xff" + whole[at + 1 :]):
            path.write_bytes(spoilt)
            messages.add(refusal(load_adventure, path).message)
    causes = {message.removesuffix("; get a new copy") for message in messages}
    assert {"this is not a zip, or it is damaged", "this file is damaged in the zip"} < causes


@pytest.mark.parametrize(
    ("code_page", "name"),
    [("cp437", "café"), ("cp850", "søen"), ("cp852", "żółw"), ("cp866", "дом"), ("cp932", "表示")],
)
def test_windows_writes_names_in_the_code_page_of_its_language(tmp_path, code_page, name):
    stored = name.encode(code_page)
    held = "@" * len(stored)
    files = {
        f"{held}/adventure.toml": TOP + f'include = "{name}/*.toml"',
        f"{held}/{held}/hall.toml": '[nodes.hall]\ntext = "Out."\nending = "victory"',
    }
    path = zipped(tmp_path / "a.zip", files)
    path.write_bytes(path.read_bytes().replace(held.encode(), stored))
    assert list(load_adventure(path).nodes) == ["hall"]


def test_a_letter_that_ends_like_a_backslash_does_not_split_a_folder(tmp_path):
    path = zipped(tmp_path / "a.zip", {"@@@@/adventure.toml": TOP + FILES["end.toml"]})
    path.write_bytes(path.read_bytes().replace(b"@@@@", "表示".encode("cp932")))
    assert "there is no node 'hall'" in refusal(load_adventure, path).message
