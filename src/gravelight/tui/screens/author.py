"""The author's panel: where play stands, the variables, and the means to change both."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from gravelight.core.errors import GravelightError
from gravelight.core.narration import as_written
from gravelight.engine import cheats
from gravelight.play.preview import Move, Preview
from gravelight.tui.screens.base import Panel
from gravelight.tui.widgets.menu import Menu, entry

_MOST_LISTED = 50
_BEGINNING = "(the very beginning, with nothing)"


class _Picker(Panel[str]):
    """A line to type in, over whichever of `names` it is part of."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", "Next", show=False),
        Binding("up", "move(-1)", "Previous", show=False),
    ]

    def __init__(self, heading: str, names: Sequence[str] = (), value: str = "") -> None:
        super().__init__()
        self.heading, self.names, self.value = heading, names, value
        self.listed: list[str] = []

    def contents(self) -> ComposeResult:
        yield Input(self.value, compact=True)
        yield Menu()

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        typed = self.query_one(Input).value.casefold()
        fitting = (name for name in self.names if typed in name.casefold())
        self.listed = sorted(fitting, key=lambda name: name.casefold() != typed)[:_MOST_LISTED]
        self.query_one(Menu).fill([entry("", name) for name in self.listed])

    def action_move(self, step: int) -> None:
        menu = self.query_one(Menu)
        (menu.action_cursor_down if step > 0 else menu.action_cursor_up)()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        index = self.query_one(Menu).highlighted
        self.close(event.value if index is None else self.listed[index])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(self.listed[event.option_index])


class AuthorPanel(Panel[bool]):
    """Closes with True if the game has changed."""

    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "dismiss", "Close", show=False),
        Binding("j", "jump", "Jump", tooltip="Jump to a node"),
        Binding("s", "start", "Start at", tooltip="Start at a node from now on, as things stand"),
        Binding("g", "give", "Give", tooltip="Give an item"),
        Binding("t", "take", "Take", tooltip="Take an item away"),
        Binding("h", "reveal", "Handout", tooltip="Reveal a handout"),
        Binding("o", "force", "Force", tooltip="Force an outcome"),
        Binding("b", "back(1)", "Back", tooltip="Take back the last answer, jump or change"),
        Binding("r", "restart", "Restart"),
    ]
    heading = "Author"

    def __init__(self, preview: Preview) -> None:
        super().__init__()
        self.preview, self.game = preview, preview.game

    def contents(self) -> ComposeResult:
        lines = [self.preview.whereabouts, *self.preview.holdings]
        yield Static(Content("\n".join(lines)), classes="section")
        yield Menu()

    def on_mount(self) -> None:
        entries = [entry("", name, as_written(value)) for name, value in self.game.vars.items()]
        self.query_one(Menu).fill(entries or [entry("", "There are no variables.", disabled=True)])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        name, value = list(self.game.vars.items())[event.option_index]
        if isinstance(value, bool):
            self._make(Move("set", name, as_written(not value)))
        else:
            typed = ", ".join(value) if isinstance(value, tuple) else str(value)
            self._pick(_Picker(f"Set {name}", value=typed), partial(Move, "set", name))

    def _written_nodes(self) -> list[str]:
        """List the nodes, without the copies that are made for parameters."""
        adventure = self.game.adventure
        return [id for id in adventure.nodes if adventure.source_map.original_of("nodes", id) == id]

    def action_jump(self) -> None:
        self._pick(_Picker("Jump to", self._written_nodes()), partial(Move, "jump"))

    def action_start(self) -> None:
        def start_at(node: str | None) -> None:
            if node is not None:
                self._do(partial(self.preview.start_at, "" if node == _BEGINNING else node))

        nodes = dict.fromkeys([self.game.node, _BEGINNING, *self._written_nodes()])
        self.app.push_screen(_Picker("Start at", list(nodes)), start_at)

    def action_give(self) -> None:
        self._pick(_Picker("Give", list(self.game.adventure.items)), partial(Move, "give"))

    def action_take(self) -> None:
        self._pick(_Picker("Take", list(self.game.items)), partial(Move, "take"))

    def action_reveal(self) -> None:
        self._pick(_Picker("Reveal", list(self.game.adventure.handouts)), partial(Move, "reveal"))

    def action_force(self) -> None:
        self._pick(_Picker("Force the next", cheats.outcomes(self.game)), partial(Move, "force"))

    def action_back(self, moves: int) -> None:
        self.preview.go_back(moves)
        self.close(True)

    def action_restart(self) -> None:
        self.action_back(self.preview.made)

    def _pick(self, picker: _Picker, move: Callable[[str], Move]) -> None:
        self.app.push_screen(picker, lambda text: None if text is None else self._make(move(text)))

    def _make(self, move: Move) -> None:
        self._do(partial(self.preview.cheat, move))

    def _do(self, change: Callable[[], object]) -> None:
        try:
            change()
        except GravelightError as error:
            self.notify(str(error), severity="error", markup=False)
        else:
            self.close(True)
