"""Choosing who goes."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Footer, OptionList, Static

from gravelight.core.errors import GravelightError
from gravelight.engine.game import Game
from gravelight.engine.party import suggested_party
from gravelight.engine.registry import find_system
from gravelight.storage.playthrough import Playthrough
from gravelight.story.adventure import Adventure
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.screens.panels import ErrorPanel
from gravelight.tui.widgets.menu import Menu, entry
from gravelight.tui.widgets.tables import character_sheet


class PartyScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "begin", "Begin", priority=True),
        Binding("space", "toggle_member", "Take or leave"),
        Binding("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, adventure: Adventure) -> None:
        super().__init__()
        self.adventure = adventure
        system = find_system(adventure.header.system)
        self.sheets = [system.sheet(each) for each in system.ready_made(adventure).values()]
        self.party = list(suggested_party(adventure))

    def compose(self) -> ComposeResult:
        yield Static(Content(f"{self.adventure.header.title} · Who goes?"), classes="bar")
        with Horizontal(classes="column"):
            with Vertical(id="roster"):
                yield Menu()
                yield Static(id="count")
                yield Button("Begin", compact=True, variant="primary", action="screen.begin")
            yield VerticalScroll(Static(id="sheet"), id="card", can_focus=False)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._draw()

    def _draw(self) -> None:
        def mark(id: str) -> str:
            return f"[{self.party.index(id) + 1}]" if id in self.party else "[ ]"

        menu, (fewest, most) = self.query_one(Menu), self.adventure.party_size
        menu.fill([entry(mark(sheet.id), sheet.name) for sheet in self.sheets], menu.highlighted)
        wanted = f"Take {fewest}" + f" to {most}" * (most > fewest)
        self.query_one("#count", Static).update(f"{wanted}. The first leads.")
        self.query_one(Button).disabled = not fewest <= len(self.party) <= most

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#sheet", Static).update(character_sheet(self.sheets[event.option_index]))

    def on_option_list_option_selected(self) -> None:
        self.action_toggle_member()

    def action_toggle_member(self) -> None:
        id = self.sheets[self.query_one(Menu).highlighted or 0].id
        self.party = (
            [each for each in self.party if each != id] if id in self.party else [*self.party, id]
        )
        self._draw()

    def action_begin(self) -> None:
        try:
            game = Game.start(self.adventure, self.party, seed=self.gravelight.seed)
        except GravelightError as error:
            self.app.push_screen(ErrorPanel("Cannot begin", error))
        else:
            self.gravelight.play(Playthrough.begin(game))
