import re
from itertools import combinations

import pytest
from rich.cells import cell_len

from gravelight.core.maps.atlas import Room, Stair, Storey
from gravelight.core.maps.glyphs import ASCII
from gravelight.core.maps.picture import draw, legend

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


@pytest.mark.parametrize("height", [30, 12, 8, 3])
def test_a_line_across_an_empty_cell_is_unbroken_at_any_scale(height):
    west, east, other = Room("West", (0, 0)), Room("East", (2, 0)), Room("Other", (1, 1))
    lines = draw(Storey("", (west, east, other), ((west, east),)), 100, height, ASCII).lines()
    assert any(re.search(r"West[ \]+]+-+[ \[+]+East", line) for line in lines)


@pytest.mark.parametrize("cells", [[(0, n) for n in range(4)], [(n, 0) for n in range(4)]])
def test_lines_go_round_both_sides_of_a_row_of_rooms(cells):
    a, b, c, d = rooms = tuple(Room(f"R{n}", cell) for n, cell in enumerate(cells))
    links = ((a, b), (b, c), (c, d), (a, c), (b, d))
    assert draw(Storey("", rooms, links), 80, 24).footnotes == []


@pytest.mark.parametrize("height", [7, 6], ids=["boxes", "names alone"])
def test_only_the_partys_room_is_lit(height):
    spans = [span for row in draw(HOUSE, 25, height).rows for span in row]
    inks = {text.strip(): ink for text, ink in spans}
    assert [inks[name] for name in ("Hall", "Study", "Yard")] == ["here", "name", "name"]


def test_the_legend_names_a_stairs_floor_if_it_has_a_name():
    stairs = (Stair("up", "The loft", ""), Stair("down", "The vault", "Cellars"))
    assert [words for _, words in legend(Storey("", (Room("Hall", (0, 0), stairs=stairs),)))] == [
        "Hall: up to The loft",
        "Hall: down to The vault (Cellars)",
    ]


def test_lines_from_one_room_run_together_when_it_has_more_than_four():
    hub = Room("Hub", (1, 1))
    around = [Room(f"R{n}", (n % 3, n // 3)) for n in range(9) if n != 4]
    storey = Storey("", (hub, *around), tuple((hub, room) for room in around))
    assert draw(storey, 80, 24).footnotes == []
