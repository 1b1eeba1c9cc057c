"""Giving an envoy ties, and reading the case files, from the command line and in plain mode."""

import pytest

from gravelight.play import banking
from gravelight.play.playthrough import Playthrough
from gravelight.storage.roster import Roster

STORY = """
    [nodes.start]
    text = "Here."
    do = [{ learn = "ghoul", about = "TOPIC" }, { award = 1001, earned_by = "the siege raised" }]
    ending = "victory"
"""


@pytest.fixture
def roster(start, saves_folder):
    roster = Roster(saves_folder)
    banking.bank(roster, Playthrough.begin(start(STORY.replace("TOPIC", "attack"))))
    return roster


def test_an_award_is_shared_and_fractions_are_dropped(start):
    game = start(STORY.replace("TOPIC", "attack"), party=("paul-wysocki", "jamie-oriley"))
    assert [each.insight for each in game.homecoming()] == [500, 500]


def test_the_bestiary_gathers_what_each_game_showed(roster, start, gravelight):
    again = start(STORY.replace("TOPIC", "habits"))
    banking.bank(roster, Playthrough.begin(again), regardless=True)
    shown = gravelight("--plain", typed="c\n1\n").output.partition("The bestiary:")[2]
    assert "1. Ghoul" in shown
    assert "How it attacks" in shown
    assert "Its habits" in shown


def test_ties_are_given_shown_on_the_sheet_and_taken_away(roster, gravelight):
    gravelight("roster", "ties", "paul-wysocki", "--loss", "Ellen,A Sister", "--fear", "fire")
    gravelight("roster", "ties", "paul-wysocki", "--fear", "")
    sheet = gravelight("roster", "sheet", "paul-wysocki").output
    assert "Loss: Ellen, a sister" in sheet
    assert "Fear" not in sheet


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--fear", "moths"), "a fear is the dark, deep water"),
        (("--bond", "x" * 31 + ", a son"), "at most 30"),
        (("--bond", "a son", "--loss", "a son"), "cannot be the same person"),
    ],
)
def test_a_tie_that_no_case_could_use_is_refused(roster, gravelight, options, message):
    before = roster.path.read_bytes()
    result = gravelight("roster", "ties", "paul-wysocki", *options)
    assert (result.exit_code, roster.path.read_bytes()) == (1, before)
    assert message in result.output


def test_plain_mode_asks_for_each_tie(roster, gravelight):
    shown = gravelight("--plain", typed="/roster\n/ties 1\n\n2\n8\nTom\n").output
    assert "Loss: none\nFear: deep water\nBond: Tom, a father" in shown


def test_an_open_case_gives_nothing_away_and_can_be_played_again(
    four_towns, gravelight, saves_folder
):
    gravelight("--plain", typed="n\n\n1\n")
    (file,) = Roster(saves_folder).read().cases
    shown = gravelight("roster", "cases").output
    assert f"{file.title} · open" in shown
    assert file.creature not in shown.lower()
    assert f"{file.title}: who goes?" in gravelight("--plain", typed="c\n/play 1\n").output


def test_a_case_whose_file_has_gone_is_said_to_be_missing(four_towns, gravelight, saves_folder):
    gravelight("--plain", typed="n\n\n1\n")
    (path,) = saves_folder.glob("cases/*/adventure.toml")
    path.unlink()
    assert f"{path} is missing" in gravelight("--plain", typed="c\n/play 1\n").output
