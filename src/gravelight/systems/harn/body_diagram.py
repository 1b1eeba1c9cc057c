"""A body drawn in characters, with each wound numbered where it was taken."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from gravelight.systems.harn.rules.anatomy import LOCATIONS, part_name
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Wound
from gravelight.systems.harn.rules.gear import ASPECTS

# It faces the reader, so its right side is on the left.
_OUTLINE = (
    r"    ,-.    ",
    r"    ( )    ",
    r"  .-'|'-.  ",
    r" / |   | \ ",
    r"|  |   |  |",
    r"'  /_,_\  '",
    r"   |   |   ",
    r"   |   |   ",
    r"  _|   |_  ",
)
# Row and column. A limb's are for the right side.
_PLACES = {
    **{"skull": (0, 5), "face": (1, 5), "neck": (2, 5), "thorax": (3, 5), "abdomen": (4, 5)},
    **{"groin": (5, 5), "shoulder": (2, 2), "upper arm": (3, 1), "elbow": (3, 0)},
    **{"forearm": (4, 0), "hand": (5, 0), "hip": (5, 3), "thigh": (6, 3), "knee": (7, 3)},
    **{"calf": (8, 3), "foot": (8, 2)},
}
_MARKS = "123456789"
_LEGEND_WIDTH = 60


def _describe(mark: str, wound: Wound) -> str:
    care = "bleeding" if wound.bleeding else ("tended" if wound.tended else "")
    facts = filter(None, (wound.kind, f"{wound.points} IP" if wound.points else "", care))
    return f"{mark} {part_name(wound.location, wound.side)}: {', '.join(facts)}"


def _armour(being: Being) -> Iterator[str]:
    """Yield the lines that list armour from the head down, grouping places that are alike."""
    places: dict[str, list[str]] = {}
    for location in LOCATIONS:
        stops = "/".join(str(being.protection(location, each)) for each in ASPECTS)
        places.setdefault(stops, []).append(location)
    yield "Armour: blunt/edge/point"
    for stops, names in places.items():
        where = ", ".join(names) if len(places) > 1 else "all over"
        yield from wrap(f"  {stops:8} {where}", _LEGEND_WIDTH, subsequent_indent=" " * 11)


def draw(being: Being) -> list[str]:
    """Draw the body and its legend. A place shows its worst wound; those past nine are all +."""
    grid = [list(row) for row in _OUTLINE]
    worst_first = sorted(being.body.wounds, key=lambda each: -each.points)
    marked = [(_MARKS[n] if n < len(_MARKS) else "+", e) for n, e in enumerate(worst_first)]
    for mark, wound in reversed(marked):
        row, column = _PLACES[wound.location]
        grid[row][-1 - column if wound.side == "left" else column] = mark
    legend = [*([_describe(*each) for each in marked] or ["No wounds."]), "", *_armour(being)]
    lines = zip_longest(map("".join, grid), legend, fillvalue="")
    return [f"{outline:14}{words}".rstrip() for outline, words in lines]
