"""Where a fight's foes are: from whoever is acting, and from the part of the map that is shown."""

from collections.abc import Iterator

from gravelight.core.grammar import counted, listed
from gravelight.core.views import Board, Tile

Square = tuple[int, int]
_SCENERY = ("floor", "wall", "feature")  # which an arrow may cover


def foe_squares(board: Board) -> Iterator[tuple[Square, Tile]]:
    """Yield each foe that is on the map, with its square, the nearest to the focus first."""
    foes = (
        ((x, y), tile)
        for y, row in enumerate(board.tiles)
        for x, tile in enumerate(row)
        if tile.role == "foe"
    )
    yield from sorted(foes, key=lambda each: _apart(each[0], board.focus))


def with_arrows(board: Board, columns: range, rows: range) -> list[list[Tile]]:
    """Cut out part of the map. Each foe outside it gets an arrow and its mark, on that edge."""
    shown = {(x, y): board.tiles[y][x] for y in rows for x in columns}
    for (x, y), foe in foe_squares(board) if shown else ():
        if (x, y) in shown:
            continue
        edges = (
            (columns[0] - x, f"←{foe.glyph}", [(columns[0], each) for each in rows]),
            (x - columns[-1], f"{foe.glyph}→", [(columns[-1], each) for each in rows]),
            (rows[0] - y, f"↑{foe.glyph}", [(each, rows[0]) for each in columns]),
            (y - rows[-1], f"↓{foe.glyph}", [(each, rows[-1]) for each in columns]),
        )
        _, arrow, edge = max(edges, key=lambda each: each[0])
        free = [square for square, tile in shown.items() if tile.role in _SCENERY]
        if free := [each for each in free if each in edge] or free:
            shown[min(free, key=lambda each: _apart(each, (x, y)))] = Tile(arrow, "foe")
    return [[shown[x, y] for x in columns] for y in rows]


def foes_in_words(board: Board) -> Iterator[str]:
    """Say where each foe is on the map, counting from the figure at its focus."""
    x, y = board.focus
    names = {each.tile: each.name for each in board.figures}
    start = names.get(board.tiles[y][x])
    for (to_x, to_y), foe in foe_squares(board) if start else ():
        ways = (
            (to_x - x, "column", "right" if to_x > x else "left"),
            (to_y - y, "row", "down" if to_y > y else "up"),
        )
        if steps := [f"{counted(abs(far), unit)} {way}" for far, unit, way in ways if far]:
            yield f"{names.get(foe, 'A foe')} ({foe.glyph}) is {listed(steps)} from {start}."


def _apart(one: Square, other: Square) -> int:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2
