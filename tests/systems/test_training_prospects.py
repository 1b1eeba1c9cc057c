"""What training says that points will buy next."""

import io

import pytest

from gravelight.core.dice import Dice
from gravelight.core.frozen import replace
from gravelight.engine.careers import next_purchase
from gravelight.engine.party import between_cases, creation
from gravelight.engine.registry import find_system
from gravelight.plain.console import Console
from gravelight.plain.wizard import train
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character

PRICES = [("a bell", 500), ("a book", 1000), ("a candle", 750)]


def novice(system, **changes):
    made = creation(find_system(system), Dice(1), at_random=True).result
    return replace(made, short_name="Ada", **changes)


@pytest.mark.parametrize(
    ("held", "prices", "said"),
    [
        (499, PRICES, "Next for Ada: a bell, for 500 points (1 to go)."),
        (750, PRICES, "Ada can buy a candle for 750 points. Next: a book, for 1,000 (250 to go)."),
        (1000, PRICES, "Ada can buy a book for 1,000 points."),
        (1000, [], "Ada has nothing more to buy for now."),
    ],
)
def test_the_dearest_in_reach_and_the_cheapest_beyond(held, prices, said):
    assert next_purchase("Ada", held, "points", prices) == said


@pytest.mark.parametrize(
    ("system", "points", "said"),
    [
        ("chill", {"insight": 300}, "a point of an ability, for 500 Insight Points (200 to go)."),
        ("unisystem", {"experience": 0}, " experience ("),
        ("cryptcrawl", {"rp": 0, "spare_points": 0}, "Next for Ada: a 1-point Ace, for "),
        ("harn", {}, "Next for Ada: practice in one skill, for finishing a journey."),
    ],
)
def test_someone_who_can_buy_nothing_is_told_what_to_save_for(system, points, said):
    (prospect,) = between_cases(find_system(system), [novice(system, **points)], Dice(1)).prospects
    assert prospect.startswith("Next for Ada: ")
    assert said in prospect


@pytest.mark.parametrize(("at_a_terminal", "times"), [(True, 1), (False, 0)])
def test_plain_mode_says_it_once_and_not_to_a_pipe(saves_folder, at_a_terminal, times):
    keyboard, out = io.StringIO("1\nb\n/quit\n"), io.StringIO()
    keyboard.isatty = lambda: at_a_terminal
    ada = Character("chill", novice("chill", insight=500))
    train(Console(Saves(saves_folder), keyboard, out), [ada])
    assert out.getvalue().count("Ada can buy") == times
