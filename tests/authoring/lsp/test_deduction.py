"""Questions, their candidates and their clues, in the editor."""

import pytest

MYSTERY = """
[questions.who]
text = "Who?"
candidates = { cook = "Cook", page = "The page" }
answer = "cook"

[questions.whom]
text = "Whom?"
candidates = { cook = "Cook", nun = "The nun" }
answer = "nun"

[handouts.ash]
title = "Ash"
text = "Grey."

[subjects.talk]
title = "Talk"

[facts.rumour]
subject = "talk"
text = "He was away."

[inferences.away]
needs = ["ash", "rumour"]
rules_out = { who = ["page"], whom = "cook" }
because = "{if theory('who') == 'page'}Not him.{end if}"

[routines.accuse]
do = [{ conclude = "who", candidate = "page" }]
"""


@pytest.fixture
def at(editor):
    def point(marked):
        assert marked.replace("‸", "") in MYSTERY
        return editor.type(editor.main + MYSTERY.replace(marked.replace("‸", ""), marked, 1))

    return point


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('answer = "‸cook"', {"cook", "page"}),
        ('who = ["‸page"]', {"cook", "page"}),
        ('whom = "‸cook"', {"cook", "nun"}),
        ("== '‸page'", {"cook", "page"}),
        ('candidate = "‸page"', {"cook", "page"}),
        ('conclude = "‸who"', {"who", "whom"}),
        ("theory('‸who')", {"who", "whom"}),
        ("{ ‸who = [", {"who", "whom"}),
        ('["‸ash"', {"ash", "rumour"}),
    ],
)
def test_what_is_offered(at, marked, expected):
    assert at(marked).offers().keys() == expected


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ('whom = "c‸ook"', 'candidates = { cook = "Cook", nun = "The nun" }'),
        ('"ash", "r‸umour"', "[facts.rumour]"),
        ('conclude = "w‸ho"', "[questions.who]"),
    ],
)
def test_definitions(at, editor, marked, line):
    [(_, number, _)] = at(marked).definitions()
    assert (editor.main + MYSTERY).splitlines()[number - 1] == line


def test_a_candidate_is_renamed_in_its_own_question_only(at, editor):
    assert len(at('p‸age = "The').references()) == 3
    renamed = MYSTERY.replace('cook = "Cook", page', 'chef = "Cook", page')
    renamed = renamed.replace('answer = "cook"', 'answer = "chef"')
    assert at('answer = "c‸ook"').rename("chef") == {"adventure.toml": editor.main + renamed}
