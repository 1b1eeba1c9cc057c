"""Choosing who goes."""

from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Button, OptionList, Static

from gravelight.play.party_choice import PartyChoice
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
        Binding("space", "toggle_member", "Take/leave"),
        Binding("l", "move(True)", "Lead", tooltip="Put this character first"),
        Binding("u", "move(False)", "Up", tooltip="Move this character up the party"),
        Binding("n", "new(False)", "New"),
        Binding("r", "new(True)", "Random"),
        Binding("i", "toggle_ironman", "Ironman: one save, and no undo", show=False),
        Binding("d", "toggle_dice", "Real dice: roll your own", show=False),
        Binding("escape", "app.pop_screen", "Back"),
    ]

    def __init__(self, adventure: Adventure) -> None:
        super().__init__()
        self.adventure, self.choice = adventure, PartyChoice(adventure)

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
            self.choice.read(self.gravelight.saves.roster)
            self.choice.bring_own_character()
        self._draw()

    def action_new(self, at_random: bool) -> None:
        def join(id: str) -> None:
            self.choice.read(self.gravelight.saves.roster, id)
            self._draw(list(self.choice.candidates).index(id))

        self.create(self.adventure.header.system, self.choice.candidates, at_random, join)

    def _draw(self, highlighted: int | None = None) -> None:
        def mark(id: str) -> str:
            place = f"[{self.choice.party.index(id) + 1}]" if id in self.choice.party else "[ ]"
            return place + ("•" if id in self.choice.own else (" " if self.choice.own else ""))

        menu, (fewest, most) = self.query_one(Menu), self.adventure.party_size
        entries = [entry(mark(id), each.name) for id, each in self.choice.candidates.items()]
        menu.fill(entries, menu.highlighted if highlighted is None else highlighted)
        self.query_one("#count", Static).update(
            f"{self.choice.how_many}. The first leads."
            + ("\n• is from your roster." if self.choice.own else "")
        )
        self.query_one(Button).disabled = not fewest <= len(self.choice.party) <= most
        real_dice = self.gravelight.settings.real_dice
        terms = (
            _switch("i", "Ironman (no undo)", self.choice.ironman, "toggle_ironman"),
            _switch("d", "Roll real dice", real_dice, "toggle_dice"),
        )
        self.query_one("#terms", Static).update(Text("\n").join(terms))

    def action_toggle_ironman(self) -> None:
        self.choice.ironman = not self.choice.ironman
        self._draw()

    def action_toggle_dice(self) -> None:
        self.gravelight.remember(real_dice=not self.gravelight.settings.real_dice)
        self._draw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        member = list(self.choice.candidates.values())[event.option_index]
        self.query_one("#sheet", Static).update(character_sheet(self.choice.system.sheet(member)))

    def on_option_list_option_selected(self) -> None:
        self.action_toggle_member()

    def action_toggle_member(self) -> None:
        self.choice.take_or_leave(self._highlighted)
        self._draw()

    def action_move(self, to_the_front: bool) -> None:
        """Move a character up the party. One who was not in it comes up from behind."""
        id, party = self._highlighted, self.choice.party
        place = party.index(id) if id in party else len(party)
        self.choice.move(id, 0 if to_the_front else max(0, place - 1))
        self._draw()

    @property
    def _highlighted(self) -> str:
        return list(self.choice.candidates)[self.query_one(Menu).highlighted or 0]

    def action_begin(self) -> None:
        with self.reporting("Cannot begin"):
            app = self.gravelight
            app.play(self.choice.begin(app.seed, app.settings.real_dice))


def _switch(key: str, label: str, on: bool, action: str) -> Text:
    click = Style(meta={"@click": f"screen.{action}"})
    return Text.assemble((f"{key} ", palette.KEY), (f"[{'x' if on else ' '}] {label}", click))
