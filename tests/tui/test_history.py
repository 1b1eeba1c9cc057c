import re
from dataclasses import replace

import pytest

from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Move, Preview
from gravelight.play.saves import Saves
from tests.tui.conftest import FULL_VIEW

HOUSE = """
    [vars]
    knocks = 0
    [leads.out]
    text = "Find the way out."
    hints = ["Try the door."]
    [handouts.diary]
    title = "A diary"
    text = "It is under the stairs."
    [nodes.start]
    title = "The hall"
    text = "A hall."
    choices = [
      { text = "Heave", check = "strength" },
      { text = "Knock", do = [{ add.knocks = 1 }, { say = "Knock number {knocks}." }] },
      { text = "Read", reveal = "diary" },
      { text = "Leave", goto = "out" },
    ]
    [nodes.out]
    text = "Dawn comes."
    ending = "victory"
"""


@pytest.fixture
def house(start):
    return Playthrough.begin(start(HOUSE))


def knocked(playthrough, times):
    for _ in range(times):
        playthrough.answer("Knock")
    return playthrough


def test_undo_takes_back_an_answer_or_an_ending_and_the_dice_are_the_same(
    at_the_app, house, saves_folder
):
    async def script(player):
        opening = player.screen
        await player.press("1")
        rolled = player.screen
        await player.press("4")
        assert "Dawn comes." in player.screen
        await player.press("u")
        assert player.screen == rolled
        await player.press("u")
        assert player.screen == opening
        assert Saves(saves_folder).find("autosave").progress.turn == 0
        await player.press("1")
        assert player.screen == rolled
        await player.press("u", "u")
        assert "no earlier prompt" in player.screen

    at_the_app(script, house)


def test_any_earlier_prompt_can_be_picked_from_a_list(at_the_app, house):
    async def script(player):
        await player.press("U", "down", "enter")
        assert house.game.vars["knocks"] == 58
        assert "Took back 2 answers." in player.screen
        player.app.clear_notifications()
        await player.press("U", "end", "enter", "end", "enter")
        assert house.turn == 0
        player.app.clear_notifications()
        await player.press("3", "2", "U")
        await player.click_on("Read  The hall")
        assert house.game.documents() == []

    at_the_app(script, knocked(house, 60))


def test_an_authors_undo_keeps_a_change_made_before_the_answer(at_the_app, start):
    preview = Preview.begin(start(HOUSE))
    preview.cheat(Move("set", "knocks", "5"))
    knocked(preview, 2).undo(0)
    assert (preview.turn, preview.game.vars["knocks"]) == (0, 5)


def test_ironman_and_real_dice_are_chosen_with_the_party(at_the_app, house, saves_folder):
    async def script(player):
        player.app.choose_party(house.game.adventure)
        await player.settle()
        await player.press("i")
        await player.click_on("Roll real dice")
        assert "[x] Ironman" in player.screen
        await player.press("enter", "1", "1", *"101", "enter")
        assert "not a number from 1 to 100" in player.screen
        await player.press(*"07", "enter")
        assert "rolled 7 " in player.screen
        for key, refusal in zip("uUsw", ("no undo", "no undo", "one save", "no flow"), strict=True):
            await player.press(key)
            assert f"An ironman game has {refusal}" in player.screen
        await player.press("4", "g", "u")
        assert "Dawn comes." in player.screen
        assert "Go again" not in player.screen

    at_the_app(script, settings=replace(FULL_VIEW, choose_who=True))
    (save,), _ = Saves(saves_folder).listing()
    assert (save.case.ironman, save.label.over) == (True, True)


def test_a_hint_is_saved_at_once(at_the_app, house, saves_folder):
    async def script(player):
        await player.press("n", "h")
        assert Saves(saves_folder).find("autosave").progress.hinted == {"out": 1}

    at_the_app(script, house)


def test_notes_are_written_saved_exported_and_deleted(at_the_app, house, saves_folder):
    def saved():
        return [note.text for note in Saves(saves_folder).find("autosave").progress.notes]

    async def script(player):
        await player.press("3", "j")
        assert "It is under the stairs." in player.screen
        await player.press("a", *"[/]ju", "enter")
        await player.press("a", *"two", "enter")
        assert "Note 1 · The hall" in player.screen
        assert saved() == ["[/]ju", "two"]
        await player.press("d", "down", "enter")
        assert saved() == ["[/]ju"]
        await player.press("e")
        assert r"\[/\]ju" in (saves_folder / "tiny-1.md").read_text(encoding="utf-8")
        await player.click_on(" Handouts and facts")
        assert "It is under the stairs." in player.screen

    at_the_app(script, house)


def test_a_long_story_is_read_a_leaf_at_a_time_and_searched(at_the_app, house):
    before = knocked(house, 200).game.position

    async def read_through(player, key):
        read = player.screen
        for _ in range(10):
            await player.press(key)
            read += player.screen
        return set(map(int, re.findall(r"number (\d+)", read)))

    async def script(player):
        await player.press("j", "left")
        assert "Knock number 200." in player.screen
        assert player.app.screen.page.length < 150
        assert await read_through(player, "pageup") >= set(range(165, 201))
        await player.press("home")
        assert "A hall." in player.screen
        assert await read_through(player, "space") >= set(range(1, 36))
        await player.press("slash", *"er 77")
        assert "Found in 2 places." in player.screen
        await player.press("down", "enter")
        assert "Knock number 77." in player.screen
        assert "Knock number 78." in player.screen

    at_the_app(script, house)
    assert house.game.position == before
