"""A sealed case takes a line as the player meant it."""

from functools import cache
from pathlib import Path

import pytest

from gravelight import Game
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.narration import transcribe
from gravelight.engine.free.command import NotNow
from gravelight.engine.registry import vocabulary_of
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory

PASS = 2  # on a d100
CASE = """
format = 1
id = "wording"
title = "Wording"
system = "chill"
start = "club"
items.key = { name = "An iron key", text = "Nine hands are engraved on it." }
people.ines = { name = "Inês Pardal", short_name = "Inês" }
people.tome = { name = "Tomé Bilro" }
questions.who = { text = "Who?", answer = "a", candidates = { a = "Amílcar", b = "Natércia" } }

[handouts]
seen = { title = "At the fountain", text = "A widower drank there. It has not rained yet today." }
houses = { title = "Bathrooms", text = "Three of them." }
lake = { title = "His son", text = "From France." }

[nodes.square]
place = "The Praça"
text = "Marble."
choices = [{ text = "Go in", goto = "club" }]

[nodes.meeting]
text = "She moves over."
back = true

[nodes.club]
title = "The Grémio"
place = "The Grémio"
text = "Green baize."
again = "The door swings to behind you."
do = [{ reveal = "seen" }, { give = "key", once = true, who = "lead" }]
choices = [
  { text = "Go out", goto = "square" },
  { text = "Fill some fire pails to take with you (30 min)", say = "They are red." },
  { text = "Find out who the tenth child was (1 h)", say = "He lived." },
  { text = "Ask Inês about the houses (1 h)", when = "not knows('houses')", reveal = "houses" },
  { text = "Ask Inês about a stranger (1 h)", when = "not knows('lake')", reveal = "lake" },
  { text = "Accuse one of them", conclude = "who", on.right = "end", on.wrong = "end" },
]

[nodes.end]
text = "Over."
ending = "other"

[at_will.club]
nodes = ["club"]
present = [{ who = "ines" }]

[[at_will.club.try.talk]]
to = "ines"
when = "not visited('meeting')"
success = [{ visit = "meeting" }]

[[at_will.club.try.talk]]
to = "ines"
when = "not knows('houses')"
success = [{ say = "*It occurs to you to ask Inês about the houses.*" }, { reveal = "houses" }]

[[at_will.club.try.talk]]
to = "ines"
when = "not knows('lake') and knows('seen')"
success = [{ say = "*It occurs to you to ask Inês about a stranger.*" }, { reveal = "lake" }]
"""


@cache
def adventure():
    return load(Path("adventure.toml"), vocabulary_of, Memory({"adventure.toml": CASE}))


@pytest.fixture
def game():
    return Game.start(adventure(), seed=1, sealed=True)


def told(game, line):
    game.take_dice([PASS], None)
    return transcribe(game.answer(line)[1:])


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("do Fill some fire pails to take with you (30 min)", "They are red."),
        ("do Fill some fire pails to take with you", "They are red."),
        ("do fill the pails", "They are red."),
        ("do find out who the tenth child was", "He lived."),
    ],
)
def test_an_opening_is_taken_in_its_own_words(game, line, reply):
    assert reply in told(game, line)


def test_a_theory_is_stated_in_its_own_words(game):
    game.answer("theory Accuse one of them")
    assert "Amílcar" in [each.label for each in game.prompt.options]


def test_a_place_needs_no_accents(game):
    assert "Marble." in told(game, "go praca")
    assert game.prompt.complete("go gremi")
    assert "The door swings" in told(game, "go gremio")


@pytest.mark.parametrize(
    "question",
    [
        *("Is there any coffee to be had here?", "Does the innkeeper have rooms for us tonight?"),
        *("Is it cooler today?", "Is the moon up yet?", "Is there a bus today?"),
        "Is there a train tomorrow?",
    ],
)
def test_the_oracle_answers_everyday_questions(game, question):
    assert "Oracle (even): Yes" in told(game, f"ask {question}")


@pytest.mark.parametrize(
    "question",
    [
        *("Is amilcar busy?", "Is ines busy?", "Had he any coffee?", "Is it warm?"),
        *("Will anyone come to our rooms tonight?", "Will someone vanish at supper tonight?"),
        *("Is it here today?", "Does it have rooms for us tonight?"),
    ],
)
def test_the_oracle_still_refuses_their_neighbours(game, question):
    assert "Oracle: sealed." in told(game, f"ask {question}")


@pytest.mark.parametrize("topic", ["a stranger", "the man at the fountain", "the widower"])
def test_a_topic_finds_the_clue_that_it_names_or_that_follows_from_it(game, topic):
    assert "From France." in told(game, f"question ines about {topic}")


@pytest.mark.parametrize(("topic", "is_said"), [("about the houses", False), ("", True)])
def test_it_occurs_to_you_only_if_you_did_not_ask(game, topic, is_said):
    reply = told(game, f"question ines {topic}")
    assert "Three of them." in reply
    assert ("It occurs to you" in reply) == is_said


def test_a_meeting_does_not_end_as_an_arrival(game):
    game.alter(known=("seen", "houses", "lake"))
    reply = told(game, "question ines")
    assert "She moves over." in reply
    assert "The door swings" not in reply
    assert "Grémio" not in reply


def test_someone_who_is_elsewhere_is_said_to_be(game):
    with pytest.raises(NotNow, match=r"Tomé is not here; here you can question Inês"):
        game.answer("question Tomé about the scroll")
    assert isinstance(game.prompt, LinePrompt)


@pytest.mark.parametrize("line", ["look at the key", "do look at the iron key"])
def test_what_is_carried_can_be_looked_at(game, line):
    assert "Nine hands" in told(game, line)


def test_no_one_is_offered_for_a_fight_who_would_be_refused(game):
    assert "fight ines" not in game.prompt.complete("fight ")
    game.answer("fight")
    assert {"wolf", "ines", "tome"} & {each.id for each in game.prompt.options} == {"wolf"}
