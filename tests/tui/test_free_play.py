"""Free play in the app."""

import pytest
from textual.events import Paste

from gravelight import Game
from gravelight.play.playthrough import Playthrough
from gravelight.storage.library import free_adventure


@pytest.fixture
def free():
    return Playthrough.begin(Game.start(free_adventure("chill"), seed=1))


def test_tab_completes_and_a_refused_line_stays_to_be_mended(at_the_app, free):
    async def script(player):
        line = player.pilot.app.screen.view.line
        await player.press("f", "e", "tab")
        assert line.value == "fear "
        await player.press("1", "1", "enter")
        assert (line.value, free.turn) == ("fear 11", 0)
        await player.press("backspace", "enter")
        assert free.game.last_answer == "fear 1"
        line.put("undo")
        await player.press("enter")
        assert free.turn == 0

    at_the_app(script, free)


def test_pasted_paragraphs_are_kept_whole_and_shown_once(at_the_app, free):
    async def script(player):
        player.pilot.app.screen.view.line.post_message(Paste("Rain fell.\n" + "It fell. " * 40))
        await player.settle()
        assert "Rain fell." in player.screen  # though the box has scrolled past it
        await player.press("enter")
        assert len(free.game.last_answer) == 370
        assert player.screen.count("Rain fell.") == 1

    at_the_app(script, free)


def test_it_is_begun_from_the_library(at_the_app):
    async def script(player):
        await player.click_on("Free play")
        await player.press("down", "down", "enter")
        assert "Free play: HârnMaster · Who goes?" in player.screen

    at_the_app(script, size=(120, 40))


def test_words_typed_at_a_menu_are_no_keys_and_come_back(at_the_app, free):
    async def script(player):
        line = player.pilot.app.screen.view.line
        await player.press("enter", "s", "o", "space", "1", "enter")
        assert (free.turn, line.value) == (1, "")
        await player.press("1", "enter")
        assert free.game.last_answer == "The oracle"
        await player.press("b", "enter", "b", "enter")
        assert (line.value, "↑ goes back to: so 1" in player.screen) == ("", True)
        await player.press("up")
        assert line.value == "so 1"

    at_the_app(script, free)


def test_new_typing_replaces_a_refused_line_and_only_the_latest_refusal_shows(at_the_app, free):
    async def script(player):
        line = player.pilot.app.screen.view.line
        line.put("fear 11")
        await player.press("enter", "enter", "space")
        assert (line.value, len(player.pilot.app._notifications)) == ("fear 11 ", 1)
        await player.press("enter", "x")
        assert line.value == "x"

    at_the_app(script, free)


def test_a_sealed_case_is_begun_from_the_library_and_has_its_casebook(at_the_app, four_towns):
    async def script(player):
        await player.click_on("Free play")
        await player.click_on("with a sealed case")
        await player.press("enter", "enter")
        playthrough = player.app.stage
        for _ in range(2):
            playthrough.answer(playthrough.game.prompt.options[0])
        player.app.screen.draw()
        player.app.screen.view.line.put("casebook")
        await player.press("enter")
        assert "[Questions 3]" in player.screen
        assert playthrough.retry().game.is_sealed

    at_the_app(script, size=(120, 40))
