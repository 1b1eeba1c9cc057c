"""The casebook and the debrief, by keys and by mouse."""

from pathlib import Path

import pytest

from gravelight import Game, load_adventure
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile

MYSTERY = Path(__file__).parents[1] / "casebook" / "mystery.toml"


@pytest.fixture
def played():
    def play(*answers):
        game = Game.start(load_adventure(MYSTERY), ["paul-wysocki"], seed=1)
        playthrough = Playthrough.begin(game)
        for each in answers:
            playthrough.answer(each)
        return playthrough

    return play


def test_marks_are_made_by_keys_and_saved_at_once(
    at_the_app, played, saves_folder, screen_snapshot
):
    async def script(player):
        assert "Press b to open it" in player.screen
        await player.press("b", "right", "home", "p", "enter", "x", "escape", "left")
        await player.press("a", "N", "o", "enter")
        assert player.screen == screen_snapshot

    at_the_app(script, playthrough := played("Open", "Walk"))
    [save] = saves_folder.glob("*.save.toml")
    assert SaveFile.read(save).progress.marks == playthrough.marks
    assert playthrough.marks.pins == {"who/verrall": ("photograph",)}


def test_it_is_worked_by_mouse_alone(at_the_app, played):
    async def script(player):
        for words in ("b Casebook", "Mr. Lisle", "Clues 1", "p Pin", "Dr. Verrall", "Done"):
            await player.click_on(words)
        assert "Pinned to Dr. Verrall" in player.screen
        await player.click_on("Show to someone")
        await player.click_on("Verger")
        assert "He pales." in player.screen

    at_the_app(script, playthrough := played("Open"))
    assert playthrough.marks.crossed_out == ("who/lisle",)


def test_it_opens_at_the_question_being_asked_and_marks_the_prompt(at_the_app, played):
    async def script(player):
        await player.press("b", "right", "escape", "3", "b", "x", "b")
        assert "1  Dr. Verrall  crossed out" in player.screen

    at_the_app(script, played("Open"))


def test_back_keeps_its_key(at_the_app, played):
    async def script(player):
        await player.press("b")
        assert "What do you do?" in player.screen.rpartition("╯")[2]

    at_the_app(script, played("Open", "/do", "with:verger"))


def test_the_debrief_opens_a_part_at_a_time(at_the_app, played, screen_snapshot):
    async def script(player):
        await player.click_on("Debrief")
        assert "The answer" not in player.screen
        await player.press("enter")
        assert player.screen == screen_snapshot
        await player.press("down")
        assert "The answer" not in player.screen
        await player.click_on("Open all")
        assert "The answer: The kiln" in player.screen

    at_the_app(script, played("Open", "Walk", "Go back", "Accuse", "Dr."))
