"""The system's table, kept in sight on a large screen."""

from collections.abc import Sequence
from functools import lru_cache

from gravelight.core.views import Reference, Section
from gravelight.tui.panes.pane import CONSOLE, Line, Pane, rendered
from gravelight.tui.tables import glossary, grid_lines

_NARROWEST_CELL = 5


class ReferenceView(Pane):
    _reference: Reference | None = None
    _width = 0
    _lines: Sequence[Line] = ()

    def show(self, reference: Reference) -> None:
        if reference != self._reference:
            self._reference, self._width = reference, 0

    def height_for(self, width: int) -> int:
        return len(self.lines(width, 0))

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if (table := self._reference) and width != self._width:
            grid = rendered(grid_lines(table, _NARROWEST_CELL))
            self._width, self._lines = width, [*grid, [], *_key(table.key, table.lit_codes, width)]
        return self._lines


@lru_cache(maxsize=64)
def _key(key: Section, lit: tuple[str, ...], width: int) -> list[Line]:
    return CONSOLE.render_lines(glossary(key, lit), CONSOLE.options.update_width(width))
