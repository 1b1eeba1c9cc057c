"""Choosing who goes."""

from collections.abc import Mapping
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from gravelight.engine.game import Game
from gravelight.engine.party import suggested_party
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.play.playthrough import Playthrough
from gravelight.story.adventure import Adventure
from gravelight.tui import palette
from gravelight.tui.screens.character_list import CharacterListScreen
from gravelight.tui.tables import character_sheet
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.menu import Menu, entry


class PartyScreen(CharacterListScreen):
    DEFAULT_CSS = """
    PartyScreen #terms { link-style: none; link-color: $foreground; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "begin", "Begin", priority=True),
        Binding("space", "toggle_member", "Take or leave"),
        Binding("n", "new(False)", "New"),
        Binding("r", "new(True)", "Random"),
        Binding("i", "toggle_ironman", "Ironman: one save, and no undo", show=False),
        Binding("d", "toggle_dice", "Real dice: roll your own", show=False),
        Binding("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, adventure: Adventure) -> None:
        super().__init__()
        self.adventure = adventure
        self.system = find_system(adventure.header.system)
        self.own: Mapping[str, Member] = {}
        self.party = list(suggested_party(adventure))
        self.ironman = False

    @property
    def candidates(self) -> dict[str, Member]:
        """The roster first, whose veterans stand in for the ready-made ones that they once were."""
        return {**self.own, **self.system.ready_made(self.adventure), **self.own}

    def compose(self) -> ComposeResult:
        yield Static(Content(f"{self.adventure.header.title} · Who goes?"), classes="bar")
        with Horizontal(classes="column"):
            with Vertical(id="roster"):
                yield Menu()
                yield Static(id="count")
                yield Static(id="terms")
                yield Button("Begin", compact=True, variant="primary", action="screen.begin")
            yield VerticalScroll(Static(id="sheet"), id="card", can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        with self.reporting("The roster cannot be read"):
            contents = self.gravelight.saves.roster.read()
            self.own = contents.available_for(self.adventure)
            self.party = contents.party_for(self.adventure)
        self._draw()

    def action_new(self, at_random: bool) -> None:
        def join(id: str) -> None:
            self.own = self.gravelight.saves.roster.read().available_for(self.adventure)
            self.party = [id, *self.party][: self.adventure.party_size[1]]
            self._draw(list(self.candidates).index(id))

        self.create(self.adventure.header.system, self.candidates, at_random, join)

    def _draw(self, highlighted: int | None = None) -> None:
        def mark(id: str) -> str:
            place = f"[{self.party.index(id) + 1}]" if id in self.party else "[ ]"
            return place + ("•" if id in self.own else (" " if self.own else ""))

        menu, (fewest, most) = self.query_one(Menu), self.adventure.party_size
        entries = [entry(mark(id), each.name) for id, each in self.candidates.items()]
        menu.fill(entries, menu.highlighted if highlighted is None else highlighted)
        wanted = f"Take {fewest}" + (f" to {most}" if most > fewest else "")
        self.query_one("#count", Static).update(
            f"{wanted}. The first leads." + ("\n• is from your roster." if self.own else "")
        )
        self.query_one(Button).disabled = not fewest <= len(self.party) <= most
        real_dice = self.gravelight.settings.real_dice
        terms = (
            _switch("i", "Ironman (no undo)", self.ironman, "toggle_ironman"),
            _switch("d", "Roll real dice", real_dice, "toggle_dice"),
        )
        self.query_one("#terms", Static).update(Text("\n").join(terms))

    def action_toggle_ironman(self) -> None:
        self.ironman = not self.ironman
        self._draw()

    def action_toggle_dice(self) -> None:
        self.gravelight.remember(real_dice=not self.gravelight.settings.real_dice)
        self._draw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        member = list(self.candidates.values())[event.option_index]
        self.query_one("#sheet", Static).update(character_sheet(self.system.sheet(member)))

    def on_option_list_option_selected(self) -> None:
        self.action_toggle_member()

    def action_toggle_member(self) -> None:
        id = list(self.candidates)[self.query_one(Menu).highlighted or 0]
        self.party = (
            [each for each in self.party if each != id] if id in self.party else [*self.party, id]
        )
        self._draw()

    def action_begin(self) -> None:
        with self.reporting("Cannot begin"):
            party = [self.candidates[id] for id in self.party]
            app = self.gravelight
            game = Game.start(
                self.adventure, party, seed=app.seed, real_dice=app.settings.real_dice
            )
            app.play(Playthrough.begin(game, self.own.values(), ironman=self.ironman))


def _switch(key: str, label: str, on: bool, action: str) -> Text:
    click = Style(meta={"@click": f"screen.{action}"})
    return Text.assemble((f"{key} ", palette.KEY), (f"[{'x' if on else ' '}] {label}", click))
