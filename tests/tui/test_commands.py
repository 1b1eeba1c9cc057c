"""The command palette, and that nothing but an answer moves the game."""

from importlib import import_module
from pkgutil import walk_packages

import pytest
from textual.dom import DOMNode

from gravelight import tui
from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Preview
from gravelight.play.saves import Saves
from gravelight.tui.commands import own_bindings
from gravelight.tui.screens.base import Panel
from tests.tui.test_screens import PARTY, VESTRY


@pytest.fixture
def game(start):
    return Playthrough.begin(start(VESTRY, PARTY))


async def command(player, typed):
    await player.press("ctrl+p", *typed, "enter")


def test_every_key_has_a_name_for_the_palette():
    modules = [import_module(each.name) for each in walk_packages(tui.__path__, "gravelight.tui.")]
    kinds = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    keys = [(k, each) for k in kinds if issubclass(k, DOMNode) for each in own_bindings(k)]
    assert len(keys) > 50
    assert not [(kind.__name__, each.key) for kind, each in keys if not each.description]


def test_the_palette_has_the_screens_keys_and_none_of_textuals(at_the_app, game):
    async def script(player):
        await player.press("ctrl+p")
        names = {each.name for each in player.app.screen.commands}
        assert {"Sheet", "Bestiary", "Map", "Load", "Help", "Settings", "Quit"} <= names
        assert not names & {"Author", "Screenshot", "Maximize", "Keys", "Focus Next", "Commands"}
        await player.press(*"zz", "enter")
        assert "Nothing has that name" in player.screen

    at_the_app(script, game)


def test_the_palette_opens_panels_works_in_them_sets_and_answers(at_the_app, game):
    async def script(player):
        await command(player, "sheet")
        await command(player, "next")
        assert "Character 2 of 2" in player.screen
        await command(player, "close")
        assert not isinstance(player.app.screen, Panel)
        await command(player, "sett")
        await command(player, "high")
        assert player.app.theme == "high-contrast"
        assert "high-contrast" in player.screen

    async def answer(player):
        await player.press("ctrl+p", *"answer")
        await player.click_on("Answer: Go down")
        assert played.game.node == "cellar"

    played = game.copy()
    at_the_app(script, game)
    at_the_app(answer, played)


def test_the_palette_begins_an_adventure(at_the_app):
    async def script(player):
        await command(player, "warw")
        assert "Who goes?" in player.screen

    at_the_app(script)


@pytest.mark.parametrize("answers", ["", "2"], ids=["story", "fight"])
def test_panels_resizing_and_saving_leave_the_state_and_the_dice(
    at_the_app, start, saves_folder, answers
):
    game = Playthrough.begin(start(VESTRY))

    async def script(player):
        app, saves, opened = player.app, Saves(saves_folder), set()
        await player.press(*answers)
        story, before, twin = app.screen, game.game.position, game.copy()
        bindings = (*own_bindings(type(story)), *own_bindings(type(app)))
        leaving = ("do", "who", "undo", "app.library", "quit")
        for key in {
            each.action: each.key for each in bindings if each.action not in leaving
        }.values():
            await player.press(key)
            if isinstance(app.screen, Panel):
                opened.add(type(app.screen).__name__)
                for size in ((200, 60), (40, 12), (80, 24)):
                    await player.pilot.resize_terminal(*size)
                story.action_save()
                await player.press()
                await player.press(*str(len(opened)), "enter")
                saved = saves.load(saves.find(str(len(opened))))
                assert saved.game.position == before, key
                await player.press("escape")
            assert (app.screen, story.playthrough.game.position) == (story, before), key
        assert {"SheetPanel", "MapPanel", "LeadsPanel", "SettingsPanel", "CommandPanel"} <= opened
        assert len(opened) >= 11
        await player.press("1")
        twin.answer(twin.game.prompt.options[0])
        assert twin.game.position.state.dice != before.state.dice
        assert story.playthrough.game.position == twin.game.position

    at_the_app(script, game)


WITHIN = {
    "OddsPanel": "t o 7 k right",
    "SearchPanel": "j / c e",
    "LinePanel": "j a x",
    "GuidePanel": "? g right",
    "AuthorPanel": "f2 down",
}


def test_so_do_the_panels_within_panels_and_the_authors(at_the_app, start, saves_folder):
    game = Preview.begin(start(VESTRY))
    game.answer("Go down")
    before = game.game.position

    async def script(player):
        story, saves = player.app.screen, Saves(saves_folder)
        for name, keys in WITHIN.items():
            await player.press(*keys.split())
            assert type(player.app.screen).__name__ == name
            for size in ((120, 40), (80, 24)):
                await player.pilot.resize_terminal(*size)
            saves.save(game, name)
            assert saves.load(saves.find(name)).game.position == before
            while player.app.screen is not story:
                await player.press("escape")
            assert game.game.position == before

    at_the_app(script, game)
