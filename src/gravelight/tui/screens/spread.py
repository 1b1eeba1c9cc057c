"""A panel laid out as an open book: a list on the left, and the highlighted entry on the right."""

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.core.events import Event
from gravelight.tui.panes.page import Page
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.canvas import Canvas
from gravelight.tui.widgets.menu import Menu

E = TypeVar("E")
T = TypeVar("T")


class Spread(Panel[T], Generic[E, T]):
    """`E` is what it lists, and `T` what it closes with."""

    DEFAULT_CSS = """
    Spread .panel { link-style: none; }
    Spread Horizontal { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,pagedown", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup", "turn(-1)", "Read back", show=False, priority=True),
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self) -> None:
        super().__init__()
        self.menu, self.page = Menu(), Page(framed=False)
        self._entries: list[E | None] = []
        self._read: Sequence[Event] = ()

    def rows(self) -> Sequence[tuple[E | None, Option]]:
        """Return the list. A heading has no entry."""
        raise NotImplementedError

    def page_for(self, entry: E | None) -> Sequence[Event]:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        with Horizontal():
            yield self.menu
            yield Canvas(self.page)

    @property
    def chosen(self) -> E | None:
        index = self.menu.highlighted
        return self._entries[index] if index is not None and index < len(self._entries) else None

    def fill(self, wanted: E | None = None) -> None:
        """Draw the list, with that entry highlighted if it is there."""
        rows, top = self.rows(), self.menu.scroll_y
        was, self._entries = self._entries, [entry for entry, _ in rows]
        index = self._entries.index(wanted) if wanted and wanted in self._entries else None
        self.menu.fill([option for _, option in rows], index)
        if self._entries == was:
            self.menu.scroll_to(y=top, animate=False, immediate=True, force=True)
        self._follow_the_list()

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        self._follow_the_list()

    def _follow_the_list(self) -> None:
        if (page := self.page_for(self.chosen)) != self._read:
            self._read = page
            self.page.show(page)
            self.page.canvas.redraw()
        self.refresh_bindings()
        self.call_after_refresh(self._keep_its_heading_in_sight)

    def _keep_its_heading_in_sight(self) -> None:
        if not any(self._entries[: self.menu.highlighted or 0]):
            self.menu.scroll_home(animate=False, immediate=True)
        self.menu.scroll_to_highlight()

    def action_turn(self, pages: int) -> None:
        self.page.turn(pages)
