"""No save is written over, hidden or deleted unless the player asks."""

import errno
import os
import shutil
import stat
import sys
import tempfile
from pathlib import Path

import pytest

from gravelight import GravelightError
from gravelight.play import banking
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage import disk, save_index
from gravelight.storage.folders import saves_folder as find_saves_folder
from gravelight.storage.library_entries import own_folder
from gravelight.storage.save_file import SaveFile
from gravelight.storage.saved_games import by_game, matching
from gravelight.storage.settings import SettingsFile

HALL = """
    [vars]
    knocks = 0
    [nodes.start]
    title = "The hall"
    text = "A hall."
    choices = [{ text = "Knock", add.knocks = 1 }, { text = "Leave", goto = "out" }]
    [nodes.out]
    text = "Out."
    ending = "victory"
"""


@pytest.fixture
def knock(start, saves):
    def play(times, playthrough=None):
        playthrough = playthrough or Playthrough.begin(start(HALL))
        for _ in range(times):
            playthrough.answer("Knock")
            saves.autosave(playthrough)
        return playthrough

    return play


def knocks(save):
    return Playthrough.load(save).game.vars["knocks"]


def knocks_in(saves, name):
    return sorted(knocks(saves.read(each)) for each in saves.entries() if each.name == name)


def redate(path, date):
    was = SaveFile.read(path).label.saved_at
    path.write_text(path.read_text("utf-8").replace(was, date), "utf-8")


def test_each_long_undo_of_each_game_keeps_its_own_position(knock, saves):
    first, second = knock(9), knock(4)
    saves.undo(first, 5)
    saves.undo(knock(2, first), 1)
    saves.undo(second, 0)
    assert knocks_in(saves, "Before going back") == [4, 7, 9]


def test_a_run_of_short_undos_keeps_the_position_that_it_began_at(knock, saves):
    playthrough = knock(5)
    for _ in range(3):
        saves.undo(playthrough)
    saves.undo(knock(1, playthrough))
    saves.autosave(playthrough)
    assert knocks_in(saves, "Before an undo") == [3, 5]
    assert knocks(saves.read(saves.to_continue())) == 2


def test_an_undo_that_cannot_keep_the_position_keeps_it_elsewhere_or_is_refused(
    knock, saves, monkeypatch, tmp_path
):
    playthrough = knock(5)
    saves.close()
    shutil.rmtree(saves.folder)
    saves.folder.touch()
    monkeypatch.setattr(tempfile, "tempdir", str(saves.folder))
    with pytest.raises(GravelightError, match="would be lost"):
        saves.undo(playthrough, 1)
    assert playthrough.turn == 5

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    playthrough = Playthrough.begin(playthrough.retry().game)
    for _ in range(3):
        playthrough.answer("Knock")
    said = saves.undo(playthrough, 1)
    assert knocks(SaveFile.read(Path(said.partition(", as ")[2]))) == 3


def test_different_names_are_different_saves(knock, saves):
    names = ["cellar", "cellar!", "cellar?", "Cellar", "x" * 40 + "one", "x" * 40 + "two"]
    playthrough = knock(0)
    for name in names:
        assert saves.named.existing(playthrough, name) is None
        saves.save(knock(1, playthrough), name)
    assert [knocks(saves.find(name)) for name in names] == [1, 2, 3, 4, 5, 6]

    saves.deleted.delete([each for each in saves.entries() if each.name == "cellar"])
    saves.save(playthrough, "cellar!")
    assert knocks_in(saves, "cellar!") == [6]


def test_a_clock_that_was_once_fast_does_not_hide_later_play(knock, saves):
    knock(1)
    redate(saves.autosaves.latest, "2999-01-01T00:00:00+00:00")
    knock(2)
    redate(saves.autosaves.latest, "2001-01-01T00:00:00+00:00")
    knock(3)
    redate(saves.autosaves.latest, "2000-01-01T00:00:00+00:00")
    assert knocks(saves.read(saves.to_continue())) == knocks(saves.find("autosave")) == 3

    (saves.folder / ".recent").unlink()  # as in a folder from an earlier release
    assert knocks(saves.read(saves.to_continue())) == 2


@pytest.mark.parametrize("date", ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "soon"])
def test_an_absurd_date_is_said_to_be_and_the_save_still_loads(knock, saves, date):
    knock(1)
    redate(saves.autosaves.latest, date)
    assert (
        saves.to_continue().summary == "Tiny · The hall · Paul · its label's date cannot be right"
    )
    assert knocks(saves.find("autosave")) == 1


def test_continue_passes_over_a_banked_case_until_it_is_taken_up_again(knock, saves):
    knock(7)
    won = knock(1)
    saves.save(won, "early")
    knock(1, won)
    won = knock(3, saves.load(saves.find("early")))
    won.answer("Leave")
    saves.autosave(won)
    assert saves.to_continue().over

    banking.bank(saves.roster, won)
    assert knocks(saves.read(saves.to_continue())) == 7
    knock(5, won.retry())
    assert knocks(saves.read(saves.to_continue())) == 5


def test_a_save_is_read_once_until_it_changes(knock, saves, monkeypatch):
    for times in (1, 2, 3):
        knock(times)
    before, read, usual = saves.entries(), [], save_index.SaveEntry.read
    monkeypatch.setattr(save_index.SaveEntry, "read", lambda path: read.append(path) or usual(path))
    assert Saves(saves.folder).entries() == before
    assert read == []

    edited = saves.folder / before[1].file
    edited.write_text(edited.read_text("utf-8").replace('scene = "The', 'scene = "A'), "utf-8")
    assert [each.scene for each in Saves(saves.folder).entries()][:2] == ["The hall", "A hall"]
    assert read == [edited]


@pytest.mark.parametrize("damage", [(b"The hall", b"The hell"), (b"[[", b"{"), (b"\n", b"")])
def test_a_damaged_index_is_not_believed(knock, saves, damage):
    knock(1)
    before, index = saves.entries(), saves.folder / ".index.json"
    index.write_bytes(index.read_bytes().replace(*damage))
    assert Saves(saves.folder).entries() == before


def test_new_saves_can_be_read_a_few_at_a_time(knock, saves):
    for times in (1, 2, 3):
        knock(times)
    assert (len(saves.entries(2)), saves.index.unread) == (2, 1)
    assert (len(saves.entries(2)), saves.index.unread) == (3, 0)


def test_the_files_that_macos_leaves_are_not_saves(knock, saves):
    knock(1)
    (saves.folder / "._tiny--a.save.toml").write_bytes(b"\0\5\26\7")
    assert (len(saves.entries()), saves.listing()[1]) == (1, [])


def test_reloading_leaves_one_game_with_its_old_autosaves_folded_and_kept(knock, saves):
    saves.save(first := knock(1), "Cellar door")
    knock(1, first)
    for times in range(2, 22):
        knock(times, saves.load(saves.find("cellar door")))
    knock(1)
    other, game = by_game(saves.entries())
    assert [(each.heading, knocks(saves.read(each))) for each in game.current] == [
        ("Autosave", 22),
        ("Cellar door", 1),
    ]
    assert (len(game.superseded), other.superseded) == (20, [])
    assert [each.name for each in matching(saves.entries(), "DOOR paul")] == ["Cellar door"]


def test_a_deleted_save_comes_back_with_its_log_even_if_its_name_is_taken(knock, saves):
    saves.save(knock(3), "mine")
    with pytest.raises(GravelightError, match="a game in play"):
        saves.deleted.delete(saves.entries())
    saves.close()
    saves.deleted.delete(saves.entries())
    assert list(saves.folder.glob("[!.]*")) == [saves.deleted.folder]

    saves.save(knock(1), "mine")
    saves.deleted.restore(next(each for each in saves.deleted.entries() if each.name))
    assert knocks_in(saves, "mine") == [1, 3]
    back = max((saves.read(each) for each in saves.entries()), key=knocks)
    assert len(Playthrough.load(back).earlier_prompts()) == 3


def test_a_log_stays_while_any_save_needs_it(knock, saves):
    saves.save(knock(3), "mine")
    saves.close()
    saves.deleted.delete([each for each in saves.entries() if not each.name])
    assert len(Playthrough.load(saves.find("mine")).earlier_prompts()) == 3


def test_renaming_replaces_no_other_save(knock, saves):
    one, _ = saves.save(knock(1), "one"), saves.save(knock(2), "two")
    with pytest.raises(GravelightError, match="“two” already"):
        saves.named.rename(one, "two")
    saves.named.rename(one, "first")
    saves.named.rename(saves.autosaves.latest, "kept")
    assert sorted(each.name for each in saves.entries()) == ["", "", "first", "kept", "two"]
    assert [knocks(saves.find(name)) for name in ("first", "two", "kept")] == [1, 2, 2]


@pytest.mark.parametrize("left_behind", ["", 'id = "other"'])
def test_a_moved_adventure_is_found_by_its_id_in_the_librarys_folders(
    knock, saves, tmp_path, left_behind
):
    old = knock(2).game.adventure.path
    (tmp_path / "mine").mkdir()
    new = old.rename(tmp_path / "mine/renamed.toml")
    if left_behind:
        old.write_text(new.read_text("utf-8").replace('id = "tiny"', left_behind), "utf-8")
    advice = "is another adventure" if left_behind else "add its folder to the library"
    with pytest.raises(GravelightError, match=advice):
        knocks(saves.find("autosave"))
    SettingsFile(saves.folder).change(folders=(str(new.parent),))
    assert knocks(saves.find("autosave")) == 2


def test_a_tilde_in_the_saves_folder_is_the_home_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GRAVELIGHT_SAVES", "~/games")
    assert find_saves_folder() == tmp_path / "home/games"
    (tmp_path / "~/games").mkdir(parents=True)  # where earlier releases put them
    assert find_saves_folder() == Path("~/games")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_the_folder_is_synced_after_the_file_is_in_place(tmp_path, monkeypatch):
    path, synced = tmp_path / "a", []

    def sync(file):
        synced.append((stat.S_ISDIR(os.fstat(file).st_mode), path.exists()))

    monkeypatch.setattr(os, "fsync", sync)
    disk.write_atomically(path, b"new")
    assert synced == [(False, False), (True, True)]


@pytest.mark.parametrize(("refusals", "content"), [(3, b"new"), (99, b"old")])
def test_on_windows_a_file_that_is_held_is_tried_again(tmp_path, monkeypatch, refusals, content):
    (path := tmp_path / "a").write_bytes(b"old")
    pauses, usual = [], Path.replace

    def replace(source, target):
        if len(pauses) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return usual(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(disk.time, "sleep", pauses.append)
    monkeypatch.setattr(sys, "platform", "win32")
    if content == b"new":
        disk.write_atomically(path, b"new")
    else:
        with pytest.raises(GravelightError, match="Access is denied"):
            disk.write_atomically(path, b"new")
    assert path.read_bytes() == content


def test_a_backup_keeps_the_save_that_is_then_replaced(knock, saves):
    playthrough = knock(1)
    name = saves.named.back_up(saves.save(playthrough, "Hall"))
    saves.save(knock(2, playthrough), "Hall")
    assert name == "Hall (backup)"
    assert (knocks(saves.find(name)), knocks(saves.find("Hall"))) == (1, 3)


@pytest.mark.parametrize("ironman", [False, True])
def test_only_an_ironman_game_is_listed_as_one(start, saves, ironman):
    saves.autosave(Playthrough.begin(start(HALL), ironman=ironman))
    (entry,) = saves.entries()
    assert ("ironman" in entry.game_title, "ironman" in entry.summary) == (ironman, ironman)


@pytest.mark.parametrize("ironman", [False, True])
def test_a_copy_stands_in_for_a_damaged_autosave_except_in_ironman(start, knock, saves, ironman):
    playthrough = knock(1, Playthrough.begin(start(HALL), ironman=ironman))
    autosave = saves.find("autosave").path
    copy = SaveFile.read(Path(shutil.copy(autosave, saves.folder / "copy.save.toml")))
    knock(1, playthrough)
    saves.close()
    autosave.write_bytes(autosave.read_bytes()[:-200])
    if ironman:
        with pytest.raises(GravelightError, match="damaged"):
            Saves(saves.folder).load(copy)
    else:
        assert Saves(saves.folder).load(copy).game.vars == {"knocks": 1}


def test_a_folder_that_is_not_there_cannot_join_the_library(tmp_path):
    assert own_folder(f"'{tmp_path}' ") == str(tmp_path.resolve())
    with pytest.raises(GravelightError, match=r"cannot read the folder .*gone"):
        own_folder(str(tmp_path / "gone"))


def test_the_furthest_the_ended_and_the_long_undos_are_never_superseded(knock, saves):
    saves.save(first := knock(1), "start")
    saves.undo(knock(8, first), 5), saves.undo(knock(1, first), 2)
    knock(9, first)
    won = saves.load(saves.find("start"))
    won.answer("Leave")
    saves.autosave(won)
    knock(2, saves.load(saves.find("start")))
    knock(1, saves.load(saves.find("start")))
    (game,) = by_game(saves.entries())
    assert [(each.heading, each.turn) for each in game.superseded] == [("Autosave", 3)]


def test_a_date_typed_without_quotes_is_read(knock, saves):
    knock(1)
    path, was = saves.autosaves.latest, saves.find("autosave").label.saved_at
    path.write_text(path.read_text("utf-8").replace(f'"{was}"', "1984-10-31T23:59:00"), "utf-8")
    assert saves.to_continue().when == "31 Oct 23:59"


def test_the_saves_as_last_known_have_the_latest_as_it_is_now(knock, saves):
    playthrough = knock(1)
    saves.entries()
    knock(2, playthrough)
    assert [each.turn for each in saves.index.last_known(saves.recent.files())] == [3]
