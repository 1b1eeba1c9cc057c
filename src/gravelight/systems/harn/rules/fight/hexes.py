"""The field: five-foot hexes in columns, a hex to every other row."""

from collections.abc import Collection, Iterator

Hex = tuple[int, int]  # its column and its row add up to an even number
FEET = 5
ROWS = 9
# As a d6 reads them: north, north-east, south-east, south, south-west, north-west.
DIRECTIONS: tuple[Hex, ...] = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))


def distance(one: Hex, other: Hex) -> int:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return across + max(0, (down - across) // 2)


def neighbours(at: Hex) -> list[Hex]:
    return [(at[0] + x, at[1] + y) for x, y in DIRECTIONS if 0 <= at[1] + y < ROWS]


def beyond(at: Hex, direction: int, hexes: int) -> Hex:
    """Return the hex so many steps in a direction, stopping at the edge of the field."""
    x, y = DIRECTIONS[direction]
    for _ in range(hexes):
        if 0 <= at[1] + y < ROWS:
            at = at[0] + x, at[1] + y
    return at


def rank(column: int, onward: int) -> Iterator[Hex]:
    """Yield places to stand, from the middle of a column outward, and then in the next."""
    while True:
        rows = range(column % 2, ROWS, 2)
        yield from ((column, y) for y in sorted(rows, key=lambda y: abs(y - ROWS // 2))[:3])
        column += onward


def route(start: Hex, goal: Hex, blocked: Collection[Hex]) -> list[Hex]:
    """Return the shortest way to a hex beside `goal`, or to the nearest that can be reached."""
    ways: dict[Hex, list[Hex]] = {start: []}
    edge, best = [start], start
    detour = distance(start, goal) + 4
    while edge and distance(best, goal) > 1:
        edge.sort(key=lambda at: (-len(ways[at]) - distance(at, goal), len(ways[at])))
        at = edge.pop()
        best = min(best, at, key=lambda each: distance(each, goal))
        for step in neighbours(at):
            if step not in ways and step not in blocked and len(ways[at]) < detour:
                ways[step] = [*ways[at], step]
                edge.append(step)
    return ways[best]
