"""The bots in a mystery of a hub and five places, which one wasted walk would lose."""

import json

import pytest

from gravelight import Game, load_adventure
from gravelight.play.playthrough import Playthrough

PLACES = ("mill", "well", "barn", "ford", "kiln")
ENDINGS = """
nodes.won = { text = ".", ending = "victory" }
nodes.wrong = { text = ".", ending = "defeat" }
nodes.late = { text = ".", ending = "defeat" }
"""
NAMING = 'conclude = "who", on.right = "won", on.wrong = "wrong"'


def mystery(naming=NAMING, clues=PLACES, deadline="19:15", answer="f", hub=""):
    """Each place takes two hours, there and back, and its clue clears one of six suspects."""
    lines = [
        'clock = "1890-03-03 09:00"',
        'questions.who.text = "Who?"',
        "questions.who.candidates = { " + ", ".join(f'{id} = "{id}"' for id in "abcdef") + " }",
        f'questions.who.answer = "{answer}"',
        f'triggers.late = {{ at = "{deadline}", do = [{{ goto = "late" }}] }}',
        'triggers.noon = { at = "12:10", do = [{ visit = "bells" }] }',
        'nodes.bells = { text = ".", choices = [{ text = "Listen", back = true }] }',
    ]
    walks = "".join(f'{{ text = "To the {id}", time = "30m", goto = "{id}" }}, ' for id in PLACES)
    waits = '{ text = "Doze", time = "until 23:00" }'
    choices = f'{waits}, {{ text = "Accuse", {naming} }}, {walks}{hub}'
    lines.append(f'nodes.start = {{ text = ".", choices = [{choices}] }}')
    for id, cleared in zip(PLACES, "abcde", strict=True):
        look = f'{{ text = "Look", once = true, do = [{{ time = "1h" }}], reveal = "{id}" }}'
        back = '{ text = "Town", time = "30m", goto = "start" }'
        lines.append(f'nodes.{id} = {{ text = ".", choices = [{back}, {look}] }}')
        lines.append(f'handouts.{id} = {{ title = "{id}", text = "." }}')
        inference = f'{{ needs = "{id}", rules_out.who = "{cleared}", because = "." }}'
        lines.append(f"inferences.{id} = {inference}" if id in clues else "")
    return "\n".join(lines) + ENDINGS


@pytest.fixture
def endings(gravelight, write_story):
    def play(story, policy="sleuth"):
        options = "--policy", policy, "--runs", 30, "--jobs", 1, "--json"
        return json.loads(gravelight("playtest", write_story(story), *options).stdout)["endings"]

    return play


def test_the_sleuth_wastes_no_move_and_names_the_one_left(endings):
    assert endings(mystery()) == {"won": 30}


def test_the_sleuth_goes_by_the_inferences_and_not_by_the_answer(endings):
    assert endings(mystery(answer="a")) == {"wrong": 30}


def test_the_sleuth_acts_as_soon_as_it_knows(endings):
    story = mystery().replace('rules_out.who = "', 'rules_out.who = ["a", "b", "c", "d", "e"] } #')
    story = story.replace("{ needs", '{ because = ".", needs').replace("19:15", "11:15")
    assert endings(story) == {"won": 30}


def test_a_question_behind_a_scene_or_two_is_put_off_and_come_back_to(endings):
    scenes = f"""nodes.hall = {{ text = ".", goto = "study" }}
    nodes.study = {{ text = ".", {NAMING}, on.undecided = "start" }}"""
    assert endings(mystery('goto = "hall"') + scenes) == {"won": 30}


def test_a_choice_that_names_a_candidate_is_taken_only_for_the_one_left(endings):
    seize = ", ".join(f'{{ text = "{id}", candidate = "{id}", {NAMING} }}' for id in "abcdef")
    assert endings(mystery('say = "."', hub=seize)) == {"won": 30}


@pytest.mark.parametrize(("policy", "most_wrong"), [("sleuth", 1), ("careful", 5)])
def test_a_guess_comes_last_and_is_never_repeated(endings, policy, most_wrong):
    naming = 'conclude = "who", on.right = "won", on.wrong = [{ add.misses = 1 }]'
    story = mystery(naming, PLACES[:4]).replace('at = "19:15"', f'when = "misses > {most_wrong}"')
    assert endings(story + "vars.misses = 0", policy) == {"won": 30}


@pytest.mark.parametrize("policy", ["careful", "random"])
def test_the_other_bots_only_guess(endings, policy):
    story = mystery().replace('at = "19:15"', 'when = "false"')
    assert 1 <= endings(story, policy)["won"] <= 12  # one in six would be 5


def test_the_sleuth_keeps_the_last_word_until_it_has_answered_the_rest(endings):
    second = """
    questions.why = { text = "Why?", candidates = { a = "a", b = "b" }, answer = "b" }
    inferences.why = { needs = "kiln", rules_out.why = "a", because = "." }
    nodes.verdict = { text = ".", if = "solved('why')", then = "won", else = "wrong" }"""
    hub = '{ text = "Explain", conclude = "why", on.right = [{ say = "." }] }'
    story = mystery('conclude = "who", on.right = "verdict", on.wrong = "wrong"', hub=hub)
    story = story.replace('rules_out.who = "', 'rules_out.who = ["a", "b", "c", "d", "e"] } #')
    story = story.replace("{ needs", '{ because = ".", needs')
    assert endings(story + second) == {"won": 30}


def test_the_bots_take_the_way_that_they_have_earned(endings):
    ways = '{ text = "Rush", goto = "wrong" }, { text = "Creep", when = "true", goto = "won" }'
    story = mystery('conclude = "who", on.right = "door", on.wrong = "wrong"')
    assert endings(story + f'nodes.door = {{ text = ".", choices = [{ways}] }}') == {"won": 30}


@pytest.mark.parametrize("system", ["cryptcrawl", "harn", "unisystem"])
def test_a_mystery_is_checked_hinted_and_solved_in_any_system(gravelight, write_story, system):
    story = mystery() + 'leads.who = { text = ".", question = "who" }'
    path = write_story(story, system)
    assert "one-clue-needed" in gravelight("check", path).output
    played = gravelight("playtest", path, "--policy", "sleuth", "--runs", 3, "--jobs", 1, "--json")
    assert json.loads(played.stdout)["endings"] == {"won": 3}
    playthrough = Playthrough.begin(Game.start(load_adventure(path), seed=1))
    for answer in ("To the mill", "Look"):
        playthrough.answer(answer)
    [lead] = [playthrough.hint("who") for _ in range(3)][-1]
    assert lead.hints[-1][-1].text == "Ruled out: a."
