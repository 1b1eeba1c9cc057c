from itertools import combinations

import pytest
from rich.cells import cell_len

from gravelight.core.maps.atlas import Room, Stair, Storey
from gravelight.core.maps.glyphs import ASCII
from gravelight.core.maps.picture import draw

HALL = Room("The hall", (0, 0), here=True, stairs=(Stair("up", "The loft", ""),))
STUDY = Room("The study", (7, 0), untaken=("Go on",))
YARD = Room("Yard", (7, 3))
HOUSE = Storey("", (HALL, STUDY, YARD), ((HALL, STUDY), (STUDY, YARD), (HALL, YARD)))


def test_boxes_with_their_marks_and_no_gap_for_what_is_not_found():
    assert draw(HOUSE, 25, 7).lines() == [
        "┌─@───────┐   ┌───────?─┐",
        "│  Hall   ├───┤  Study  │",
        "└────┬──▲─┘   └────┬────┘",
        "     │             │",
        "     │        ┌────┴────┐",
        "     └────────┤  Yard   │",
        "              └─────────┘",
    ]


def test_names_alone_where_boxes_do_not_fit_and_in_ascii():
    assert draw(HOUSE, 25, 6, ASCII).lines() == [
        " [@Hall^]----[Study?]",
        "    |           |",
        "    +---------[Yard]",
    ]


def test_it_is_roomier_when_there_is_room():
    sizes = [(25, 7), (40, 8), (100, 30)]
    pictures = [draw(HOUSE, *size).lines() for size in sizes]
    widths = [max(map(len, lines)) for lines in pictures]
    assert widths[0] < widths[1] < widths[2]
    assert all(len(lines) <= height for lines, (_, height) in zip(pictures, sizes, strict=True))


@pytest.mark.parametrize("size", [(200, 60), (50, 10), (30, 3), (1, 1)])
def test_wide_and_long_names_keep_the_columns_straight(size):
    rooms = (Room("書斎" * 20, (0, 0), here=True), Room("Cafe\u0301 " * 9, (1, 1)))
    rows = draw(Storey("", rooms, (rooms,)), *size).rows
    assert len({cell_len("".join(text for text, _ in row)) for row in rows}) == 1


def test_lines_that_cross_do_not_join():
    north, west, east, south = (Room("A", at) for at in ((1, 0), (0, 1), (2, 1), (1, 2)))
    lines = draw(Storey("", (north, west, east, south), ((north, south), (west, east))), 80, 5)
    assert "─│─" in lines.lines()[2]


def test_a_line_with_no_course_becomes_a_note():
    rooms = tuple(Room(f"R{n}", (n % 3, n // 3)) for n in range(9))
    notes = draw(Storey("", rooms, tuple(combinations(rooms, 2))), 80, 24).footnotes
    assert notes
    assert all(" also joins R" in note for note in notes)
