"""Fairness under a truth that is drawn in play. The plain cases are among the faulty files."""

import subprocess
import sys

import pytest

from gravelight.authoring.check.checker import check_adventure

DRAW = 'random = [{ then = [{ set.thief = "cook" }] }, { then = [{ set.thief = "page" }] }]'
STORY = f"""
vars.thief = ""
questions.who = {{ text = "?", candidates = {{ cook = "C", page = "P" }}, answer = "{{thief}}" }}
[handouts]
ash = {{ title = "A", text = "." }}
boot = {{ title = "B", text = "." }}
cup = {{ title = "C", text = "." }}
dust = {{ title = "D", text = "." }}
[inferences]
a = {{ needs = ["ash", "boot"], rules_out.who = "cook", because = ".", when = "thief == 'page'" }}
b = {{ needs = ["cup", "dust"], rules_out.who = "cook", because = ".", when = "thief != 'cook'" }}
c = {{ needs = ["ash", "cup"], rules_out.who = "page", because = ".", when = "thief == 'cook'" }}
d = {{ needs = ["boot", "dust"], rules_out.who = "page", because = ".", when = "thief != 'page'" }}
[nodes.start]
text = "."
do = [{{ reveal = ["ash", "boot", "cup", "dust"] }}, {{ {DRAW} }}]
ending = "other"
"""
BY_NUMBER = {
    'vars.thief = ""': "vars.thief = 0",
    '"{thief}"': "\"{'cook' if thief == 1 else 'page'}\"",
    "= 'cook'\"": '= 1"',
    "= 'page'\"": '= 2"',
}
WITH_A_TWIN = {
    'vars.thief = ""': 'vars = { thief = "", tall = 0 }',
    'set.thief = "cook"': 'set.thief = "cook", set.tall = 1',
    'set.thief = "page" }': 'set.thief = "page" }, { set.tall = 2 }',
    "thief == 'cook'": "tall == 1",
}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {}),
        (WITH_A_TWIN, {}),
        ({**BY_NUMBER, DRAW: "set.thief = \"roll('1d2')\""}, {}),
        (
            {**BY_NUMBER, DRAW: "set.thief = \"roll('1d3')\""},
            {"answer-ruled-out": "'page', which is the answer (when thief is 3)"},
        ),
        (
            {", when = \"thief == 'page'\"": ""},
            {"answer-ruled-out": "'cook', which is the answer (when thief is 'cook')"},
        ),
        (
            {'["boot", "dust"]': '["boot", "ash"]'},
            {"one-clue-needed": "misses 'ash' (when thief is 'cook')"},
        ),
        (
            {'["cup", "dust"], rules': '["cup"], rules'},
            {"one-clue-settles": "alone, 'cup' (when thief is 'page')"},
        ),
        ({'"A", text': '"A", background = true, text'}, {"one-clue-settles": "alone, 'cup'"}),
        ({'thief = ""': 'thief = "nun"'}, {"bad-answer": "'nun'"}),
        (
            {"thief == 'page'": "thief == 'page' and thief == 'cook'"},
            {"never-true": "'a' holds under no truth", "one-clue-needed": "'cup' or 'dust'"},
        ),
        ({"thief == 'page'": "visited('start')"}, {"question-not-checked": "visited(start)"}),
        (
            {'text = "."\ndo': "text = \"{if theory('who') == 'cok'}.{end if}\"\ndo"},
            {"never-true": "did you mean 'cook'"},
        ),
        (
            {'"cup", "dust"] }': '"cup"] }'},
            {"unused-handout": "'dust'", "clue-never-found": "'dust'", "one-clue-needed": "'ash'"},
        ),
    ],
)
def test_each_truth_is_judged(write_story, changes, expected):
    story = STORY
    for was, now in changes.items():
        assert was in story
        story = story.replace(was, now)
    found = {each.code: each.message for each in check_adventure(write_story(story)).faults}
    assert found.keys() == expected.keys()
    assert {code: part for code, part in expected.items() if part not in found[code]} == {}


def test_fairness_is_judged_without_the_deep_search(write_story):
    script = (
        "import sys; from pathlib import Path; sys.modules['oxidd'] = None\n"
        "from gravelight.authoring.check.checker import check_adventure\n"
        "print(check_adventure(Path(sys.argv[1])).faults[0].code)"
    )
    path = write_story(STORY.replace('["boot", "dust"]', '["boot", "ash"]'))
    ran = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert ran.stdout == "one-clue-needed\n"
