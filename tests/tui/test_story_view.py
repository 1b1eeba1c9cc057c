"""The story view, in the app."""

from dataclasses import replace

import pytest

from gravelight import Game, load_adventure
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import STILL, SettingsFile
from gravelight.tui.panes.prompt import Choices

FOUR = ("ellsworth-smythe", "robert-samuels", "cindy-cohen", "paul-wysocki")
STEPS = "\\n\\n".join(f"Step {number} creaks." for number in range(1, 14))
CRYPT = f"""
    [nodes.start]
    text = "A crypt."
    choices = [
      {{ text = "Heave", check = "strength" }},
      {{ text = "Look under", do = [{{ say = "It looks back." }}, {{ fear = 5 }}] }},
      {{ text = "Whistle", fight = {{ foes = ["wolf", "wolf"], fear = false, distance = 5 }} }},
      {{ text = "Climb", goto = "stair" }},
    ]
    [nodes.stair]
    text = "{STEPS}"
    choices = [{{ text = "Go down again", goto = "start" }}]
"""


@pytest.fixture
def crypt(start):
    return Playthrough.begin(start(CRYPT, FOUR))


def test_a_line_opens_to_its_dice_and_the_full_view_is_remembered(at_the_app, crypt, saves_folder):
    async def script(player):
        await player.press("1")
        assert "Who tries?" not in player.screen
        assert "rolled" not in player.screen
        await player.press("right")
        assert "Strength 68, rolled" in player.screen
        await player.press("left")
        assert "rolled" not in player.screen
        await player.click_on("▸ Paul")
        await player.click_on("Strength 68, rolled")
        assert "out of 100" in player.screen
        await player.press("escape", "equals_sign")
        assert "› Who tries? › Paul" in player.screen
        assert SettingsFile(saves_folder).read().full_view

    at_the_app(script, crypt)


def test_tab_or_the_setting_asks_who_tries(at_the_app, crypt):
    async def script(player):
        await player.press("tab")
        assert "Who tries?" in player.screen
        await player.press("enter")
        assert crypt.game.last_answer == "paul-wysocki"  # the strongest, and the last in the list
        await player.press("f9", "8", "escape", "1")
        assert crypt.game.prompt.text == "Who tries?"

    at_the_app(script, crypt)


def test_a_fear_check_for_four_and_a_round_each_fit_the_smallest_page(at_the_app, crypt):
    async def script(player):
        await player.press("2")
        assert all(words in player.screen for words in ("It looks back.", "Willpower", "Whistle"))
        await player.press("u", "3", "a")
        assert "Space" not in player.screen
        told = player.screen.split("── Round 1 ──")[1].split("▸ ")[1][:30]
        await player.press("e")
        assert "b Back" in player.screen
        await player.press("escape")
        assert "b Back" not in player.screen
        await player.press("1")
        assert told in player.screen
        assert "›" not in player.screen.split("── Round 1 ──")[1]

    at_the_app(script, crypt)


def test_space_leaves_the_map_alone_while_the_round_fits_beside_it(at_the_app, crypt):
    async def script(player):
        await player.press("3", "a")
        beside_the_map = player.screen
        await player.press("space")
        assert player.screen == beside_the_map

    at_the_app(script, crypt)


def test_space_shows_the_whole_of_a_round_that_has_outgrown_its_room(at_the_app):
    game = Playthrough.begin(Game.start(load_adventure("lych-way"), seed=1, start="toll-fight"))

    async def script(player):
        for _ in range(40):
            await player.press("enter")
            if "· Round 2" in player.screen and "── Round" not in player.screen:
                break
        assert "── Round" not in player.screen
        await player.press("space")
        assert "── Round" in player.screen
        assert f"╭{'─' * 78}╮" in player.screen
        await player.press("space")
        assert f"╭{'─' * 78}╮" not in player.screen

    at_the_app(script, game)


def test_no_option_is_offered_or_taken_until_the_page_is_read(at_the_app, crypt):
    async def script(player):
        await player.press("4", "1", "slash", "tab")
        assert "Go down again" not in player.screen
        assert crypt.turn == 1
        await player.press("enter")
        assert all(words in player.screen for words in ("Step 13", "Go down again"))
        await player.press("slash")
        assert crypt.game.prompt.back
        await player.press("escape")
        assert all(words in player.screen for words in ("Step 13", "Go down again"))

    at_the_app(script, crypt)


@pytest.mark.parametrize("words", ["search it", "bar the door", "Use 2 keys", "quit"])
def test_a_letter_at_the_top_of_the_do_menu_begins_a_sentence(at_the_app, crypt, words):
    async def script(player):
        await player.press("slash")
        await player.click_on("Esc Back")
        assert "Heave" in player.screen
        await player.press("slash", *words)
        assert all(each in player.screen for each in ("Say it in a few words", words))

    at_the_app(script, crypt)


def test_the_guide_keeps_its_note_on_a_roll_until_the_roll_is_seen(at_the_app, crypt):
    async def script(player):
        await player.press("1")
        assert player.app.settings.taught == ("offer",)
        await player.press("right")
        assert len(player.app.settings.taught) > 1

    at_the_app(script, crypt, size=(80, 40), settings=replace(STILL, guide_seen=False))


def test_an_order_has_its_summary_and_the_highlighted_one_its_breakdown():
    def order(id, **more):
        return Option(id, id, explain=lambda: f"{id} sums", summarise=lambda: f"{id} odds", **more)

    options = order("shoot"), order("aim", key="h", locked="no gun"), order("kick", sensible=True)
    choices = Choices(print)
    choices.show(OptionPrompt("", options), in_brief=True)
    lines = ["".join(each.text for each in line).split() for line in choices.lines(40, 9)]
    assert lines == [
        ["1", "shoot", "shoot", "odds"],
        ["aim", "no", "gun"],
        ["2", "kick", "kick", "odds"],
    ]
    assert choices.breakdown == "(2) kick sums"
    choices.move_to(0)
    assert choices.breakdown == "(1) shoot sums"
