"""The screen's keys, on its last line. Textual's `Footer` takes a widget for each, and 60 ms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.keys import key_to_character
from textual.widgets import Input

from gravelight.tui import palette, sizes
from gravelight.tui.commands import Command, keyed_commands
from gravelight.tui.panes.pieces import Buttons, Pieces, packed_into_lines
from gravelight.tui.widgets.canvas import BarCanvas, Placing

_KEY = palette.KEY + Style(bold=True)
_LAST_TO_GO = ("escape", "q", "question_mark")  # the ways out, and help


class KeyBar(BarCanvas):
    """Each key is a button. What has no room here is in the menu, which then has one."""

    def __init__(self) -> None:
        self._keys = Buttons()
        self._wanted: list[Command] = []
        self.shown: list[Command] = []
        self._fitted_to: Size | None = None
        super().__init__(self._keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())
        self.screen.call_later(self._follow)  # once the screen has its other widgets

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)
        self.screen.screen_layout_refresh_signal.unsubscribe(self)

    def _follow(self, *_: object) -> None:
        if self.is_attached and self.screen.is_current:
            self._wanted, self._fitted_to = list(self._commands()), None
            self.redraw()

    def _commands(self) -> Iterator[Command]:
        """Yield what the bar should offer. A key that would only be typed is not named."""
        line = self.screen.focused
        if isinstance(line, Input):
            yield Command("OK", line.action_submit, "⏎")
        for command in keyed_commands(self.screen):
            if command.binding and command.binding.show:
                key = command.binding.key
                is_typed = line and line.check_consume_key(key, key_to_character(key))
                yield replace(command, key="") if is_typed else command

    def _fit(self, room: Size) -> None:
        menu = Command("Menu", partial(self.app.run_action, "commands"), "^p", "Every command")
        shown = list(self._wanted)
        if not (self.screen.is_modal and _fits(shown, room)):
            spare = sorted(shown, key=_is_spare)
            shown.append(menu)
            while spare and not _fits(shown, room):
                shown.remove(spare.pop())
        self.shown, self._fitted_to = shown, room
        self._keys.offer((_label(each), partial(self.app.call_later, each.run)) for each in shown)

    def place(self, area: Region) -> Iterator[Placing]:
        """Place the keys, after a notice if the terminal is too small."""
        width, height = self.app.size
        if width < sizes.NARROWEST or height < sizes.SHORTEST:
            words = f"Too small: needs {sizes.NARROWEST}×{sizes.SHORTEST} "
            notice, area = area.split_vertical(len(words))
            yield Pieces([Text.assemble((words, palette.TONES["bad"]))]), notice
        if area.size != self._fitted_to:
            self._fit(area.size)
        yield self._keys, area

    def on_click(self, event: events.Click) -> None:
        self.tooltip = None  # or it would show through the panel that the click opens

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = self._keys.index_at(dict(self._under(event)).get(self._keys))
        self.tooltip = None if index is None else self.shown[index].detail or None


def _label(command: Command) -> Text:
    key = Text.assemble((command.key, _KEY), " ") if command.key else Text()
    return key + command.name


def _is_spare(command: Command) -> bool:
    return command.binding is not None and command.binding.key not in _LAST_TO_GO


def _fits(commands: Sequence[Command], room: Size) -> bool:
    return len(packed_into_lines(map(_label, commands), room.width)) <= room.height
