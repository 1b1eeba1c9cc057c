"""Prompts and panels as lines of text."""

from collections.abc import Iterable, Iterator

from gravelight.core.line_prompt import LinePrompt
from gravelight.core.narration import section_lines, status_line
from gravelight.core.prompts import OptionPrompt, Prompt
from gravelight.core.views import Board, Reference
from gravelight.engine.game import Game


def prompt_lines(prompt: Prompt, *, in_brief: bool = False) -> Iterator[str]:
    """With `in_brief`, each option has only its summary, and the sensible one is marked."""
    if prompt.text:
        yield prompt.text
    if isinstance(prompt, LinePrompt) and prompt.is_urgent:
        yield f"({prompt.hint})"
    if isinstance(prompt, OptionPrompt):
        for option in prompt.all_options:
            beside = option.summary if in_brief else option.detail
            detail = f" [{beside}]" if beside else ""
            mark = " (suggested)" if in_brief and option is prompt.sensible else ""
            yield f"  {prompt.key_for(option) or '-'}. {option.label}{detail}{mark}"


def party_lines(game: Game) -> list[str]:
    return [*map(status_line, game.statuses()), *map(str, game.readouts())]


def board_lines(board: Board) -> Iterator[str]:
    """Describe a fight's figures in words."""
    for figure in board.figures:
        if figure.state:
            yield f"{figure.name}: {figure.state}"


def lettered_lines(board: Board) -> Iterator[str]:
    """Describe a fight's figures for the story view, each with its mark on the map."""
    for figure in board.figures:
        # The party's states are on their own lines.
        if state := figure.plainly or ("" if figure.tile.glyph.isdigit() else figure.state):
            yield f"{figure.name} ({figure.tile.glyph}): {state}"


def map_lines(board: Board) -> Iterator[str]:
    for row in board.tiles:
        yield " ".join(tile.glyph for tile in row).rstrip()
    for marker in (*board.figures, *board.features):
        yield f"{marker.tile.glyph}  {marker.name}" + (f": {marker.state}" if marker.state else "")


def reference_lines(reference: Reference) -> Iterator[str]:
    yield reference.title
    side = max(7, *(len(label) + 1 for label in (*reference.corner, *reference.rows)))
    width = max(6, reference.widest_cell + 2)

    def row(label: str, cells: Iterable[str]) -> str:
        return f"{label:{side}}" + "".join(f"{cell:^{width}}" for cell in cells).rstrip()

    for line, corner in enumerate(reference.corner):
        yield row(corner, (column[line] for column in reference.columns))
    for y, (label, cells) in enumerate(zip(reference.rows, reference.cells, strict=True)):
        marked = (
            f"[{cell}]" if reference.lit_cell == (y, x) else cell for x, cell in enumerate(cells)
        )
        yield row(label, marked)
    yield from section_lines(reference.key)
