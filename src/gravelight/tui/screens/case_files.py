"""The roster's case files and its bestiary."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList, Static

from gravelight.core.views import Sheet
from gravelight.storage.case_files import open_case
from gravelight.storage.roster import RosterContents
from gravelight.tui.screens.character_list import CharacterListScreen
from gravelight.tui.tables import bestiary_page
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.menu import Menu, entry, heading


class CaseFilesScreen(CharacterListScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "play", "Play it afresh"),
        Binding("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, contents: RosterContents) -> None:
        super().__init__()
        self.cases = [each.sheet for each in reversed(contents.cases)]
        shelves = {"Cases": self.cases, "Bestiary": [each.sheet for each in contents.bestiary]}
        self.rows: list[Sheet | str] = []
        for title, sheets in shelves.items():
            self.rows += [title, *sheets] if sheets else []

    def compose(self) -> ComposeResult:
        yield Static("Case files", classes="bar")
        with Horizontal(classes="column"):
            yield Vertical(Menu(), id="roster")
            yield VerticalScroll(Static(id="sheet"), id="card", can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        entries = (heading(e) if isinstance(e, str) else entry("", e.name) for e in self.rows)
        self.query_one(Menu).fill(list(entries))

    @property
    def chosen(self) -> Sheet | str:
        return self.rows[self.query_one(Menu).highlighted or 0]

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        if isinstance(sheet := self.chosen, Sheet):
            self.query_one("#sheet", Static).update(bestiary_page(sheet))
            self.query_one("#card").scroll_home(animate=False)
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "play" or self.chosen in self.cases

    def action_play(self) -> None:
        if isinstance(sheet := self.chosen, Sheet):
            with self.reporting("This cannot be opened"):
                app = self.gravelight
                app.choose_party(open_case(app.saves.folder, sheet.id))
