"""A fight on a small screen: long lists, earlier rounds, and a map that keeps still."""

from dataclasses import replace

import pytest
from textual.geometry import Offset

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.play import page
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import STILL
from gravelight.tui.panes.board import BoardView
from gravelight.tui.panes.prompt import Choices
from tests.tui.test_board_edges import board_of
from tests.tui.test_story_view import CRYPT, FOUR


def texts(lines):
    return ["".join(each.text for each in line) for line in lines]


def test_a_list_that_does_not_fit_says_how_much_is_out_of_sight():
    choices = Choices(print)
    choices.show(OptionPrompt("", tuple(Option(e, e, sensible=e == "e") for e in "abcdefgh")))
    first, middle, last = texts(choices.lines(40, 3))
    assert ("▲ 2 more" in first, "more" in middle, "▼ 3 more" in last) == (True, False, True)
    assert choices.hover(Offset(35, 2))
    assert "more" not in "".join(texts(choices.lines(40, 8)))


@pytest.mark.parametrize(("working", "shown"), [("70% · 5 damage", ""), ("70% · 2 tries", "(1) ")])
def test_a_breakdown_is_shown_only_if_it_adds_something(working, shown):
    order = Option(
        "kick", "Kick", summarise=lambda: "70% to hit · 5 damage", break_down=lambda: working
    )
    choices = Choices(print)
    choices.show(OptionPrompt("", (order,)), in_brief=True)
    assert choices.breakdown == (shown and shown + working)


def test_the_map_moves_only_when_whoever_is_asked_is_near_its_edge():
    view = BoardView()

    def shown(row):
        view.show(board_of(row))
        return texts(view.lines(14, 1))[0].index("2") // 2

    assert shown(".....12.......") == shown("....1.2.......") != shown("......2.1.....")


@pytest.mark.parametrize("full_view", [False, True])
def test_page_up_reaches_rounds_that_have_left_the_page(at_the_app, start, full_view):
    game = Playthrough.begin(start(CRYPT, FOUR))
    for answer in ("Whistle", "auto-round", *["other", "back"] * page.LONGEST_PAGE):
        game.answer(answer)
    assert not any(each.type == "heading" for each in game.page)

    async def script(player):
        for _ in range(40):
            player.app.screen.page.turn(-3)
        await player.press("pageup")
        assert "A crypt." in player.screen

    at_the_app(script, game, settings=replace(STILL, full_view=full_view))
