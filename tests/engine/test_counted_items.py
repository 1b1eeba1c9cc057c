import pytest

from gravelight import Game, load_adventure
from gravelight.core.errors import FileRefused, StoryError
from gravelight.engine.edits import Fingerprints, refitted
from gravelight.engine.registry import installed_systems

PAIR = ("paul-wysocki", "cindy-cohen")
STORY = """
vars.n = 0
items.candle = {{ name = "Candle", stack = true{keys} }}
items.key.name = "Key"
nodes.end = {{ text = ".", ending = "other" }}

[nodes.start]
text = "A store."
do = [{do}]
choices = [{{ text = "Have {{count('candle')}}", goto = "end" }}]
"""


def story(do, keys=""):
    return STORY.format(do=do, keys=keys)


def notes(events):
    return [event.text for event in events if event.type == "note"]


def candles(game):
    return [[each for each in status.gear if "Candle" in each] for status in game.statuses()]


@pytest.mark.parametrize("system", installed_systems())
def test_a_stack_is_counted_and_shown_on_the_sheet(start, system):
    do = '{ give = "candle", amount = 3 }, { give = "candle" }, { take = "candle", amount = 2 }'
    game = start(story(do), None, system=system)
    name = game.statuses()[0].name
    assert notes(game.opening)[-3:] == [
        f"{name} takes: Candle ×3",
        f"{name} takes: Candle",
        f"{name} is down to: Candle ×2 (−2)",
    ]
    assert game.prompt.options[0].label == "Have 2"
    assert candles(game)[0] == ["Candle ×2"]
    assert "Candle ×2" in [row[0] for each in game.sheets()[0].sections for row in each.rows]


@pytest.mark.parametrize(
    ("step", "left"),
    [
        ('take = "candle"', [["Candle ×2"], ["Candle ×3"]]),
        ('take = "candle", amount = 4', [[], ["Candle ×2"]]),
        ('take = "candle", amount = 9', [[], []]),
        ('take = "candle", amount = 4, who = "cindy-cohen"', [["Candle ×3"], []]),
        ('take = "candle", amount = 2, who = "each"', [["Candle"], ["Candle"]]),
        ("""take = "candle", amount = "count('candle')" """, [[], []]),
        ('take = "candle", amount = "n - 1"', [["Candle ×3"], ["Candle ×3"]]),
        ('give = "candle", amount = "n - 1"', [["Candle ×3"], ["Candle ×3"]]),
        ('give = "candle", amount = "1d6"', [["Candle ×8"], ["Candle ×3"]]),
    ],
)
def test_who_is_left_with_how_many(start, step, left):
    do = f'{{ give = "candle", amount = 3, who = "each" }}, {{ {step} }}'
    assert candles(start(story(do), PAIR, dice=[5])) == left


def test_a_stack_that_ran_out_starts_again_from_nothing(start):
    do = '{ give = "candle", amount = 3 }, { take = "candle", amount = 3 }, { give = "candle" }'
    assert candles(start(story(do))) == [["Candle"]]


def test_what_does_not_stack_is_counted_by_its_carriers(start):
    do = """{ give = "key" }, { give = "key", who = "each" }, { set.n = "count('key')" }"""
    assert start(story(do), PAIR).vars == {"n": 2}


def test_a_variable_called_count_goes_on_working(start):
    body = story("""{ give = "candle" }, { set.count = "count + count('candle')" }""")
    assert start(body.replace("vars.n = 0", "vars.count = 4")).vars == {"count": 5}


def test_no_one_carries_more_than_the_limit(start):
    with pytest.raises(StoryError, match="no one can carry more than 1,000,000 of 'candle'"):
        start(story('{ give = "candle", amount = 1_000_000 }, { give = "candle" }'))


def test_the_living_take_up_a_dead_envoys_stack_and_add_it_to_their_own(start):
    do = '{ give = "candle", amount = 3, who = "each" }, { kill = "paul-wysocki" }'
    game = start(story(do), PAIR)
    assert game.prompt.options[0].label == "Have 6"
    game.answer("Take up")
    assert candles(game) == [[], ["Candle ×6"]]


def test_each_of_a_stack_adds_to_the_load_in_harn(start):
    def load(do):
        game = start(story(do, ", pounds = 5"), None, system="harn")
        rows = (row[0] for each in game.sheets()[0].sections for row in each.rows)
        return int(next(row for row in rows if row.startswith("Load")).split()[1])

    four = '{ give = "candle", amount = 4 }'
    assert load(four) == load("") + 20
    assert load(four + ', { check = "climbing" }, { take = "candle" }') == load("") + 15


@pytest.mark.parametrize(("before", "after"), [("true", "false"), ("false", "true")])
def test_a_save_counts_one_after_stack_is_added_or_removed(write_story, before, after):
    body = story('{ give = "candle" }, { give = "candle" }')
    old = load_adventure(write_story(body.replace("true", before)))
    game = Game.start(old, PAIR)
    new = load_adventure(write_story(body.replace("true", after)))
    then = Fingerprints.take(old, game.position.state)
    assert candles(refitted(new, then, game.position, game.checkpoint)) == [["Candle"], []]


@pytest.mark.parametrize(
    ("do", "keys", "message"),
    [
        ('{ give = "key", amount = 2 }', "", "add stack = true to [items.key]"),
        ('{ take = ["candle", "key"], amount = 2 }', "", "add stack = true to [items.key]"),
        ('{ give = "candle", amount = -1 }', "", "'amount' must be from 1 to 1,000,000"),
        ('{ take = "candle", amount = "all" }', "", "for all of them, count them"),
        ('{ give = "candle", amount = 1.5 }', "", "this must be a whole number"),
        ("", ", amount = 3", "an 'amount' on the step that gives it"),
        ("", ', weapon = "revolver", rounds = 6', "cannot also 'stack'"),
    ],
)
def test_a_mistake_is_told_by_its_cause(write_story, do, keys, message):
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(story(do, keys)))
    (fault,) = refused.value.faults
    assert message in fault.message
