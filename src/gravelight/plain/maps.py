"""The map as lines of text: in words, for a screen reader, or as a picture."""

from collections.abc import Iterator

from gravelight.core.grammar import counted
from gravelight.core.maps.atlas import Atlas, Room, Storey
from gravelight.core.maps.glyphs import UNICODE, Glyphs
from gravelight.core.maps.picture import draw, legend

_NOWHERE = "There is nothing on the map yet."


def atlas_in_words(atlas: Atlas) -> Iterator[str]:
    """Describe the map, starting with the party's floor and its place on it."""
    if not atlas.storeys:
        yield _NOWHERE
    for storey in sorted(atlas.storeys, key=lambda storey: not storey.here):
        if storey.here:
            yield f"You are here: {', '.join(filter(None, (storey.here.name, storey.name)))}."
        yield f"{storey.name or 'On the map'}: {counted(len(storey.rooms), 'place')}."
        for room in sorted(storey.rooms, key=lambda room: not room.here):
            yield "  " + " ".join(_sentences(storey, room))


def atlas_drawn(atlas: Atlas, width: int, height: int, glyphs: Glyphs = UNICODE) -> Iterator[str]:
    """Draw each floor, within that size if it can be. The party's is last, to stay in sight."""
    if not atlas.storeys:
        yield _NOWHERE
    for index, storey in enumerate(sorted(atlas.storeys, key=lambda storey: bool(storey.here))):
        notes = [f"{mark} {words}" for (mark, _), words in legend(storey, glyphs)]
        picture = draw(storey, width, max(height // 2, height - len(notes) - 1), glyphs)
        yield from ([""] if index else []) + ([storey.name] if storey.name else [])
        yield from (*picture.lines(), *notes, *picture.footnotes)


def _sentences(storey: Storey, room: Room) -> Iterator[str]:
    yield f"{room.name}."
    for other in storey.neighbours(room):
        yield f"{_bearing(room, other)}: {other.name}."
    for stair in room.stairs:
        yield f"{stair.slope.capitalize()}: {', '.join(filter(None, (stair.place, stair.floor)))}."
    if room.untaken:
        yield f"Not yet taken: {'; '.join(label.rstrip('.') for label in room.untaken)}."


def _bearing(room: Room, other: Room) -> str:
    if not (room.is_oriented and other.is_oriented):
        return "Joins"
    (x, y), (to_x, to_y) = room.cell, other.cell
    words = (
        ("north" if to_y < y else "")
        + ("south" if to_y > y else "")
        + ("west" if to_x < x else "")
        + ("east" if to_x > x else "")
    )
    return words.capitalize()
