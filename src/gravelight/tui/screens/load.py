"""The saves, by game: to load, search, rename, delete, and carry elsewhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import counted
from gravelight.play.saves import READ_AT_A_TIME, Saves
from gravelight.storage.save_index import SaveEntry
from gravelight.storage.saved_games import SUPERSEDED, SavedGame, by_game, matching
from gravelight.tui.screens.base import Panel
from gravelight.tui.screens.panels import ChoicePanel, ConfirmPanel, LinePanel
from gravelight.tui.widgets.menu import Menu, entry, heading

_ROWS_AT_A_TIME = 60  # a longer list is slow to lay out
_CARRYING = "[@click=screen.export]e Export[/] · [@click=screen.import]i Import[/]"


class _Row(NamedTuple):
    option: Option
    choose: Callable[[], object] | None = None
    save: SaveEntry | None = None


class LoadPanel(Panel[SaveEntry]):
    DEFAULT_CSS = """
    LoadPanel #search { display: none; }
    LoadPanel #news { color: $secondary; }
    LoadPanel .panel Menu { max-height: 70vh; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search"),
        Binding("down", "to_the_list", "From the search to the list", show=False),
        Binding("r", "rename", "Rename"),
        Binding("d,delete", "delete", "Delete"),
        Binding("b", "bring_back", "Bring back", tooltip="Bring back a deleted save"),
        Binding("c", "clear", "Clear", tooltip="Delete the superseded autosaves"),
        Binding("e", "export", "Export", show=False, tooltip="Give the save as one file"),
        Binding("i", "import", "Import", show=False, tooltip="Bring in a save from elsewhere"),
    ]
    heading = "Load"
    AUTO_FOCUS = "Menu"

    def __init__(self, saves: Saves) -> None:
        super().__init__()
        self.saves = saves
        self.entries = saves.index.last_known(saves.recent.files())
        self.is_ready = False  # keys wait until the list has been checked against the folder
        self.unfolded: set[str] = set()  # the cases whose superseded saves are listed
        self.rows: list[_Row] = []
        self._to_come: Iterator[_Row] = iter(())

    def contents(self) -> ComposeResult:
        yield Input(placeholder="A name, adventure, scene or character", id="search")
        yield Menu()
        yield Static(id="news")

    def on_mount(self) -> None:
        self.query_one(".panel").border_subtitle = _CARRYING
        if self.entries:
            self._draw()
        self.call_after_refresh(self._catch_up)

    def _catch_up(self) -> None:
        """Check the list against the folder. New saves are read a few at a time, between keys."""
        entries = self.saves.entries(READ_AT_A_TIME)
        is_changed = entries != self.entries or not self.rows
        self.entries, unread = entries, self.saves.index.unread
        if is_changed and not (unread and self.is_ready):
            self._draw(from_the_top=not self.is_ready)
        self.is_ready = True
        if unread:
            self._say(f"Reading {counted(unread, 'more save')}…")
            self.set_timer(0.02, self._catch_up)

    def _say(self, news: str) -> None:
        line = self.query_one("#news", Static)
        line.update(Content(news))
        line.display = bool(news)

    def _draw(self, news: str = "", *, from_the_top: bool = False) -> None:
        menu = self.query_one(Menu)
        at = 0 if from_the_top else menu.highlighted or 0
        self._to_come = self._all_rows(self.query_one(Input).value)
        self.rows = list(islice(self._to_come, at + _ROWS_AT_A_TIME))
        open_rows = (index for index, row in enumerate(self.rows) if row.choose)
        nearest = min(open_rows, key=lambda index: abs(index - at), default=None)
        menu.fill([row.option for row in self.rows], nearest)
        self._say(news)
        self.refresh_bindings()

    def _all_rows(self, words: str) -> Iterator[_Row]:
        found = matching(self.entries, words)
        for game in by_game(found):
            yield from self._rows_of(game)
        for each in (each for each in found if each.fault):
            choose = partial(self.close, each)  # to be told all that is wrong with it
            yield _Row(entry("!", each.file, each.fault), choose, each)
        if not found:
            nothing = "No save has those words." if self.entries else "There are no saves yet."
            yield _Row(entry("", nothing, disabled=True))

    def _rows_of(self, game: SavedGame) -> Iterator[_Row]:
        latest = game.latest
        yield _Row(heading(latest.game_title))
        is_unfolded = latest.case in self.unfolded
        for each in game.saves if is_unfolded else game.current:
            yield _Row(entry("", each.heading, each.details), partial(self.close, each), each)
        if not is_unfolded and (folded := len(game.superseded)):
            label = counted(folded, "superseded autosave")
            option = entry("", f"{label}…", "Enter shows, c clears")
            yield _Row(option, partial(self._unfold, latest.case))

    def _unfold(self, case: str) -> None:
        self.unfolded.add(case)
        self._draw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        """Add more rows as the end of the list comes near."""
        menu = self.query_one(Menu)
        if event.option_index > len(self.rows) - _ROWS_AT_A_TIME // 2:
            self._grow()
        if menu.highlighted == 1:
            menu.scroll_home(animate=False)  # to the first game's heading
        self.refresh_bindings()

    def on_mouse_scroll_down(self) -> None:
        """Add more rows. The wheel comes this far only when the list is at its end."""
        self._grow()

    def _grow(self) -> None:
        more = list(islice(self._to_come, _ROWS_AT_A_TIME))
        self.rows += more
        self.query_one(Menu).add_options(row.option for row in more)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if choose := self.rows[event.option_index].choose:
            choose()

    @property
    def chosen(self) -> SaveEntry | None:
        index = next((menu.highlighted for menu in self.query(Menu)), None)
        return None if index is None else self.rows[index].save

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("rename", "delete", "export") or self.chosen is not None

    def action_search(self) -> None:
        line = self.query_one(Input)
        line.display = True
        line.focus()

    def on_input_changed(self) -> None:
        self._draw(from_the_top=True)

    def on_input_submitted(self) -> None:
        self.action_to_the_list()

    def action_to_the_list(self) -> None:
        self.query_one(Menu).focus()

    @contextmanager
    def _changing(self, done: str) -> Iterator[None]:
        try:
            yield
        except GravelightError as error:
            done = str(error)
        self.entries = self.saves.entries()
        self._draw(done)

    def action_rename(self) -> None:
        def rename(name: str | None) -> None:
            if name:
                with self._changing(f"It is now called “{name}”."):
                    self.saves.named.rename(self.saves.folder / save.file, name)

        assert self.chosen
        save = self.chosen
        question = "Its new name:" if save.name else "A copy of this autosave will be called:"
        self.app.push_screen(LinePanel("Rename", question, save.name), rename)

    def action_export(self) -> None:
        assert self.chosen
        try:
            self._say(self.gravelight.hand_over_save(self.chosen))
        except GravelightError as error:
            self._say(str(error))

    def action_import(self) -> None:
        self.gravelight.ask_for_a_save()

    def action_delete(self) -> None:
        assert self.chosen
        save = self.chosen
        self._ask_to_delete([save], f"{save.heading}: {save.summary or save.file}")

    def action_clear(self) -> None:
        old = [each for game in by_game(self.saves.entries()) for each in game.superseded]
        if old:
            self._ask_to_delete(old, f"{counted(len(old), 'superseded autosave')}. {SUPERSEDED}")
        else:
            self._say("No autosave is superseded.")

    def _ask_to_delete(self, unwanted: list[SaveEntry], what: str) -> None:
        def delete(sure: bool | None) -> None:
            if sure:
                with self._changing("Deleted. Press b to bring a save back."):
                    self.saves.deleted.delete(unwanted)

        message = f"{what}\n\nA deleted save can be brought back."
        self.app.push_screen(ConfirmPanel("Delete?", message), delete)

    def action_bring_back(self) -> None:
        def restore(index: int | None) -> None:
            if index is not None:
                with self._changing("Brought back."):
                    self.saves.deleted.restore(deleted[index])

        if deleted := self.saves.deleted.entries():
            labels = [f"{each.heading}: {each.summary or each.file}" for each in deleted]
            self.app.push_screen(ChoicePanel("Bring back which?", labels), restore)
        else:
            self._say("No save has been deleted.")
