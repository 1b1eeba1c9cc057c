"""The part of the app that keeps the settings, and looks as they say."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from textual.binding import Binding
from textual.filter import ANSIToTruecolor, LineFilter
from textual.signal import Signal
from textual.widget import Widget

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.storage.settings import THEMES, Settings, SettingsFile
from gravelight.tui.filters import Ascii, Colourless, Recoloured, can_encode
from gravelight.tui.input.ordering import OrderedInputApp
from gravelight.tui.themes import HORROR, INKS, theme


def terminal_encoding() -> str:
    """Return the encoding of standard error, on which Textual draws; UTF-8 for a browser."""
    stream = sys.__stderr__
    return stream.encoding if stream and stream.isatty() else "utf-8"


class SettingsApp(OrderedInputApp):
    def __init__(self, file: SettingsFile, settings: Settings | None) -> None:
        self._line_filters: list[LineFilter] = []
        super().__init__()
        self.no_color = bool(os.environ.get("NO_COLOR"))
        self.encoding = terminal_encoding()
        self.settings_file = file
        self.settings_changed: Signal[Settings] = Signal(self, "settings-changed")
        self.settings_fault: GravelightError | None = None
        try:
            self.settings = settings or file.read()
        except GravelightError as error:
            self.settings, self.settings_fault = Settings(), error
        for name in THEMES:
            self.register_theme(theme(name))
        self._apply_settings()

    def on_mount(self) -> None:
        if self.settings_fault:
            advice = "The file is left as it is. Mend it, or press F9 to replace it."
            message, title = f"{self.settings_fault}\n{advice}", "The settings cannot be read"
            self.notify(message, title=title, severity="error", markup=False, timeout=20)

    @property
    def needs_ascii(self) -> bool:
        return not can_encode("╭━▸…→", self.encoding)

    @property
    def in_ascii(self) -> bool:
        return self.settings.ascii or self.needs_ascii

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_key_display(self, binding: Binding) -> str:
        shown = super().get_key_display(binding)
        return shown.replace("⏎", "enter") if self.in_ascii else shown

    def remember(self, **changes: Any) -> None:
        """Change settings. They hold until the app closes, even if they cannot be written."""
        self.settings = replace(self.settings, **changes)
        if changes.keys() & {"theme", "ascii", "motion"}:
            self._apply_settings()
            for screen in self.screen_stack:
                for widget in screen.walk_children(Widget, with_self=True):
                    widget.refresh()
        try:
            self.settings_file.change(**changes)
        except GravelightError as error:
            self.settings_fault = error if isinstance(error, FileRefused) else None
            self.notify(str(error), title="Not remembered", severity="error", markup=False)
        else:
            self.settings_fault = None
        self.settings_changed.publish(self.settings)

    def _apply_settings(self) -> None:
        """Set the theme, and make new filters, since a line caches what each one made of it."""
        self.theme = THEMES[0] if self.no_color else self.settings.theme
        self.animation_level = "full" if self.settings.motion else "none"
        filters: list[LineFilter] = [ANSIToTruecolor(self.ansi_theme)]
        if self.no_color:
            filters = [Colourless()]
        elif INKS[self.theme] is not HORROR:
            filters.insert(0, Recoloured(INKS[self.theme]))
        self._line_filters = [Ascii(self.encoding), *filters] if self.in_ascii else filters
