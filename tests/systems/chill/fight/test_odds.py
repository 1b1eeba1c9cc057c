"""The odds on show, against the same order played out with every fall of the dice."""

import re
from collections import Counter
from copy import copy
from fractions import Fraction

import pytest

from gravelight.core.events import Check, Roll
from gravelight.core.odds import percent
from tests.systems.chill.fight.table import armed, column


def shown(detail):
    found = re.findall(r"(?:^|, |· may )(hit|C|hit Ann) ([\d.]+%)", detail)
    return {name: odds for name, odds in found if odds != "0%"}


def played(game, order, dice):
    """The first check, and everyone who lost Stamina before the foes' turn."""
    game = copy(game)
    game.take_dice(dice, None)
    events = game.answer(order)
    if game.prompt and "Luck" in game.prompt.text:
        events = game.answer("Keep it")
    checks = [event for event in events if isinstance(event, Check)]
    foes_turn = next((events.index(each) for each in checks if each.who == "thing"), None)
    rolls = [event.what for event in events[:foes_turn] if isinstance(event, Roll)]
    return checks[0], rolls


def counted(game, order, *more_sides):
    """Later dice are gone through only when the attack gets as far as rolling them."""
    odds = Counter()

    def count(dice, sides, weight):
        check, rolls = played(game, order, dice)
        drew_lots = any(roll.startswith("Into the melee") for roll in rolls)
        if sides and check.passed and (len(dice) == 1 or drew_lots):
            for face in range(1, sides[0] + 1):
                count((*dice, face), sides[1:], weight / sides[0])
            return
        odds["hit"] += weight * ("The thing loses Stamina" in rolls)
        odds["hit Ann"] += weight * ("Ann loses Stamina" in rolls)
        odds["C"] += weight * check.result.startswith("C")

    for roll in range(1, 101):
        count((roll,), more_sides, Fraction(1, 100))
    return {name: percent(chance) for name, chance in odds.items() if chance}


@pytest.mark.parametrize(
    ("ann", "foe", "distance", "order"),
    [
        ({}, column(2), 5, "punch"),
        (armed("spear", "student"), column(3) | {"visibility": "partly invisible"}, 40, "spear"),
    ],
)
def test_a_blow(fight, ann, foe, distance, order):
    table = fight(ann, foe, distance=distance)
    assert set(shown(table.detail(order))) == {"hit", "C"}
    assert shown(table.detail(order)) == counted(table.game, order)


@pytest.mark.parametrize(("weapon", "dice"), [("revolver", (10, 2)), ("shotgun", (10,))])
def test_a_shot_past_a_friend(fight, weapon, dice):
    bob = armed(weapon) | {"abilities": {"dexterity": 40}}
    table = fight(others={"bob": bob}, map="@...@!", target="ann")
    table.play("other", "rest")
    detail = table.detail(f"shoot-{weapon}")
    assert set(shown(detail)) == {"hit", "C", "hit Ann"}
    assert shown(detail) == counted(table.game, f"shoot-{weapon}", *dice)


def test_the_modifiers_are_spelt_out(fight):
    # 56 reaches a C on margins 10 to 55 in column 1, 30 up in column 2 and 50 up in column 3.
    table = fight(armed("revolver"), map="@._!")
    assert table.detail("shoot-revolver") == "hit 56%, C 7.8% · 66 −20 drawing +10 close range"
