"""Typing what the party does, and the acts that an author words."""

import pytest

from gravelight.core.errors import FileRefused

STORY = """
[people.verger]
name = "Verger"
[people.ada]
name = "Ada"
short_name = "Ada"
[people.bishop]
name = "Bishop"
[subjects.crypt]
title = "The crypt"
[items.key]
name = "Iron key"
[items.ring]
name = "Signet"

[at_will.all]
topics = ["verger", "ada", "bishop", "crypt"]
words.verger = "old man"
{}

[nodes.start]
text = "Pews."
do = [{{ give = "key", who = "lead" }}]
present = ["verger", "ada"]
try.other = [
  {{ label = "Ring the bell", words = "pull rope", do = "Dong." }},
  {{ look = "Ada's neck", words = "neck, mark", do = "Two marks." }},
  {{ look = "The hymnal", do = "Dog-eared." }},
  {{ look = "The north window", words = "window", do = "Saints." }},
  {{ look = "The south window", words = "window", do = "Sinners." }},
  {{ ask_for = "A candle", do = "Take two." }},
]
try.talk = [
  {{ to = "verger", success = "Good day." }},
  {{ to = "verger", about = "*", success = "Couldn't say." }},
  {{ to = "verger", about = "ada", success = "A good girl." }},
  {{ to = "ada", about = "verger", success = "He drinks." }},
]
try.use = [
  {{ about = "key", success = "No lock." }},
  {{ to = "ada", about = "key", success = "Mine!" }},
]
try.bribe = {{ forbid = "not in church" }}
choices = [{{ text = "Climb the tower", goto = "end" }}]

[nodes.end]
text = "Done."
ending = "other"
"""


@pytest.fixture
def game(start):
    return start(STORY.format(""))


def told(events):
    return " ".join(each.text for each in events if each.type in ("text", "note"))


def say(game, words):
    game.answer("/do")
    game.answer("say")
    return told(game.answer(words))


def labels(game):
    return [each.label for each in game.prompt.all_options]


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("examine Ada's throat", "Two marks."),
        ("I look closely at the north windows", "Saints."),
        ("see which verses Ada has marked in the hymnal", "Dog-eared."),
        ("pulling the rope", "Dong."),
        ("borrow a candle from the verger", "Take two."),
        ("talk to the old man", "Good day."),
        ("ask the verger about Ada", "A good girl."),
        ("ask Ada about the verger", "He drinks."),
        ("ask the verger about the crypt", "Couldn't say."),
        ("ask the verger what he had for breakfast", "Couldn't say."),
        ("use the key", "No lock."),
        ("show Ada the iron key", "Mine!"),
    ],
)
def test_words_find_the_act_with_its_person_and_subject(game, words, answer):
    assert say(game, words) == answer


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("dance a jig", "no answer"),
        ("smash the window", "no answer"),
        ("examine Ada's shoes", "tells no more"),
        ("ask the bishop about Ada", "Bishop: not here."),
        ("show Ada the signet", "nothing of the kind"),
        ("bribe the verger", "not in church"),
        ("climb up the tower", "“Climb the tower”"),
        ("?!", "no answer"),
    ],
)
def test_what_cannot_be_done_is_said_so_and_costs_nothing(game, words, reply):
    before = game.position.state
    assert reply in say(game, words)
    assert (game.position.state, labels(game)) == (before, ["Climb the tower"])


def test_the_player_is_asked_when_two_fit(game):
    say(game, "look at the window")
    assert labels(game) == [
        "Look closely at: The north window",
        "Look closely at: The south window",
        "Back",
    ]
    assert told(game.answer("Look closely at: The south")) == "Sinners."


def test_the_player_is_asked_when_a_named_thing_nearly_wins(game):
    say(game, "look at Ada's marks in the hymnal")
    assert labels(game) == ["Look closely at: Ada's neck", "Look closely at: The hymnal", "Back"]


def test_a_loose_fit_is_offered_and_not_taken(game):
    say(game, "search the belfry rafters")
    assert labels(game) == ["Search", "Back"]


def test_the_menu_lists_the_authors_acts_by_kind_and_only_the_authors_topics(game):
    game.answer("/do")
    game.answer("Look closely at")
    assert labels(game) == [
        "Ada's neck",
        "The hymnal",
        "The north window",
        "The south window",
        "Back",
    ]
    for each in ("Back", "Deal with", "Ada", "Ask about"):
        game.answer(each)
    assert labels(game) == ["Bishop", "The crypt", "Verger", "Back"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('words.vergr = "x"', "did you mean 'verger'"),
        ('try.search = { words = "x" }', "only 'other' has a 'words'"),
        ('try.other = { label = "A", look = "B", do = "C" }', "cannot also have 'look'"),
    ],
)
def test_mistakes_are_reported(start, line, message):
    with pytest.raises(FileRefused, match=message):
        start(STORY.format(line))
