"""The title page and the library: go on with a game, or begin an adventure."""

from functools import cached_property, partial
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.events import Key
from textual.timer import Timer
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from gravelight.play.saves import READ_AT_A_TIME
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.menu import Menu, entry
from gravelight.tui.widgets.title import TitleView

if TYPE_CHECKING:
    from gravelight.tui.library_menu import LibraryMenu

_AFTER_A_KEY, _BETWEEN_ADVENTURES = 0.15, 0.01  # seconds before the next adventure is read


class LibraryScreen(AppScreen):
    """It shows the title, then the adventures' names, and then reads each one between keys."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "app.load", "Load"),
        Binding("r", "app.roster", "Roster"),
        Binding("c", "app.case_files", "Case files"),
        Binding("f", "app.folders", "Folders"),
        Binding("s", "app.settings", "Settings"),
        Binding("space", "read_on", "Read on", show=False),
        Binding("question_mark", "app.help", "Help"),
        Binding("q", "app.quit", "Quit"),
    ]
    _is_filled = _has_indexed = False
    _timer: Timer | None = None

    def compose(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield TitleView()
            yield Menu(id="shelf")
            yield VerticalScroll(Static(id="about"), can_focus=False)
        yield KeyBar()

    @cached_property
    def listing(self) -> "LibraryMenu":
        from gravelight.tui.library_menu import (
            LibraryMenu,  # with the engine: too slow for the first frame
        )
        from gravelight.tui.screens.rules_choice import ask_which_rules

        return LibraryMenu(self.gravelight, partial(ask_which_rules, self.app))

    @property
    def is_ready(self) -> bool:
        """Whether it can take a key."""
        return self._is_filled

    @property
    def is_busy(self) -> bool:
        return not self._is_filled or bool(self.listing.unexamined)

    def on_screen_resume(self) -> None:
        self._is_filled = False
        # By way of the app: while that is starting, "after refresh" comes before the first frame.
        self.app.call_later(self.call_after_refresh, self._fill)

    def _fill(self) -> None:
        if self._is_filled or not self.is_active:
            return
        self._is_filled, menu = True, self.query_one(Menu)
        self.listing.renew()
        entries = [self._entry(index) for index in range(len(self.listing.lines))]
        is_unchanged = menu.option_count == len(entries)
        menu.fill(entries, menu.highlighted if is_unchanged else self.listing.likeliest)
        self.call_after_refresh(self._examine_in, _BETWEEN_ADVENTURES)

    def _entry(self, index: int) -> Option:
        line = self.listing.lines[index]
        return entry(line.key, line.label, line.detail)

    def _examine_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(seconds, self._examine_the_nearest)

    def _examine_the_nearest(self) -> None:
        if self.is_active and (unexamined := self.listing.unexamined):
            menu = self.query_one(Menu)
            index = min(unexamined, key=lambda each: abs(each - (menu.highlighted or 0)))
            self.listing.examine(index)
            menu.replace_option_prompt_at_index(index, self._entry(index).prompt)
            if index == menu.highlighted:
                self.on_option_list_option_highlighted()
            self.call_after_refresh(self._examine_in, _BETWEEN_ADVENTURES)
        elif self.is_active and not self._has_indexed:  # so that Load has its list at once
            self.gravelight.saves.entries(READ_AT_A_TIME)
            self._has_indexed = not self.gravelight.saves.index.unread
            self._examine_in(_BETWEEN_ADVENTURES)

    def action_read_on(self) -> None:
        box = self.query_one(VerticalScroll)
        at_the_end = box.scroll_y >= box.max_scroll_y
        box.scroll_to(y=0 if at_the_end else box.scroll_y + box.size.height, animate=False)

    def on_option_list_option_highlighted(self) -> None:
        line = self.listing.lines[self.query_one(Menu).highlighted or 0]
        self.query_one("#about", Static).update(line.about)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.listing.lines[event.option_index].choose()

    def on_mouse_move(self) -> None:
        self._examine_in(_AFTER_A_KEY)

    def on_key(self, event: Key) -> None:
        self._examine_in(_AFTER_A_KEY)
        if line := next((each for each in self.listing.lines if each.key == event.key), None):
            event.stop()
            line.choose()
