"""A save taken from one saves folder to another, as one file."""

import shutil

import pytest

from gravelight import Game, load_adventure
from gravelight.play.carried_saves import bring_in, to_carry
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.case_files import path_of
from gravelight.storage.save_file import SaveFile

HALL = """
    [vars]
    knocks = 0
    [nodes.start]
    text = "You have knocked {knocks} times."
    choices = [{ text = "Knock", add.knocks = 1, goto = "start" }]
"""


def knocked(game, saves, times, **options):
    playthrough = Playthrough.begin(game, **options)
    for _ in range(times):
        playthrough.answer("Knock")
        saves.autosave(playthrough)
    return playthrough


def carried(saves, folder):
    name, content = to_carry(saves.find("autosave"))
    (folder / name).write_bytes(content)
    return folder / name


@pytest.fixture
def download(start, tmp_path):
    knocked(start(HALL), elsewhere := Saves(tmp_path / "elsewhere"), 2)
    return carried(elsewhere, tmp_path)


def test_a_carried_save_can_be_undone_to_its_start(download, saves_folder):
    saves = Saves(saves_folder)
    playthrough = saves.load(SaveFile.read(download))
    assert len(playthrough.turns_asked()) == 2
    saves.load(SaveFile.read(download))
    assert [each.name for each in saves.entries()] == ["Brought in"]


def test_the_save_of_a_new_case_carries_the_case_there_and_on_again(
    write_story, tmp_path, gravelight, saves_folder
):
    (case := path_of(tmp_path / "page", "tiny")).parent.mkdir(parents=True)
    write_story(HALL).rename(case)
    knocked(Game.start(load_adventure(case), seed=1), page := Saves(tmp_path / "page"), 2)
    download = carried(page, tmp_path)
    shutil.rmtree(page.folder)
    assert (
        "knocked 3 times" in gravelight("play", "--load", download, "--plain", typed="1\n").output
    )
    download = carried(Saves(saves_folder), tmp_path)
    shutil.rmtree(saves_folder)
    assert page.load(bring_in(SaveFile.read(download), page.folder)).turn == 3


def test_a_damaged_log_does_not_stop_it_loading(download, saves_folder):
    download.write_text(download.read_text("utf-8").replace('log = "eJ', 'log = "xx'), "utf-8")
    assert Saves(saves_folder).load(SaveFile.read(download)).turn == 2


def test_an_old_copy_does_not_take_an_ironman_game_back(start, tmp_path, saves_folder):
    playthrough = knocked(start(HALL), saves := Saves(saves_folder), 1, ironman=True)
    old = carried(saves, tmp_path)
    playthrough.answer("Knock")
    saves.autosave(playthrough)
    assert saves.load(bring_in(SaveFile.read(old), saves_folder)).turn == 2


def test_the_load_panel_brings_a_save_in_and_gives_one_out(at_the_app, download, saves_folder):
    async def script(player):
        await player.press("l")
        await player.click_on("Import")
        player.app.focused.value = f"'{download}'"
        await player.press("enter")
        assert "You have knocked 2 times." in player.screen
        await player.press("l", "e")
        assert (
            SaveFile.read(saves_folder / "to-carry/tiny--brought-in.save.toml").progress.turn == 2
        )
        await player.press("i")
        player.app.focused.value = str(download.with_name("adventure.toml"))
        await player.press("enter")
        assert "Cannot bring this in" in player.screen

    at_the_app(script)
