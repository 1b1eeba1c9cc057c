"""Fits a drawing to a page that is too narrow for it, without wrapping any row."""

CAPTION = "→ to the right of that:"


def strips(drawn: str, width: int) -> list[list[str]]:
    """Cut a drawing into upright strips, to show one below another. One that fits stays whole."""
    from rich.cells import chop_cells  # plain mode starts without Rich

    rows = [chop_cells(row.rstrip(" "), max(2, width)) for row in drawn.split("\n")]
    count = max(map(len, rows))
    return [[row[index] if index < len(row) else "" for row in rows] for index in range(count)]
