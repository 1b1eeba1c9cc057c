"""The screen's keys, on its last line. Textual's `Footer` takes a widget for each, and 60 ms."""

from collections.abc import Iterator
from functools import partial

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region

from gravelight.tui import palette, sizes
from gravelight.tui.panes.pieces import Buttons, Pieces
from gravelight.tui.widgets.canvas import BarCanvas, Placing

_KEY = palette.KEY + Style(bold=True)


class KeyBar(BarCanvas):
    def __init__(self) -> None:
        self._keys = Buttons()
        self._shown: list[Binding] = []
        super().__init__(self._keys)

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._follow)
        self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self.redraw())
        self.screen.call_later(self._follow)  # once the screen has its other widgets

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)
        self.screen.screen_layout_refresh_signal.unsubscribe(self)

    def _follow(self, *_: object) -> None:
        if not (self.is_attached and self.screen.is_current):
            return
        by_action: dict[str, Binding] = {}
        for binding in (each.binding for each in self.screen.active_bindings.values()):
            if binding.show:
                by_action.setdefault(binding.action, binding)
        self._shown, app = list(by_action.values()), self.app
        buttons = [
            (
                Text.assemble((app.get_key_display(each), _KEY), f" {each.description}"),
                partial(app.simulate_key, each.key),
            )
            for each in self._shown
        ]
        self._keys.offer(buttons)
        self.redraw()

    def place(self, area: Region) -> Iterator[Placing]:
        """Place the keys, after a notice if the terminal is too small."""
        width, height = self.app.size
        if width < sizes.NARROWEST or height < sizes.SHORTEST:
            words = f"Too small: needs {sizes.NARROWEST}×{sizes.SHORTEST} "
            notice, area = area.split_vertical(len(words))
            yield Pieces([Text.assemble((words, palette.TONES["bad"]))]), notice
        yield self._keys, area

    def on_mouse_move(self, event: events.MouseMove) -> None:
        index = self._keys.index_at(dict(self._under(event)).get(self._keys))
        self.tooltip = None if index is None else self._shown[index].tooltip or None
