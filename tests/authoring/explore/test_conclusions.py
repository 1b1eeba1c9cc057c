"""Random stories with `conclude`, searched and also played."""

import pytest

from gravelight import load_adventure
from gravelight.authoring.explore.search import explore
from tests.authoring.explore import test_against_the_engine as common

CONDITIONS = """solved('who'); not solved('who'); theory('who') == 'b'; theory('who') == '';
    solved('what') and x; theory('who') == truth; not solved('what'); x; knows('note')"""
EFFECTS = """conclude = "who"; conclude = "what", must = true; set.truth = "b"; set.truth = "a";
    conclude = "who", on.right = [{ set.x = true }], on.wrong = [{ set.x = false }];
    conclude = "what", on.undecided = [{ reveal = "note" }]; reveal = "note"; set.x = true;
    conclude = "who", candidate = "b", on.wrong = [{ set.y = true }]"""
QUESTIONS = """
questions.who.text = "Who?"
questions.who.candidates = { a = "A", b = { text = "B", when = "knows('note')" } }
questions.who.answer = "{truth}"
questions.what.text = "What?"
questions.what.candidates = { a = { text = "A", when = "x" }, b = { text = "B", when = "y" } }
questions.what.answer = "b"
"""


class AuthorOfMysteries(common.Author):
    conditions = CONDITIONS

    def __init__(self, seed):
        super().__init__(seed, EFFECTS)

    def story(self):
        return super().story().replace("vars = { ", 'vars = { truth = "a", ') + QUESTIONS


@pytest.mark.parametrize("seed", range(common.STORIES // 2))
def test_the_search_agrees_with_playing_every_way(write_story, seed):
    adventure, moves = common.small_story(write_story, AuthorOfMysteries(seed))
    result = common.search_and_compare(adventure, moves)
    assert result.proved or result.out_of_budget


def test_a_wrong_theory_is_a_choice_and_no_bad_luck(write_story):
    story = """
    questions.who = { text = "Who?", candidates = { a = "A", b = "B" }, answer = "b" }
    nodes.start = { text = ".", conclude = "who", goto = "dusk" }
    nodes.won = { text = ".", ending = "victory" }
    nodes.lost = { text = ".", ending = "defeat" }
    [nodes.dusk]
    text = "."
    choices = [{ text = "Go", if = "solved('who')", then = "won", else = "lost" }]
    """
    result = explore(load_adventure(write_story(story)))
    assert (result.proved, result.findings) == (True, [])
    assert [(note.code, note.route[-1]) for note in result.notes] == [
        ("point-of-no-return", "conclude who: a")
    ]
