"""The story screen draws itself, so its scrolling, cursor and mouse are ours to hold."""

import pytest
from textual.events import MouseScrollDown, MouseScrollUp

from gravelight.play.playthrough import Playthrough
from tests.tui.conftest import FULL_VIEW

STEPS = "\n\n".join(f"Step {number} creaks." for number in range(1, 41))
DOORS = ", ".join(f'{{ text = "Door {n} of oak", set.door = {n} }}' for n in range(1, 16))
STAIR = f'''
[vars]
door = 0
[nodes.start]
text = """{STEPS}"""
choices = [{{ text = "Barred", when = "false", locked = "shut" }}, {DOORS}]
'''


@pytest.fixture
def game(start):
    return Playthrough.begin(start(STAIR))


async def wheel(player, notch, y, times):
    await player.pilot._post_mouse_events([notch], offset=(10, y), times=times)
    await player.settle()


def test_the_page_scrolls_by_wheel_and_by_its_bar(at_the_app, game):
    async def script(player):
        assert "Step 1 creaks" in player.screen
        await wheel(player, MouseScrollDown, 5, times=2)
        assert "Step 2 creaks" not in player.screen
        assert "Step 3 creaks" in player.screen
        await wheel(player, MouseScrollUp, 5, times=9)
        assert "Step 1 creaks" in player.screen
        foot = next(y for y, line in enumerate(player.screen.split("\n")) if "for more" in line)
        await player.pilot.click(offset=(78, foot - 1))
        await player.settle()
        assert "Step 40 creaks" in player.screen
        assert "for more" not in player.screen

    at_the_app(script, game)


def test_the_cursor_skips_what_is_locked_goes_round_and_stays_in_sight(at_the_app, game):
    async def script(player):
        assert "Door 15" not in player.screen
        await player.press("up")
        assert "Door 15" in player.screen
        await player.press("up", "enter")
        assert game.game.vars["door"] == 14
        await player.press("end", "down", "enter")
        assert game.game.vars["door"] == 1

    at_the_app(script, game, settings=FULL_VIEW)


def test_a_click_chooses_from_a_scrolled_list_but_not_what_is_locked(at_the_app, game):
    async def script(player):
        await player.click_on("Barred")
        assert game.turn == 0
        await wheel(player, MouseScrollDown, 20, times=4)
        await player.click_on("Door 13")
        assert (game.game.vars["door"], game.turn) == (13, 1)

    at_the_app(script, game, settings=FULL_VIEW)


def test_the_keys_at_the_foot_can_be_clicked(at_the_app, game):
    async def script(player):
        await player.click_on("Sheet")
        assert "Abilities" in player.screen
        await player.click_on("Close")
        assert "Abilities" not in player.screen

    at_the_app(script, game)


def test_no_size_is_too_small_to_draw(at_the_app, start):
    fight = (
        '[nodes.start]\ntext = "Wolf."\nfight = { foes = ["wolf"], fear = false }\ngoto = "start"'
    )
    game = Playthrough.begin(start(fight))

    async def script(player):
        before = player.screen
        for size in ((1, 1), (3, 3), (12, 5), (110, 4), (33, 50), (156, 46), (80, 24)):
            await player.pilot.resize_terminal(*size)
        await player.settle()
        assert game.game.board()
        assert player.screen == before

    at_the_app(script, game)
