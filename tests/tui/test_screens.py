"""Every screen, as text, at the smallest size and at a roomy one."""

import pytest

from gravelight.play.playthrough import Playthrough

SIZES = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
PARTY = ("paul-wysocki", "robert-samuels")
VESTRY = """
    clock = "1888-10-01 23:52"
    [handouts.ledger]
    title = "The ledger"
    text = "Every name is entered *twice*."
    [nodes.start]
    title = "The vestry"
    text = "The cellar door has swollen in its frame."
    choices = [
      { text = "Search", check = "perception", who = "best", on.H = [{ reveal = "ledger" }] },
      { text = "Pick the lock", check = "lockpicking" },
      { text = "Go down", goto = "cellar" },
      { text = "Go home", goto = "home" },
    ]
    [nodes.cellar]
    title = "The cellar"
    text = "Something looks up."
    fight = { foes = ["animated-corpse"], distance = 15, fear = false, surprise = false }
    goto = "home"
    [nodes.home]
    title = "Morning"
    text = "The frost runs off the hinges."
    defeat = "ghoul"
    ending = "victory"
"""


@SIZES
def test_the_way_in(at_the_app, screen_snapshot, size):
    async def script(player):
        assert player.screen == screen_snapshot(name="library")
        await player.press("1")
        assert player.screen == screen_snapshot(name="party")

    at_the_app(script, size=size)


@SIZES
def test_a_game(at_the_app, start, screen_snapshot, size):
    async def script(player):
        async def see(name, *keys):
            await player.press(*keys)
            assert player.screen == screen_snapshot(name=name)

        await see("story", "1")
        await see("table", "t")
        await see("sheet", "escape", "c", "right")
        await see("journal", "escape", "j")
        await see("help", "escape", "?")
        await see("save", "escape", "s")
        await see("load", "escape", "l")
        await see("fight", "escape", "2")
        await player.press("x")
        await see("ending")

    at_the_app(script, Playthrough.begin(start(VESTRY, PARTY, dice=[50])), size)


def test_a_large_screen_keeps_the_table_in_sight(at_the_app, start, screen_snapshot):
    async def script(player):
        await player.press("1")
        assert player.screen == screen_snapshot

    at_the_app(script, Playthrough.begin(start(VESTRY, PARTY, dice=[50])), (160, 50))
