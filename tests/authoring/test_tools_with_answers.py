"""The deep check and the bots, on an adventure with answers to acting at will."""

import pytest

from gravelight import load_adventure
from gravelight.authoring.check.checker import check_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import BOTS
from gravelight.engine.party import gather

STORY = """
[vars]
open = false
late = false

[people.ada]
name = "Ada"

[nodes.start]
text = "A shut door."
{}
choices = [
  {{ text = "Go through", when = "open", goto = "won" }},
  {{ text = "Linger", when = "{}", set.late = true }},
  {{ text = "Give up", when = "late", goto = "home" }},
]

[nodes.won]
text = "Through."
ending = "victory"

[nodes.home]
text = "Home."
ending = "other"
"""
OPENS = "success = [{ set.open = true }]"


@pytest.fixture
def story(write_story):
    return lambda answers, lingers="true": write_story(STORY.format(answers, lingers))


def codes(path):
    report = check_adventure(path, deep=True)
    assert report.deep.proved
    return {each.code for each in report.faults}


@pytest.mark.parametrize(
    ("answers", "found"),
    [
        (f"try.search = {{ {OPENS} }}", set()),
        (f'try.search = [{{ once = true, success = "Dust." }}, {{ {OPENS} }}]', set()),
        (f'try.search = ["Dust.", {{ {OPENS} }}]', {"unreachable-ending"}),
        (f'try.search = {{ when = "late and not late", {OPENS} }}', {"unreachable-ending"}),
        (f'present = "ada"\ntry.talk = {{ to = "ada", {OPENS} }}', set()),
        (
            f'present = {{ who = "ada", when = "open" }}\ntry.talk = {{ to = "ada", {OPENS} }}',
            {"unreachable-ending"},
        ),
        (f'present = "ada"\ntry.lie = {{ to = "ada", {OPENS} }}', {"one-failure-locks-victory"}),
    ],
)
def test_the_deep_check_follows_answers(story, answers, found):
    assert codes(story(answers)) == found


@pytest.mark.parametrize(
    ("revealed", "answers", "can_win"),
    [
        ("card", f'{{ about = "card", {OPENS} }}', True),
        ("map", f'{{ about = "card", {OPENS} }}', False),
        ("map", f'[{{ about = "card", success = "No." }}, {{ about = "*", {OPENS} }}]', True),
        ("card", f'[{{ about = "card", success = "No." }}, {{ about = "*", {OPENS} }}]', False),
    ],
)
def test_only_a_clue_that_has_been_found_can_be_shown(story, revealed, answers, can_win):
    path = story(f'present = "ada"\ndo = [{{ reveal = "{revealed}" }}]\ntry.show = {answers}')
    handouts = (f'[handouts.{id}]\ntitle = "{id}"\ntext = "."\n' for id in ("card", "map"))
    path.write_text(path.read_text() + "".join(handouts))
    assert ("unreachable-ending" not in codes(path)) == can_win


def test_an_answer_is_no_way_out_of_a_node_that_lists_no_option(story):
    assert "dead-end" in codes(story(f"try.search = {{ {OPENS} }}", lingers="open"))


def played(path, policy, seed):
    adventure = load_adventure(path)
    return BotGame(adventure, gather(adventure, None), seed).play(BOTS[policy](seed))


@pytest.mark.parametrize("policy", BOTS)
def test_a_bot_finds_what_only_an_answer_gives_and_its_game_replays(story, policy):
    path = story(f'present = "ada"\ntry.talk = {{ to = "ada", {OPENS} }}')
    won = next(game for seed in range(20) if (game := played(path, policy, seed)).node == "won")
    assert won.answers[won.answers.index("/do") + 1] == "talk:ada"
    again = BotGame(won.adventure, won.party, won.seed).replay(won.answers, lambda game: False)
    assert again.node == "won"


def test_with_no_answers_a_bot_never_opens_the_menu(story):
    path = story('present = "ada"\ntry.buy = true')
    assert not any("/do" in played(path, "random", seed).answers for seed in range(20))


def test_check_takes_an_answer_for_a_way_out(write_story):
    body = """
    [nodes.start]
    text = "A cell."
    try.search.success = [{ goto = "out" }]
    choices = [{ text = "Sit", stay = true }]

    [nodes.out]
    text = "Air."
    ending = "victory"
    """
    assert codes(write_story(body)) == set()
