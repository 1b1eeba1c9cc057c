"""Plain mode's /why, /odds and /guide, and the guide's notes."""

import pytest

from gravelight.core.errors import BadAnswer
from gravelight.plain import rules
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import SettingsFile

ROOM = """
    [nodes.start]
    text = "A room."
    choices = [{ text = "Look", fear = 5 }, { text = "Feel", check = "sense" }]
"""


@pytest.fixture
def room(start):
    return Playthrough.begin(start(ROOM, dice=[35, 7]))


def test_why_goes_back_through_the_rolls(room):
    assert rules.why(room, "") == ["Nothing has been rolled yet."]
    room.answer("Look")
    room.answer("Feel")
    assert rules.why(room, "")[1].startswith("  Secret: ")
    assert rules.why(room, "2")[0] == "Paul loses Willpower:"
    assert "  Margin: 70 − 35 = 35, so row 30-49. A wider margin is better." in rules.why(room, "3")


def test_odds(room):
    lines = rules.odds(room, "65 3 Fear")
    assert lines[0] == "Score 65, column 3, fear: 65% to succeed."
    assert "  H, 20% (this or better, 35%): courageous: no effect" in lines
    assert rules.odds(room, "07")[0].startswith("Score 7, column 2, check:")


@pytest.mark.parametrize(
    ("command", "typed", "words"),
    [
        (rules.odds, "", "takes a score"),
        (rules.odds, "lots", "from 0 to 999"),
        (rules.odds, "²", "from 0 to 999"),
        (rules.odds, "50 11", "from 1 to 10"),
        (rules.odds, "50 2 dread", "check, fear, unarmed or armed"),
        (rules.guide, "0", "from 1 to"),
        (rules.why, "3", "from 1 to 2"),
    ],
)
def test_a_bad_argument_says_what_is_wanted(room, command, typed, words):
    room.answer("Look")
    with pytest.raises(BadAnswer, match=words):
        command(room, typed)


def test_the_guide_by_the_page(room):
    assert "  5. Fear" in rules.guide(room, "")
    assert rules.guide(room, "5")[0].endswith(": Fear")


def test_each_note_is_given_once(room, saves_folder):
    file, events = SettingsFile(saves_folder), room.answer("Look")
    titles = [line.split(".")[0] for line in rules.notes(room, events, file)]
    assert titles == ["Guide: Checks", "Guide: Fear", "Guide: If you are new to CHILL"]
    assert rules.notes(room, events, file) == []
    file.change(taught=(), guide_seen=True)
    assert rules.notes(room, events, file) == []


def test_the_guide_goes_on_past_the_lessons(room):
    assert rules.guide(room, "10")[0].endswith(": The Art")
