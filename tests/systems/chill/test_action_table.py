from dataclasses import replace

import pytest

from gravelight.systems.chill.reference import reference
from gravelight.systems.chill.rules.action_table import column_for, read

PRINTED = {
    (0, 0): "LK L L L L S S S S S",
    (1, 4): "M M L LK L LK L S S S",
    (5, 9): "H MK M L L L L L LK S",
    (10, 29): "C H MK M M M LK L L L",
    (30, 49): "C C H M MK M M MK L LK",
    (50, 69): "CK CK C H H H M M M M",
    (70, 89): "CK CK CK CK H H H H M M",
    (90, 94): "CK CK CK CK CK HK H H H H",
    (95, 99): "CK CK CK CK CK CK HK HK H H",
    (100, 900): "CK CK CK CK CK CK CK HK HK H",
}
SCORE_BANDS = [
    (1, 15),
    (16, 30),
    (31, 45),
    (46, 60),
    (61, 75),
    (76, 90),
    (91, 105),
    (106, 120),
    (121, 135),
    (136, 999),
]


@pytest.mark.parametrize("column", range(1, 11))
@pytest.mark.parametrize("margins", PRINTED, ids=str)
def test_every_cell_at_both_edges_of_its_margins_and_scores(margins, column):
    printed = PRINTED[margins].split()[column - 1]
    for score in SCORE_BANDS[column - 1]:
        assert column_for(score) == column
        for margin in margins:
            assert str(read(40 + margin, 40, column_for(score))) == printed


def test_a_roll_over_the_score_has_no_cell():
    assert [read(50, 51, column) for column in range(1, 11)] == [None] * 10


def test_a_score_of_nothing_defends_in_the_first_column():
    assert column_for(0) == 1


@pytest.mark.parametrize(
    ("score", "roll", "column", "cell"),
    [(66, 35, 5, "MK"), (56, 51, 2, "MK"), (128, 74, 4, "H"), (50, 15, 2, "C")],
    ids=["a shot", "a leap", "an animal's reaction", "calming a horse"],
)
def test_the_books_examples(score, roll, column, cell):
    assert str(read(score, roll, column)) == cell


def test_the_panel_shows_the_printed_table():
    panel = reference(None)
    assert [" ".join(row) for row in panel.cells] == list(PRINTED.values())
    assert " ".join(panel.rows) == "0 1-4 5-9 10-29 30-49 50-69 70-89 90-94 95-99 100+"
    assert [number for _, number in panel.columns] == [str(n) for n in range(1, 11)]
    tops = [f"≤{top}" for _, top in SCORE_BANDS[:-1]]
    assert [scores for scores, _ in panel.columns] == [*tops, "136+"]
    assert (panel.lit_cell, panel.lit_codes) == (None, ())


def test_the_panel_lights_the_last_roll_and_gives_its_key(scene):
    (check,) = scene("{ fear = 3 }", dice=[52, 7]).checks  # Willpower 70: margin 18
    panel = reference(check)
    assert (panel.lit_cell, panel.lit_codes) == ((3, 2), ("M", "K"))
    assert panel.key.title == "Fear"
    assert dict(panel.key.rows)["M"].startswith("mildly frightened")


@pytest.mark.parametrize(("roll", "codes"), [(68, ()), (69, ("failure",))])
def test_a_general_check_lights_no_cell(scene, roll, codes):
    panel = reference(*scene('{ check = "STR" }', dice=[roll]).checks)
    assert (panel.lit_cell, panel.lit_codes) == (None, codes)


@pytest.mark.parametrize("roll", [10, 90])
def test_the_panel_gives_away_no_secret_roll(scene, roll):
    (check,) = scene('{ check = "STR", column = 2, secret = true }', dice=[roll]).checks
    assert reference(check) == reference(None) != reference(replace(check, secret=False))
