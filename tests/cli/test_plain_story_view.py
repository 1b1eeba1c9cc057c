"""The story view in plain mode, which has it at a terminal, and in a pipe only on request."""

from contextlib import suppress
from io import StringIO

import pytest

from gravelight import Game, load_adventure
from gravelight.plain.dialogue import Quit
from gravelight.plain.game import PlainGame
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.settings import SettingsFile
from tests.tui.test_story_view import CRYPT, FOUR


class Terminal(StringIO):
    def isatty(self):
        return True


@pytest.fixture
def typing(start, saves_folder):
    def last_reply(*lines, stream=Terminal):
        """Type the lines in a new game, and return what the last one printed."""
        game = Playthrough.begin(start(CRYPT, FOUR))
        dialogue = PlainGame(game, Saves(saves_folder), stream(), stream())
        with suppress(Quit):
            for line in lines:
                dialogue.out = stream()
                dialogue.obey(line)
        return " ".join(dialogue.out.getvalue().split())

    return last_reply


def test_a_roll_is_retold_and_opens_and_the_view_is_remembered(typing, saves_folder):
    assert "rolled" not in typing("1")
    assert "Strength 68, rolled" in typing("1", "2", "/open 2")
    assert "out of 100" in typing("1", "/why")
    assert "Strength 68, rolled" in typing("1", "/view")
    assert SettingsFile(saves_folder).read().full_view
    assert "Strength 68, rolled" in typing("1")
    assert "takes story or full" in typing("/view both")


def test_a_pipe_is_asked_who_tries_and_told_in_full_whatever_the_settings(typing, saves_folder):
    assert "Who tries?" in typing("1", stream=StringIO)
    assert "Strength 68, rolled" in typing("1", "paul", stream=StringIO)
    assert "rolled" not in typing("/view story", "1", "paul", stream=StringIO)
    assert not SettingsFile(saves_folder).path.exists()


def test_a_terminal_gives_each_foes_letter_and_repeats_no_state(typing):
    assert all(f"({letter}): " in typing("3") for letter in "ab")
    assert "STA" in typing("3")
    assert "STA" not in typing("3", "1", "1")
    assert "(a): " not in typing("3", stream=StringIO)


def test_who_asks_once_or_always_and_undo_counts_only_what_was_asked(typing):
    assert "Who tries?" in typing("/who 1")
    assert "Who tries?" not in typing("/who 1", "paul", "1")
    assert typing("1", "1", "/history").count("Heave") == 2
    assert "Took back 2 answers" in typing("1", "1", "/undo 2")
    assert "Who tries?" in typing("/who on", "1")


def test_do_opens_its_menu_only_at_a_choice(typing):
    assert "b. Back" in typing("/do")
    assert "where the story gives you a choice" in typing("3", "/do")


def test_do_takes_the_players_own_words(typing):
    assert "nothing happens and no time passes" in typing("/do dance a jig")


def test_an_order_has_its_summary_until_its_detail_is_asked_for(typing):
    menu = typing("3")
    assert "% to hit" in menu
    assert "(suggested)" in menu
    assert ", C " not in menu
    assert ", C " in typing("3", "/detail")
    assert typing("3", "/detail 1").count(", C ") == 1


def test_a_foe_has_its_name_from_the_prose_in_the_orders_and_on_the_map(saves_folder):
    game = Game.start(load_adventure("the-quiet-hour"), seed=4, start={"node": "the-walkers"})
    dialogue = PlainGame(Playthrough.begin(game), Saves(saves_folder), Terminal(), Terminal())
    for line in ("1", "Shove, on Gene", "1"):
        dialogue.obey(line)
    shown = " ".join(dialogue.out.getvalue().split())
    assert "Gene Olson (A): " in shown
    assert "Theo casts Shove at Gene Olson" in shown
    assert "sleepwalker" not in shown.lower()


def test_the_guide_to_fights_comes_before_the_first_order(typing):
    assert "Guide: Fights" in typing("3")
