"""Acting at will: a raw 2d6 against the game master's, or with an Ace (section 22)."""

import pytest

from tests.systems.cryptcrawl.table import warrior

AMBUSH = '{ text = "Fight", fight = { foes = "post", distance = 5, surprise = "party" } }'
ANSWER = '[at_will.all]\ntry.smell = { success = "Cloves.", failure = "A cold." }\n'


@pytest.mark.parametrize(("roll", "words"), [(8, "Cloves."), (7, "A cold.")])
def test_the_game_master_wins_a_tie(story, roll, words):
    assert words in story(tables=warrior() + ANSWER).play("/do", "smell", roll, 7).told


def test_an_ace_can_be_drained_for_it(story):
    table = story(tables=warrior(aces='["sharp-senses 2"]') + ANSWER)
    assert "Cloves." in table.play("/do", "smell", "Play", 4, 7).told
    assert table.charged("Hero") == []


def test_a_terrible_two_leaves_the_roller_off_guard(story):
    assert story().play("/do", "search", 2, 7).world.off_guard == ("hero",)


def test_an_adventures_own_deed_is_offered_once_in_a_place(story):
    table = story(tables=warrior() + '[deeds.lore]\nname = "Lore"\n')
    table.play("/do", "Try a deed", "Lore", 8, 7, "/do", "Try a deed")
    assert list(table.options) == ["Might", "Agility", "Back"]


@pytest.mark.parametrize(("roll", "is_surprised"), [(8, False), (7, True)])
def test_a_watch_that_wins_a_contest_prevents_surprise(story, roll, is_surprised):
    table = story(choices=AMBUSH).play("/do", "watch", "Fight", roll, 7)
    assert ("Surprised: Hero." in table.told) == is_surprised
