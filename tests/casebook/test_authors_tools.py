"""A mystery in a flow and in the graph."""

import pytest


@pytest.mark.parametrize(
    ("expected", "fault"),
    [
        ('theories = { who = "verrall", where = "" }', ""),
        ('theories.who = "lisle"', "expected the theory for who to be"),
        ('theories.whom = "lisle"', "there is no question 'whom'"),
    ],
)
def test_a_flow_can_expect_a_theory(gravelight, mystery, tmp_path, expected, fault):
    (tmp_path / "adventure.toml").write_text(mystery.read_text())
    (flow := tmp_path / "a.flow.toml").write_text(
        'format = 1\nadventure = "adventure.toml"\nanswers = ["Accuse", "verrall"]\n'
        f"[expect]\n{expected}"
    )
    result = gravelight("run", flow)
    assert (result.exit_code != 0, fault in result.output) == (bool(fault), True)


def test_the_graph_names_the_question(gravelight, mystery):
    assert "conclude who: wrong → lost" in gravelight("graph", mystery).output
