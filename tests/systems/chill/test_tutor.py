"""Rolls in plain words, the calculator, and when the guide speaks."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gravelight.core.events import Check, Roll
from gravelight.core.narration import rolls_told
from gravelight.core.views import Query
from gravelight.engine.guide import lessons_due
from gravelight.engine.tutor import explanation, query_after
from gravelight.systems import chill
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.checks import Attempt, Reason, as_limited_success
from gravelight.systems.chill.system import CHILL

TUTOR = CHILL.tutor
ROOM = """
    [nodes.start]
    text = "A room."
    choices = [
      { text = "Heave", check = "perception", modifier = -10, on.C = [{ say = "Yes." }] },
      { text = "Glance", check = "perception" },
      { text = "Feel", check = "sense" },
      { text = "Look", fear = 5 },
      { text = "Fall", hurt.wound = "heavy" },
      { text = "Fight", fight = { foes = ["ghoul"], fear = false, surprise = false } },
    ]
"""


@pytest.fixture
def explained(start):
    def explain(choice, *dice):
        events = start(ROOM, dice=dice).answer(choice)
        return [dict(explanation(TUTOR, roll).rows) for roll in rolls_told(events)]

    return explain


def test_a_check_is_explained_from_score_to_result(explained):
    assert explained("Heave", 31) == [
        {
            "Score": "Perception 76: how much they notice.",
            "−10": "Harder: the situation is against them.",
            "Roll": "31 out of 100 succeeds: it had to be 66 or less (chance 66%).",
            "Margin": "66 − 31 = 35, so row 30-49. A wider margin is better.",
            "Column": "2: the usual one for an ability.",
            "Result": "C, colossal success: perfectly.",
        }
    ]


@pytest.mark.parametrize(("choice", "roll"), [("Heave", 67), ("Glance", 76), ("Glance", 77)])
def test_a_failure_and_a_general_check_have_no_margin_or_column(explained, choice, roll):
    assert not {"Margin", "Column"} & set(explained(choice, roll)[0])


def test_fear_and_what_it_costs(explained):
    check, loss = explained("Look", 35, 7)
    assert check["Column"].startswith("5: how frightening the sight is")
    assert check["Result"] == (
        "M, mildly frightened: lose 1d10÷2 Willpower. K, knockdown: means nothing here."
    )
    assert loss["Dice"] == "1d10÷2 is one die of 1 to 10, divided by 2 and rounded up."
    assert loss["Result"] == "4. It could have been from 1 to 5."


def test_a_secret_roll_reads_the_same_whatever_was_rolled(start):
    checks = [rolls_told(start(ROOM, dice=[roll]).answer("Feel"))[0] for roll in (1, 99)]
    assert [each.passed for each in checks] == [True, False]
    for tell in (explanation, query_after, lambda tutor, check: tutor.brings_up(check)):
        assert tell(TUTOR, checks[0]) == tell(TUTOR, checks[1])
    assert rolls_told([Roll("Minutes out", "1d100", (9,), 9, secret=True)]) == []


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason.of_score("Unskilled Melee", 53), "set by the other side's Unskilled Melee 53"),
        (Reason("?", "defence-die:4"), "the target rolled 4 on a die"),
        (Reason("?", "defence-luck:2:3"), "rolled 2 out of 10, and spent 3 Luck"),
        (Reason("?", "defenceless:cowering"), "the target is cowering"),
        (Reason("?", "willpower:Paul: Jr"), "set by Paul: Jr's Willpower"),
        (Reason("?", "ailment:strength"), "set by its strength"),
        (Reason("?", "speed:40"), "set by the speed, 40 mph"),
        (Reason("40 mph"), "because of this: 40 mph"),  # as an older log has it
    ],
)
def test_why_that_column(reason, words):
    check = Attempt("a", "A blow", "Claws", 60).report_cell(10, 4, keys.ARMED, reason)
    assert words in dict(TUTOR.explain(check).rows)["Column"]


def test_a_called_shot_and_an_untrained_success():
    attempt = Attempt("a", "A shot", "Revolver", 60)
    called = attempt.report_attack(30, 1, keys.ARMED, Reason("defence die 1"), "head")
    assert "C: called shot (head), in place of" in TUTOR.explain(called).rows[-1][1]
    assert (
        "untrained" in TUTOR.explain(as_limited_success(attempt.report(1), keys.CHECK)).rows[-1][1]
    )


def test_every_modifier_named_in_the_rules_has_words():
    source = "".join(path.read_text() for path in Path(chill.__file__).parent.rglob("*.py"))
    found = re.findall(r'Modifier\("([^"]+)"(?:, -?\d+, "([^"]+)")?', source)
    names = {topic or name for name, topic in found}
    assert len(names) > 25
    assert [name for name in names if not DATA.gloss("modifiers", name)] == []


@pytest.mark.parametrize("seed", range(4))
def test_every_roll_of_a_fight_is_explained_in_full(start, seed):
    game = start(ROOM, ("paul-wysocki", "robert-samuels"), seed=seed)
    rolls = rolls_told((*game.answer("Fight"), *game.answer("auto")))
    assert any(isinstance(each, Check) and each.modifiers for each in rolls)
    for roll in rolls:
        for label, words in explanation(TUTOR, roll).rows:
            assert "because of this" not in words
            assert label[0] not in "+−" or ": " in words


def test_the_odds_of_65_in_column_3():
    """By hand from the table: margins 0-4 are L, 5-29 M, 30-49 H and 50-64 C; 10-29 has a K."""
    odds = TUTOR.odds(Query(65, 3, "check"))
    exactly = {each.code: each.odds * 100 for each in odds.chances}
    assert exactly == {"failure": 35, "S": 0, "L": 5, "M": 25, "H": 20, "C": 15, "K": 20}
    assert [each.or_better * 100 for each in odds.chances[1:6]] == [65, 65, 60, 35, 15]


@given(st.integers(0, 250), st.integers(1, 10), st.sampled_from(TUTOR.keys))
def test_the_results_share_out_every_roll(score, column, key):
    odds = TUTOR.odds(Query(score, column, key))
    assert sum(each.odds for each in odds.chances if each.code != "K") == 1
    assert odds.success == Fraction(min(score, 100), 100)


@pytest.mark.parametrize(
    ("choice", "dice", "ideas"),
    [
        ("Glance", [50], ["checks"]),
        ("Heave", [31], ["checks", "table"]),
        ("Feel", [50], ["secrets"]),
        ("Look", [35, 7], ["checks", "fear"]),
        ("Fall", [1, 1, 1], ["stamina", "wounds"]),
        ("Fight", [], ["fights"]),
    ],
)
def test_each_idea_is_taught_when_it_comes_up_and_only_once(start, choice, dice, ideas):
    events = start(ROOM, dice=dice).answer(choice)
    assert [lesson.id for _, lesson in lessons_due(CHILL, events, ())] == ideas
    assert lessons_due(CHILL, events, ideas) == []


def test_a_note_follows_the_first_fright_and_not_the_whole_party(start):
    game = start(ROOM, ("paul-wysocki", "robert-samuels"), dice=[35, 7, 35, 7])
    events = game.answer("Look")
    ((index, _),) = lessons_due(CHILL, events, ["checks"])
    assert events[index].what == "Paul loses Willpower"


def test_a_subjection_that_works_claims_no_chance():
    check = Attempt("a", "Sleep", "Subjection", 99).report_cell(10, 4, keys.SUBJECTION)
    assert "%" not in dict(TUTOR.explain(check).rows)["Roll"]


def test_the_guide_can_be_read_in_five_minutes():
    words = [len(" ".join((each.brief, *each.more)).split()) for each in TUTOR.lessons()]
    assert sum(words) < 1000
    assert max(len(each.brief) for each in TUTOR.lessons()) < 210
