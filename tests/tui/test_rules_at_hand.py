"""Rolls explained, the calculator, the guide, help, and dice that land."""

from dataclasses import replace

import pytest
from textual.binding import Binding

from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import SettingsFile
from gravelight.tui.panes import story_page
from gravelight.tui.screens.story import StoryScreen
from tests.tui.conftest import FULL_VIEW

ROOM = """
    [nodes.start]
    text = "A room."
    choices = [
      { text = "Search", check = "perception", modifier = -10, on.C = [{ say = "Found." }] },
      { text = "Look", fear = 5 },
      { text = "Feel", check = "sense" },
      { text = "Fight", fight = { foes = ["ghoul"], fear = false, surprise = false } },
      { text = "Pace", do = [%s{ check = "perception" }] },
    ]
""" % ('{ say = "Step." }, ' * 20)
NEW_PLAYER = replace(FULL_VIEW, guide_seen=False)


@pytest.fixture
def room(start):
    return lambda *dice: Playthrough.begin(start(ROOM, dice=dice))


def test_any_roll_opens_by_keyboard(at_the_app, room):
    async def script(player):
        await player.press("1", "2", "t")
        assert "how frightening the sight is" in player.screen
        assert "[MK]" in player.screen
        await player.press("right")
        assert "divided by 2 and rounded up" in player.screen
        await player.press("left", "left")
        assert "66 − 31 = 35" in player.screen
        assert "[C]" in player.screen

    at_the_app(script, room(31, 35, 7), settings=FULL_VIEW)


def test_a_click_opens_that_roll_and_prose_opens_nothing(at_the_app, room):
    async def script(player):
        await player.press("5", "1", "2")
        await player.click_on("Found.")
        assert "Action Table" not in player.screen
        await player.click_on("rolled 31")
        assert "roll 2 of 4" in player.screen
        assert "66 − 31 = 35" in player.screen

    at_the_app(script, room(50, 31, 35, 7), settings=FULL_VIEW)


def test_a_secret_roll_gives_nothing_away(at_the_app, room):
    seen = []

    async def script(player):
        await player.press("3")
        await player.click_on("rolled in secret")
        assert "where you cannot see" in player.screen
        seen.append(player.screen)
        await player.press("o")
        seen.append(player.screen)

    for roll in (1, 99):
        at_the_app(script, room(roll), settings=FULL_VIEW)
    assert seen[:2] == seen[2:]


def test_the_calculator_starts_from_the_roll_and_touches_no_dice(at_the_app, room):
    playthrough = room(31)

    async def script(player):
        await player.press("1")
        position = playthrough.game.position
        await player.press("t", "o")
        assert "Score  66 , column  2 : 66% to succeed" in player.screen
        await player.press("6", "4", "9", "backspace", "up", "right", "k")
        assert "Score  65 , column  3 " in player.screen
        assert "M 25% 60% mildly frightened" in " ".join(player.screen.split())
        await player.press(*"12345", *["left"] * 4)
        assert "Score  45 , column  1 " in player.screen
        await player.press("escape")
        assert playthrough.game.position == position

    at_the_app(script, playthrough, settings=FULL_VIEW)


def test_the_guide_is_offered_once_and_teaches_each_idea_once(at_the_app, room, saves_folder):
    async def first_game(player):
        assert "If you are new to CHILL" in player.screen
        await player.press("1")  # the offer takes no key
        assert "Checks. When something is in doubt" in player.screen
        assert "If you are new" not in player.screen

    async def second_game(player):
        assert "If you are new" not in player.screen
        await player.press("2")
        assert "Fear. A dreadful sight" in player.screen
        assert "Checks." not in player.screen

    SettingsFile(saves_folder).change(full_view=True)
    at_the_app(first_game, room(31), settings=None)
    at_the_app(second_game, room(35, 7), settings=None)
    assert set(SettingsFile(saves_folder).read().taught) == {"offer", "checks", "table", "fear"}


def test_a_note_that_was_never_in_sight_comes_again(at_the_app, room):
    async def script(player):
        await player.press("5")
        assert "Checks." not in player.screen
        await player.press("1")
        assert "Checks." in player.screen

    at_the_app(script, room(50, 31), settings=NEW_PLAYER)


def test_the_whole_guide_is_in_help_and_its_notes_can_be_turned_off(at_the_app, room):
    async def script(player):
        await player.press("?", "g", "right")
        assert "A guide to CHILL · 2 of" in player.screen
        await player.press("n")
        assert "Notes in the story are off" in player.screen
        await player.press("escape", "1")
        assert "rolled 31" in player.screen
        assert "Checks." not in player.screen

    at_the_app(script, room(31), settings=NEW_PLAYER)


def test_the_guide_opens_from_the_library(at_the_app):
    async def script(player):
        await player.press("?", "g")
        assert "What you are doing here" in player.screen

    at_the_app(script)


def test_help_lists_the_keys_that_are_bound_and_scrolls_to_its_end(at_the_app, room):
    async def script(player):
        await player.press("4")
        story = player.app.screen
        assert isinstance(story, StoryScreen)
        story._bindings._add_binding(Binding("f7", "bell", "Ring for the maid", show=False))
        bound = [each.binding for each in story.active_bindings.values() if each.node is story]
        await player.press("?")
        pages = player.screen
        for _ in range(3):
            await player.press("space")
            pages += player.screen
        words = " ".join(pages.split())
        assert "F7 Ring for the maid" in words
        assert "f Auto" in words
        assert "The Art An envoy's own powers" in words
        for binding in bound:
            if "focus" not in binding.action and "copy" not in binding.action:
                assert (binding.tooltip or binding.description)[:30] in words

    at_the_app(script, room())


def test_dice_land_as_they_would_have_been_drawn(at_the_app, room, monkeypatch):
    monkeypatch.setattr(story_page, "TUMBLE_SECONDS", 3600)  # the test turns them itself
    still, moving = room(31), room(31)
    screens = []

    async def without_motion(player):
        await player.press("1")
        screens.append(player.screen)

    async def with_motion(player):
        await player.press("1")
        for _ in range(story_page.TUMBLES):
            assert player.screen != screens[0]
            player.app.screen.page.tumble()
            await player.settle()
        assert player.screen == screens[0]

    at_the_app(without_motion, still, settings=FULL_VIEW)
    at_the_app(with_motion, moving, settings=replace(FULL_VIEW, motion=True))
    assert "rolled 31" in screens[0]
    assert moving.game.position == still.game.position


def test_a_key_is_taken_while_dice_are_in_the_air(at_the_app, room, monkeypatch):
    monkeypatch.setattr(story_page, "TUMBLE_SECONDS", 3600)

    async def script(player):
        await player.press("1")
        assert "rolled 31" not in player.screen
        await player.press("3")
        assert "rolled 31" in player.screen
        assert "rolled in secret" in player.screen

    at_the_app(script, room(31), settings=replace(FULL_VIEW, motion=True))


def test_a_roll_from_an_earlier_scene_opens_in_the_journal(at_the_app, start):
    story = """
        [nodes.start]
        text = "A room."
        choices = [{ text = "Search", check = "perception" }, { text = "Leave", goto = "yard" }]
        [nodes.yard]
        title = "The yard"
        text = "Rain."
        choices = [{ text = "Listen", check = "luck" }]
    """

    async def script(player):
        await player.press("1", "2", "1", "j", "left", "t")
        assert "50 out of 100" in player.screen
        await player.press("left")
        assert "31 out of 100 succeeds" in player.screen
        await player.press("escape")
        await player.click_on("rolled 31")
        assert "31 out of 100 succeeds" in player.screen

    at_the_app(script, Playthrough.begin(start(story, dice=[31, 50])))


def test_the_guides_contents_lead_to_a_page(at_the_app, room):
    async def script(player):
        await player.press("?", "g", "right", "c", *["down"] * 9, "enter")
        assert "A guide to CHILL · 10 of" in player.screen
        assert "three forms" in player.screen

    at_the_app(script, room(31))
