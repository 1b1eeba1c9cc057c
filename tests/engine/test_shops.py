from itertools import takewhile

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused
from gravelight.engine.registry import installed_systems

SHOP = """
{money}
vars = {{ pence = 20, word = "" }}
items.candle = {{ name = "Candle", stack = true, price = 2 }}
items.spade = {{ name = "Spade", price = 15 }}
items.ring.name = "Ring {{old}}"
nodes.end = {{ text = ".", ending = "other" }}

[nodes.start]
text = "A shop."
choices = [{choices}, {{ text = "Leave", goto = "end" }}]
"""


def shop(*choices, money='money = "pence"'):
    return SHOP.format(money=money, choices=", ".join(f"{{ {each} }}" for each in choices))


def offers(game):
    return [
        (each.label, each.detail, "locked" if each.locked else "open")
        for each in takewhile(lambda each: each.label != "Leave", game.prompt.all_options)
    ]


def notes(events):
    return [event.text for event in events if event.type == "note"]


@pytest.mark.parametrize("system", installed_systems())
def test_a_shop_is_one_line_an_item(start, system):
    choices = 'buy = "spade"', 'buy = "candle", amount = 3', 'sell = "spade", price = 9'
    game = start(shop(*choices), None, system=system)
    assert offers(game) == [
        ("Buy: Spade", "costs 15 pence", "open"),
        ("Buy: Candle ×3", "costs 6 pence for 3", "open"),
    ]
    name = game.statuses()[0].name
    assert notes(game.answer("buy spade")) == [
        f"{name} buys: Spade, for 15 pence (5 pence in hand)"
    ]
    assert offers(game) == [
        ("Buy: Spade", "you have it already", "locked"),
        ("Buy: Candle ×3", "costs 6 pence for 3; you have 5 pence", "locked"),
        ("Sell: Spade", "fetches 9 pence", "open"),
    ]
    assert notes(game.answer("sell spade")) == [
        "The party sells: Spade, for 9 pence (14 pence in hand)"
    ]
    game.answer("buy 3 candle")
    assert str(game.readouts()[-1]) == "Money: 8 pence"
    assert "Candle ×3" in game.statuses()[0].gear
    assert "Spade" not in game.statuses()[0].gear
    for sheet in game.sheets():
        rows = [": ".join(filter(None, row)) for each in sheet.sections for row in each.rows]
        assert "The party's money: 8 pence" in rows


def test_a_choice_is_named_for_its_first_deal(start):
    game = start(shop('do = [{ say = "Hm." }, { buy = "spade" }, { buy = "candle" }]'))
    assert offers(game) == [("Buy: Spade", "costs 15 pence", "open")]


def test_a_lot_can_be_named_without_its_amount(start):
    game = start(shop('buy = "spade"', 'buy = "candle", amount = 3'))
    game.answer("buy candle")
    assert "Candle ×3" in game.statuses()[0].gear


def test_the_last_penny_can_be_spent(start):
    game = start(shop('buy = "candle", price = "pence"', 'buy = "spade", price = 0'))
    game.answer("buy candle")
    game.answer("buy spade")
    assert game.vars["pence"] == 0


@pytest.mark.parametrize(
    ("money", "sums"),
    [
        ('{ variable = "pence", unit = ["penny", "pence"] }', ["1 penny", "1,200 pence"]),
        ('{ variable = "pence", unit = ["francs", "francs"] }', ["1 francs", "1,200 francs"]),
        ('{ variable = "pence", sign = "£" }', ["£1", "£1,200"]),
    ],
)
def test_how_a_sum_is_written(start, money, sums):
    choices = 'buy = "ring", price = 1', 'buy = "spade", price = 1200, on.short = []'
    game = start(shop(*choices, money=f"money = {money}"))
    assert [detail for _, detail, _ in offers(game)] == [f"costs {each}" for each in sums]
    assert offers(game)[0][0] == "Buy: Ring {old}"


def test_selling_several_needs_them_all(start):
    everything = """sell = "candle", amount = "count('candle')" """
    game = start(shop('buy = "candle"', 'sell = "candle", amount = 3', everything))
    assert len(offers(game)) == 1
    game.answer("buy candle"), game.answer("buy candle")
    assert offers(game)[1:] == [
        ("Sell: Candle ×3", "needs 3; you have 2", "locked"),
        ("Sell: Candle", "fetches 4 pence for 2", "open"),
    ]
    game.answer("sell candle")
    assert game.vars["pence"] == 20


@pytest.mark.parametrize("deal", ['buy = "spade", price = 21', 'sell = "spade"'])
def test_a_deal_that_falls_short_changes_nothing_and_takes_its_branch(start, deal):
    branches = 'on.short = [{ set.word = "short" }], on.done = [{ set.word = "done" }]'
    game = start(shop(f'text = "Try", {deal}, {branches}'))
    game.answer("Try")
    assert game.vars == {"pence": 20, "word": "short"}
    assert "Spade" not in game.statuses()[0].gear


def test_an_item_that_the_party_has_is_not_paid_for_twice(start):
    game = start(
        shop('text = "Two", do = [{ buy = "ring", price = 5 }, { buy = "ring", price = 5 }]')
    )
    assert notes(game.answer("Two"))[-1] == "The party already has: Ring {old}"
    assert game.vars["pence"] == 15


def test_the_player_can_be_asked_who_carries_it(start):
    game = start(shop('buy = "spade", who = "choose"'), ("paul-wysocki", "cindy-cohen"))
    game.answer("buy spade")
    game.answer("Cindy")
    assert game.vars["pence"] == 5
    assert ["Spade" in each.gear for each in game.statuses()] == [False, True]


def test_a_gift_of_rolled_size_before_a_deal_rolls_nothing_at_the_prompt(start):
    steps = '{ give = "candle", amount = "1d6" }, { sell = "candle" }'
    game = start(shop(f"do = [{steps}]"), real_dice=True)
    assert offers(game) == [("Sell: Candle", "", "open")]


def test_crypt_crawl_deals_in_its_warriors_gold(start):
    def purses():
        return [each.purse for each in game.position.state.world.party]

    choices = 'buy = "spade"', 'sell = "spade", price = 4', 'buy = "ring", price = 9999'
    loot = 'text = "Loot", loot.gold = 100'
    game = start(shop(*choices, loot, money=""), None, system="cryptcrawl")
    game.answer("Loot")
    before = sum(purses())
    assert offers(game)[1][1] == f"costs 9,999 gold; you have {before // 10} gold"
    game.answer("buy spade")
    after = purses()
    assert sum(after) == before - 150
    game.answer("sell spade")
    assert {now - then for now, then in zip(purses(), after, strict=True)} == {40 // len(after)}
    assert game.vars["pence"] == 20


@pytest.mark.parametrize(
    ("choice", "money", "message"),
    [
        ('do = [{ buy = "candle" }, { buy = "spade" }]', "", "'buy' needs money"),
        ('buy = "candle"', "money = 20", "the sum to start with goes under [vars]"),
        ('buy = "candle"', 'money = "pense"', "did you mean 'pence'?"),
        ('buy = "candle"', 'money = "word"', "'word' is text, and money needs a number"),
        (
            'buy = "candle"',
            'money = { variable = "pence", unit = ["p", "p"], sign = "£" }',
            "not both",
        ),
        ('buy = "candel"', None, "did you mean 'candle'?"),
        ('buy = ["candle", "spade"]', None, "'buy' must be text in quotes"),
        ('sell = "ring"', None, "'ring' has no price"),
        ('buy = "spade", amount = 2', None, "add stack = true to [items.spade]"),
        ('buy = "spade", price = -1', None, "a price cannot be less than 0"),
        ('buy = "spade", price = 1.5', None, "count money in its smallest coin"),
        ('buy = "candle", amount = "1d6"', None, "roll() cannot be used here"),
        ('buy = "spade", who = "each"', None, "goes to one character"),
        ('buy = "spade", price = "6 pence"', None, "a whole number, without its unit"),
        ('buy = "spade", cost = 6', None, "a 'price' goes with 'buy' or 'sell'"),
        ('text = "Pay", price = 3', None, "a 'price' goes with 'buy' or 'sell'"),
    ],
)
def test_a_mistake_is_told_by_its_cause(write_story, choice, money, message):
    body = shop(choice) if money is None else shop(choice, money=money)
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(body))
    (fault,) = refused.value.faults
    assert message in fault.message


def test_a_price_that_comes_to_less_than_nothing_is_free_even_in_debt(start):
    game = start(shop('text = "Borrow", add.pence = -25', 'buy = "candle", price = "pence"'))
    game.answer("Borrow")
    game.answer("buy candle")
    assert (game.vars["pence"], game.items) == (-5, {"candle": 1})
