"""Naming a choice whose label has a line end within Chinese or Japanese."""

import pytest


@pytest.mark.parametrize("answer", ["扉を開", "扉を 開", "扉を 開ける"])
def test_the_line_end_may_be_typed_as_a_space_or_left_out(start, answer):
    game = start("""
        nodes.start = { text = "x", choices = [{ text = "扉を\\n開ける", goto = "end" }] }
        nodes.end = { text = "x", ending = "other" }
    """)
    game.answer(answer)
    assert game.node == "end"
