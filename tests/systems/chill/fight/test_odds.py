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


def test_a_friend_who_is_asked_later_is_expected_to_keep_fighting(fight):
    table = fight(armed("revolver"), others={"bob": {}}, map="@!@")
    table.play("other", "rest", "punch", dice=[100, 100])
    assert table.intent("The thing") == "goes for Ann"
    assert "may hit Bob" in table.detail("shoot-revolver")
    assert table.play("shoot-revolver", "punch", dice=[100] * 3).said("Ann shoots")


@pytest.mark.parametrize(
    ("menu", "id", "detail"),
    [
        ([], "punch", "no attack this round: out of reach"),
        ([], "treat", "2 rounds"),
        ([], "flee", "sprint 150 feet, not yet there · −3 Stamina"),
        ([], "sense", "12%"),
        (["other"], "rest", "+7 Stamina if not attacked"),
        (["other"], "distract", "costs 1 Luck, for good"),
        (["other"], "reload-pump-shotgun", "2 rounds"),
    ],
)
def test_other_orders_say_what_they_take(fight, menu, id, detail):
    before = [{"hurt": {"wound": "heavy", "stamina": 20}}]
    table = fight(
        armed("pump-shotgun"),
        {"visibility": "invisible"},
        map="!____@" + "." * 40 + ">",
        before=before,
        opening=[1, 1, 1],
    )
    assert table.play("shoot-pump-shotgun", *menu, dice=[100, 1]).detail(id) == detail
