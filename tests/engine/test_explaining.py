"""What a player is told about the rules: a roll's dice, a choice's odds, and the guide's notes."""

import pytest

from gravelight.core.events import Check, Note, Paragraph, Roll
from gravelight.engine.guide import lessons_due
from gravelight.engine.registry import find_system
from gravelight.engine.tutor import amount_rows


@pytest.mark.parametrize(
    ("dice", "words", "bounds"),
    [
        ("1d10", "one die of 1 to 10", "1 to 10"),
        ("1d10×2", "one die of 1 to 10, times 2", "2 to 20"),
        ("1d10÷2", "one die of 1 to 10, divided by 2 and rounded up", "1 to 5"),
        ("2d6+3", "2 dice of 1 to 6, added together, plus 3", "5 to 15"),
        ("2d6-1", "2 dice of 1 to 6, added together, less 1", "1 to 11"),
    ],
)
def test_a_roll_for_an_amount_is_explained_step_by_step(dice, words, bounds):
    rows = dict(amount_rows(Roll("Harm", dice, (4,), 5)))
    assert rows["Dice"] == f"{dice} is {words}."
    assert rows["Result"] == f"5. It could have been from {bounds}."


@pytest.mark.parametrize("who", ["random", "each", "choose"])
def test_the_odds_for_a_party_of_one_are_that_ones_own(start, who):
    game = start(f"""
        [nodes.start]
        text = "A door."
        choices = [
          {{ text = "Heave", check = "strength" }},
          {{ text = "Shove", check = "strength", who = "{who}" }},
        ]
    """)
    actors, theirs = (option.explain() for option in game.prompt.options)
    assert "Wysocki" in actors or "Paul" in actors
    assert theirs == actors


@pytest.mark.parametrize("notes", range(4))
def test_a_lesson_follows_all_that_came_of_its_check_and_no_more(notes):
    check = Check("Ada", "Strength", "", 50, (), 50, 90, -40, "failure", passed=False)
    events = [check, *[Note("It holds.")] * notes, Paragraph("Later."), Note("A draught.")]
    assert [index for index, _ in lessons_due(find_system("chill"), events, ())] == [notes]
