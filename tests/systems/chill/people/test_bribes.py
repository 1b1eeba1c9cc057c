import pytest

from tests.systems.chill.people.asking import attitude, choice

ALL = "success failure outraged"


def bribe(amount):
    return f'bribe = "barlow"\nsum = {amount}'


@pytest.mark.parametrize(
    ("amount", "dice", "outcome"),
    [
        (10, [30], "success"),
        (10, [31, 31], "failure"),
        (10, [31, 30], "outraged"),
        (9, [30, 31], "failure"),
        (9, [30, 30], "outraged"),
    ],
)
def test_honesty_then_the_price_then_outrage(talk, amount, dice, outcome):
    scene = talk(bribe(amount), *dice, on=ALL).choose("Try")
    assert scene.said == [outcome]
    assert attitude(scene) == ("hostile" if outcome == "outraged" else "neutral")
    assert next(event for event in scene.events if event.type == "roll").secret


@pytest.mark.parametrize(
    ("person", "price"),
    [
        ('rank = "guard"', 10),
        ('rank = "officer"', 100),
        ('rank = "professional"', 1000),
        ('rank = "minister"', 10_000),
        ('rank = "ruler"', 100_000),
        ("price = 3", 3),
    ],
)
def test_the_chart(talk, person, price):
    assert talk(bribe(price), person=person).detail("Try").endswith("· 30%, outrage 21%")
    assert talk(bribe(price - 1), person=person).detail("Try").endswith("too little, outrage 30%")


def test_honesty_is_rolled_once_and_only_a_fair_offer_shows_it(talk):
    scene = talk(bribe(10), 90, 99, 99, on=ALL, node=choice("Mean", bribe(1)))
    assert scene.choose("Mean").detail("Try") == "Bribe of 10 · 30%, outrage 21%"
    assert scene.choose("Try").detail("Try") == "Bribe of 10 · 0%, outrage 30%"


def test_a_sum_can_be_an_expression_and_dishonesty_the_authors(talk):
    parts = {"top": "vars.cash = 24", "person": "dishonest = 80", "on": ALL}
    scene = talk(bribe('"cash / 2"'), 80, **parts)
    assert scene.detail("Try") == "Bribe of 12 · 80%, outrage 6%"
    assert scene.choose("Try").said == ["success"]


def test_outrage_falls_to_failure(talk):
    assert talk(bribe(10), 99, 1, on="failure").choose("Try").said == ["failure"]
