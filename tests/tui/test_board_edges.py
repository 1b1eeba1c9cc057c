"""Foes who are off the part of a fight's map that is shown."""

import pytest

from gravelight.core.maps.bearings import foes_in_words
from gravelight.core.views import Board, Marker, Tile
from gravelight.tui.panes.board import BoardView

ROLES = {".": "floor", "1": "active", "2": "friend", "x": "fallen"}


def board_of(*rows):
    tiles = tuple(tuple(Tile(each, ROLES.get(each, "foe")) for each in row) for row in rows)
    y = next(y for y, row in enumerate(rows) if "1" in row)
    figures = (Marker(Tile("1", "active"), "Paul"), Marker(Tile("a", "foe"), "Ghoul"))
    return Board("Round 1", tiles, (rows[y].index("1"), y), figures, ())


@pytest.mark.parametrize(
    ("rows", "height", "drawn"),
    [
        (["a....1....b"], 1, ["←a. 1◂. b→"]),
        (["x....1.a..."], 1, [". . 1◂. a "]),
        (["1...2...ab"], 1, ["1◂. b→a→2 "]),  # no arrow covers anyone
        (["..a", "...", ".1.", "...", "b.."], 3, [". . ↑a", ". 1◂. ", "↓b. . "]),
    ],
)
def test_each_has_an_arrow_at_the_edge(rows, height, drawn):
    view = BoardView()
    view.show(board_of(*rows))
    assert [each.plain for each in view.texts(10, height)][:height] == drawn


def test_plain_mode_has_them_in_words():
    said = list(foes_in_words(board_of("a...", "...1")))
    assert said == ["Ghoul (a) is 3 columns left and 1 row up from Paul."]
