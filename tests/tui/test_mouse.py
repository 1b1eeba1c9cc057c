"""The app with the mouse alone, at the smallest size."""

import pytest
from rich.style import Style
from textual.events import Leave, MouseMove

from gravelight.play.playthrough import Playthrough
from gravelight.storage.library import FREE_PLAY
from gravelight.storage.roster import Roster
from gravelight.tui.widgets.menu import Menu

DOOR = """
    [vars]
    word = ""
    [nodes.start]
    text = "A voice wants a word."
    ask = "Which word?"
    into = "word"
    goto = "hall"
    [nodes.hall]
    text = "The door opens to '{word}'."
    choices = [{ text = "Go home", goto = "home" }]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""


def test_the_roster_shows_every_key_and_the_way_back(at_the_app, saves_folder):
    async def script(player):
        for words in ("r Roster", "r Random", "x Export"):
            await player.click_on(words)
        assert "d Retire" in player.screen
        await player.click_on("esc Back")
        assert "r Roster" in player.screen

    at_the_app(script)
    assert list(Roster(saves_folder).exports.glob("*.toml"))


def test_a_crowded_bar_keeps_the_way_out_and_the_menu_has_the_rest(at_the_app):
    async def script(player):
        assert player.screen.endswith("? Help  q Quit  ^p Menu\n")
        assert "s Settings" not in player.screen
        await player.click_on("^p Menu")
        assert player.screen.index("s      Settings") < player.screen.index("q      Quit")

    at_the_app(script, size=(60, 24))


def test_a_typed_prompt_keeps_its_key_bar(at_the_app, start):
    async def script(player):
        await player.press(*"cat")
        assert "c Sheet" not in player.screen  # since c would be typed
        for words in ("Sheet", "esc Close", "⏎ OK"):
            await player.click_on(words)
        assert "opens to 'cat'" in player.screen

    at_the_app(script, Playthrough.begin(start(DOOR)))


def test_saving_and_loading(at_the_app, start):
    async def script(player):
        await player.press("a", "enter")
        for words in ("^p Menu", "Save under a name"):
            await player.click_on(words)
        await player.press(*"mine")
        for words in ("⏎ OK", "Go home", "^p Menu", "Load", "mine  1 answer"):
            await player.click_on(words)
        assert "1  Go home" in player.screen

    at_the_app(script, Playthrough.begin(start(DOOR)))


async def point_at(player, words):
    await player.pilot.hover(offset=player.place_of(words))
    await player.settle()


def test_pointing_shows_an_adventure_and_an_envoy_without_choosing(at_the_app):
    async def script(player):
        before = player.screen
        await point_at(player, "Free play…")
        assert FREE_PLAY[:30] in player.screen
        assert FREE_PLAY[:30] not in before
        await player.press("1")
        party = list(player.app.screen.choice.party)
        await point_at(player, "Robert Samuels")
        assert player.screen.count("Robert Samuels") == 2
        assert player.app.screen.choice.party == party

    at_the_app(script)


@pytest.mark.parametrize(("seconds_on_the_last", "meant"), [(0.1, 1), (1, 2)])
def test_an_entry_that_is_only_crossed_on_the_way_out_is_not_meant(
    at_the_app, seconds_on_the_last, meant
):
    async def script(player):
        menu = player.app.screen.query_one(Menu)
        for index, time in ((1, 10), (2, 11)):
            move = MouseMove(menu, 0, 0, 0, 0, 0, False, False, False)
            move.style, move.time = Style(meta={"option": index}), time
            menu.on_mouse_move(move)
        leave = Leave(menu)
        leave.time = 11 + seconds_on_the_last
        menu.on_leave(leave)
        assert menu.highlighted == meant

    at_the_app(script)


def test_the_right_button_only_points(at_the_app):
    async def script(player):
        await player.pilot.click(offset=player.place_of("Free play…"), button=3)
        await player.settle()
        assert FREE_PLAY[:30] in player.screen

    at_the_app(script)


def test_more_turns_the_page(at_the_app, start):
    long = DOOR.replace("A voice wants a word.", r"A knock.\n\n" * 12 + "A voice.")

    async def script(player):
        assert "A voice." not in player.screen
        await player.click_on("Space for more")
        assert "A voice." in player.screen

    at_the_app(script, Playthrough.begin(start(long)))


def test_the_calculator_goes_down_as_well_as_up(at_the_app, start):
    async def script(player):
        for words in ("Table", "o Odds", "Score −", "Against −"):
            await player.click_on(words)
        assert "Score  49 , column  1" in player.screen

    at_the_app(script, Playthrough.begin(start(DOOR)))
