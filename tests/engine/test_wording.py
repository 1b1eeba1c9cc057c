"""Capitals, plurals and the time of day, as a story prints them."""

import pytest

from gravelight.authoring.check.checker import check_adventure
from gravelight.story.validation.text_functions import singular

STORY = """
clock = "1888-10-01 {clock}"
vars = {{ host = "the McCoy", fee = 1, guests = ["a nun", "Ada"] }}
nodes.end = {{ text = ".", ending = "other" }}
nodes.start = {{ text = ".", choices = [{{ text = "{text}", goto = "end" }}] }}
"""


def printed(start, text, clock="09:00"):
    return start(STORY.format(text=text, clock=clock), None).prompt.options[0].label


def test_each_function_words_its_values(start):
    expected = {
        "capitalise(host)": "The McCoy",
        "capitalise(guests)": "A nun and Ada",
        "lower(host)": "the mccoy",
        "upper(host)": "THE MCCOY",
        "plural(fee, 'shilling')": "1 shilling",
        "plural(fee - 1, 'shilling')": "0 shillings",
        "plural(2, 'match')": "2 matches",
        "plural(2, 'ruby')": "2 rubies",
        "plural(2, 'key')": "2 keys",
        "plural(1200, 'penny', 'pence')": "1,200 pence",
    }
    text = "/".join(f"{{{each}}}" for each in expected)
    assert printed(start, text).split("/") == list(expected.values())


@pytest.mark.parametrize(
    ("clock", "shown"), [("17:00", "5:00 pm"), ("00:05", "12:05 am"), ("12:30", "12:30 pm")]
)
def test_the_time_of_day(start, clock, shown):
    assert printed(start, "{clock.time}", clock) == shown


def test_a_parameter_can_be_a_value_in_braces(start):
    story = """
    vars.alias = "Smith"
    nodes.start = { text = ".", visit = "door", with.host = "{alias}", ending = "other" }
    nodes.door.params.host = "Ann"
    nodes.door.text = "."
    nodes.door.choices = [{ text = "{host}, {upper(alias)}", back = true }]
    """
    assert start(story, None).prompt.options[0].label == "Smith, SMITH"


def test_the_word_for_one_coin_comes_from_the_variable():
    names = ["shillings", "rubies", "rupees", "brass", "gold"]
    assert [*map(singular, names)] == ["shilling", "ruby", "rupee", "brass", "gold"]


def test_the_deep_check_claims_nothing_of_a_route_that_turns_on_a_function(write_story):
    story = """
    vars.word = "Raven"
    nodes.start.text = "."
    nodes.start.choices = [{ text = "In", when = "lower(word) == 'raven'", goto = "end" }]
    nodes.end = { text = ".", ending = "victory" }
    """
    report = check_adventure(write_story(story), deep=True)
    assert report.faults == []
    assert not report.deep.proved
