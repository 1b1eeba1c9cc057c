"""Every roll is put through the oracle's rules."""

from collections import Counter

import pytest

from gravelight.core.dice import Dice
from gravelight.core.oracle.answers import ODDS, roll_verdict
from gravelight.core.oracle.rolling import Roller
from gravelight.core.oracle.scenes import TENSIONS, roll_opening, tension_after
from gravelight.core.oracle.state import Entry, OracleState
from gravelight.core.referee import Referee


def rolling(*faces):
    return Referee(Dice(forced=faces))


@pytest.mark.parametrize("tension", TENSIONS)
def test_tension_never_moves_the_chance_of_a_yes(tension):
    yeses = {
        odds: sum(roll_verdict(rolling(face), odds, tension).is_yes for face in range(1, 101))
        for odds in ODDS
    }
    assert yeses == {"remote": 10, "unlikely": 30, "even": 50, "likely": 70, "sure": 90}


def test_tension_can_rise_and_fall_from_anywhere_between_its_ends():
    for tension in (2, 3, 4):
        after = {tension_after(roll_opening(rolling(f), tension), tension) for f in range(1, 11)}
        assert min(after) < tension < max(after)
    assert tension_after("expected", 5) == 5
    assert tension_after("interrupted", 2) == 1


@pytest.mark.parametrize(
    ("count", "sides"), [(2, 4), (3, 6), (5, 10), (7, 100), (20, 20), (51, 100)]
)
def test_a_list_of_any_length_is_picked_from_evenly_with_a_real_die(count, sides):
    state = OracleState(entries=tuple(Entry("place", str(each)) for each in range(count)))
    picked = Counter()
    for face in range(1, sides + 1):
        referee = rolling(face, 1)
        name = Roller(referee, {}, state).result("place")
        assert referee.events[0].dice == f"1d{sides}"
        if len(referee.events) == 1:  # it was not rolled again
            picked[name] += 1
    assert picked == {str(each): sides // count for each in range(count)}
