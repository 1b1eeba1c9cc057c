from collections import Counter
from fractions import Fraction

import pytest

from gravelight.core.dice import Dice, Formula
from gravelight.core.errors import DiceError
from gravelight.core.odds import at_least_one, chance, percent


def faces(dice, sides, count):
    for _ in range(count):
        face, dice = dice.roll(sides, "test")
        yield face


def test_seed_zero_follows_the_published_splitmix64_sequence():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert list(faces(Dice(0), 100, 3)) == [number * 100 // 2**64 + 1 for number in published]


def test_a_die_is_fair():
    counts = Counter(faces(Dice(7), 10, 10_000))
    chi_squared = sum((count - 1000) ** 2 / 1000 for count in counts.values())
    assert sorted(counts) == list(range(1, 11))
    assert chi_squared < 27.88  # 9 degrees of freedom, p = 0.001


def test_neighbouring_seeds_are_not_one_sequence_shifted():
    assert list(faces(Dice(1), 100, 9))[1:] != list(faces(Dice(2), 100, 8))


def test_forced_rolls_come_first_and_leave_the_seed_where_it_was():
    assert list(faces(Dice(7, forced=(35, 5)), 100, 4)) == [35, 5, *faces(Dice(7), 100, 2)]


@pytest.mark.parametrize("face", [0, 11, -1])
def test_a_forced_roll_must_fit_its_die(face):
    with pytest.raises(DiceError, match=f"forced roll {face} does not fit a d10"):
        Dice(forced=(face,)).roll(10, "damage")


def test_flavour_does_not_move_the_dice():
    _, after = Dice(7).flavour(5)
    assert list(faces(after, 100, 5)) == list(faces(Dice(7), 100, 5))


@pytest.mark.parametrize(
    ("text", "rolled", "total"),
    [
        ("2d10", [3, 4], 7),
        ("d6", [6], 6),
        ("3D10 x 2", [1, 2, 3], 12),
        ("1d10/2", [5], 3),
        ("2d6-1", [1, 1], 1),
    ],
)
def test_formulas(text, rolled, total):
    assert Formula.parse(text).total(rolled) == total


@pytest.mark.parametrize("text", ["", "ten", "0d6", "101d6", "1d1", "1d6/0", "2d"])
def test_bad_formulas(text):
    with pytest.raises(ValueError, match=f"'{text}' is"):
        Formula.parse(text)


def test_odds_are_counted_exactly():
    assert chance(lambda a, b: a + b == 7, 6, 6) == Fraction(1, 6)
    assert at_least_one([Fraction(1, 2), Fraction(1, 2)]) == Fraction(3, 4)


@pytest.mark.parametrize(
    ("odds", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        ("68/100", "68%"),
        ("1/8", "12.5%"),
        ("1/9999", "<0.1%"),
        ("9998/9999", ">99.9%"),
    ],
)
def test_percentages_never_round_to_a_certainty(odds, shown):
    assert percent(Fraction(odds)) == shown
