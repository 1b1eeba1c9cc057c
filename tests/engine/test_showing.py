"""Showing a clue to a person, in every rule system."""

import pytest

PARTIES = {
    "chill": ["paul-wysocki"],
    "harn": ["maerwen"],
    "unisystem": ["theo-marsh"],
    "cryptcrawl": ["maud"],
}
NAVE = """
people.verger.name = "Verger"
people.nurse.name = "Nurse"
handouts.plate = { title = "The photograph of the supper", text = "One chair is empty." }
handouts.note = { title = "The nurse's note", text = "Come at once." }
handouts.key = { title = "A brass key", text = "It is warm." }
nodes.end = { text = "Out.", ending = "other" }

[nodes.start]
text = "The nave."
present = ["verger", "nurse"]
do = [{ reveal = ["plate", "note"] }]
choices = [{ text = "Leave", goto = "end" }]
"""
ANSWERS = """
try.show = [
  { to = "verger", about = "*", success = "He shrugs." },
  { to = "verger", about = "plate", success = [{ say = "He pales." }, { reveal = "key" }] },
]
"""


@pytest.fixture(params=PARTIES)
def nave(start, request):
    return lambda answers=ANSWERS: start(
        NAVE + answers, PARTIES[request.param], system=request.param
    )


def told(game, *answers):
    events = [event for each in answers for event in game.answer(each)]
    return [event.text for event in events if event.type == "text"]


def on_offer(game):
    game.answer("/do")
    found = {each.id: each for each in game.prompt.unlisted if each.id.startswith("show:")}
    game.answer("back")
    return found


def test_a_person_answers_the_clue_that_concerns_them_and_shrugs_at_the_rest(nave):
    game = nave()
    assert told(game, "/do", "show:verger:note") == ["He shrugs."]
    assert told(game, "/do", "show:verger:plate") == ["He pales."]
    assert game.handouts == ["plate", "note", "key"]


def test_someone_with_no_answer_has_stock_words(nave):
    [words] = told(nave(), "/do", "show:nurse:plate")
    assert "nurse" in words.lower()


def test_every_clue_found_is_offered_to_everyone_and_no_other(nave):
    assert on_offer(nave()).keys() == {
        f"show:{who}:{what}" for who in ("verger", "nurse") for what in ("plate", "note")
    }


def test_it_is_not_offered_in_a_story_with_no_use_for_it(nave):
    assert on_offer(nave("")) == {}


def test_the_menu_remembers_what_each_person_has_been_shown(nave):
    game = nave()
    told(game, "/do", "show:nurse:plate")
    shown = [id for id, each in on_offer(game).items() if each.detail == "shown already"]
    assert shown == ["show:nurse:plate"]


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("show the photograph to the verger", "He pales."),
        ("show verger the photo", "He pales."),
        ("confront the verger with the supper", "He pales."),
        ("ask the verger about the photograph of the supper", "He pales."),
        ("show the nurse's note to the verger", "He shrugs."),
    ],
)
def test_it_can_be_typed(nave, typed, answer):
    assert told(nave(), "/do", "say", typed) == [answer]


def test_a_question_that_has_only_a_word_of_a_title_is_asked_about_first(nave):
    game = nave()
    assert told(game, "/do", "say", "ask the verger about the supper") == []
    assert game.prompt.options[0].label.startswith("Show “The photograph of the supper” to ")


def test_a_clue_that_is_not_yet_found_cannot_be_typed(nave):
    assert "He shrugs." not in told(nave(), "/do", "say", "show the brass key to the verger")
