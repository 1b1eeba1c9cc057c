"""The Load screen, and what is kept when the app closes early."""

import shutil
import signal

import pytest
from measuring import GRAVELIGHT
from terminal import Terminal

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.save_file import SaveFile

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
def saves(start, saves_folder):
    """One game, saved as "Cellar" and reloaded until three of its autosaves are superseded."""
    saves, playthrough = Saves(saves_folder), Playthrough.begin(start(HALL))
    saves.save(playthrough, "Cellar")
    for _ in range(4):
        playthrough.answer("Knock")
        saves.autosave(playthrough)
        playthrough = saves.load(saves.find("Cellar"))
    saves.close()
    return saves


def test_superseded_autosaves_are_folded_and_cleared_only_when_asked(at_the_app, saves):
    async def script(player):
        await player.press("l")
        assert player.screen.count("Autosave  ") == 1
        await player.click_on("3 superseded autosaves…")
        assert player.screen.count("Autosave  ") == 4
        await player.press("c", "enter", "n")
        assert len(saves.entries()) == 5
        await player.press("c", "y")
        assert (len(saves.entries()), len(saves.deleted.entries())) == (2, 3)

    at_the_app(script)


def test_a_save_is_found_renamed_deleted_and_brought_back(at_the_app, saves):
    async def script(player):
        await player.press("l", "/", *"cel", "enter")
        assert "Autosave" not in player.screen
        await player.press("r", *"Cell [/]", "enter")
        assert "Cell [/]  The hall" in player.screen
        await player.press("d", "y")
        assert "No save has those words." in player.screen
        await player.press("b", "enter", "enter")
        assert player.app.screen.playthrough.turn == 0

    at_the_app(script)


def test_a_long_list_grows_as_it_is_read_and_takes_in_saves_that_are_new(at_the_app, saves):
    named = saves.find("Cellar").path
    for number in range(130):
        shutil.copy(named, named.with_name(f"tiny--{number}.save.toml"))

    async def script(player):
        await player.press("l")
        while player.app.saves.index.unread:
            await player.settle()
        await player.press("end", "end", "end")
        assert "3 superseded autosaves…" in player.screen
        assert sum(bool(row.save) for row in player.app.screen.rows) == 132

    at_the_app(script)


def test_a_half_made_character_is_there_when_the_app_opens_again(at_the_app):
    screens = []

    async def begin(player):
        await player.press("r", "n", "1", "1")
        screens.append(player.screen)

    async def go_on(player):
        await player.click_on("Unfinished  A new character")
        assert player.screen == screens[0]
        await player.press("q", "y")
        assert "Unfinished" not in player.screen

    at_the_app(begin)
    at_the_app(go_on)


def test_the_rest_after_a_banked_case_is_there_when_the_app_opens_again(at_the_app, start):
    screens = []

    async def begin(player):
        await player.press("2", "h", "escape")
        assert "rest and train later" in player.screen
        await player.press("n")
        screens.append(player.app.screen.wizard.prompt)

    async def go_on(player):
        assert "Continue" not in player.screen
        await player.click_on("Unfinished  Between cases")
        assert player.app.screen.wizard.prompt == screens[0]

    at_the_app(begin, Playthrough.begin(start(HALL)))
    at_the_app(go_on)


def test_a_save_that_has_gone_since_it_was_listed_is_not_offered(at_the_app, saves):
    async def script(player):
        await player.press("l", "escape")
        saves.find("Cellar").path.unlink()
        await player.press("l")
        assert "Cellar" not in player.screen

    at_the_app(script)


def test_a_game_that_cannot_be_autosaved_is_rescued_when_its_terminal_closes(tmp_path):
    (blocked := tmp_path / "a-file").touch()
    command = (GRAVELIGHT, "play", "warwick-house")
    with Terminal(*command, GRAVELIGHT_SAVES=str(blocked), TMPDIR=str(tmp_path)) as terminal:
        terminal.wait_for("Not autosaved")
        terminal.process.send_signal(signal.SIGHUP)
        terminal.process.wait(60)
    (rescued,) = tmp_path.glob("gravelight-*/*.save.toml")
    assert SaveFile.read(rescued).label.adventure == "warwick-house"
