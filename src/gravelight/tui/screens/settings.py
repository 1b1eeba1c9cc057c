"""The settings, and the player's own folders of adventures."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.events import Key
from textual.widgets import Input, OptionList, Static

from gravelight.core.errors import GravelightError
from gravelight.core.safe_text import printable
from gravelight.storage.library_entries import own_folder
from gravelight.storage.settings import THEMES
from gravelight.tui import palette
from gravelight.tui.app_base import BaseApp
from gravelight.tui.commands import Command
from gravelight.tui.screens.base import Panel
from gravelight.tui.screens.panels import ConfirmPanel
from gravelight.tui.widgets.menu import Menu, entry

Switch = tuple[str, bool, partial[None]]  # its name, whether it is on, and what turns it over


def _switches(app: BaseApp) -> Iterator[Switch]:
    yield from _plain(
        app, ascii="ASCII only", motion="Dice in motion", real_dice="Real dice in new games"
    )
    is_on = not app.settings.guide_seen
    yield "Guide for newcomers", is_on, partial(app.remember, guide_seen=is_on, taught=())


def _ways_of_telling(app: BaseApp) -> Iterator[Switch]:
    return _plain(app, full_view="Full view: every roll", choose_who="Ask who speaks or tries")


def _plain(app: BaseApp, **names: str) -> Iterator[Switch]:
    for field, name in names.items():
        value = getattr(app.settings, field)
        yield name, value, partial(app.remember, **{field: not value})


def _row(switch: Switch) -> Command:
    name, is_on, turn = switch
    return Command(name, turn, "on" if is_on else "off")


def setting_commands(app: BaseApp) -> Iterator[Command]:
    for name in THEMES:
        yield Command(f"Theme: {name}", partial(app.remember, theme=name))
    for name, is_on, turn in (*_switches(app), *_ways_of_telling(app)):
        yield Command(f"{name}: turn {'off' if is_on else 'on'}", turn)
    yield Command("Folders of your own adventures", app.action_folders)


class SettingsPanel(Panel[None]):
    DEFAULT_CSS = "SettingsPanel #note { margin-top: 1; }"
    AUTO_FOCUS = "Menu"
    heading = "Settings"
    rows: tuple[Command, ...] = ()  # with the setting's value in place of a key

    def contents(self) -> ComposeResult:
        yield Menu()
        yield Static(id="note")

    def on_mount(self) -> None:
        self.gravelight.settings_changed.subscribe(self, lambda _: self._draw())
        self._draw()

    def _draw(self) -> None:
        app, menu = self.gravelight, self.query_one(Menu)
        theme, folders = app.settings.theme, app.settings.folders
        following = THEMES[(THEMES.index(theme) + 1) % len(THEMES)]
        self.rows = (
            Command("Theme", partial(app.remember, theme=following), theme),
            *map(_row, _switches(app)),
            Command("Your folders…", app.action_folders, str(len(folders))),
            *(
                [Command("Replace the damaged file…", self._ask_to_replace)]
                if app.settings_fault
                else []
            ),
            *map(_row, _ways_of_telling(app)),
        )
        entries = [entry(str(n), f"{e.name:<25}", e.key) for n, e in enumerate(self.rows, 1)]
        menu.fill(entries, min(menu.highlighted or 0, len(entries) - 1))
        notes = (
            "Enter, or its number, changes a setting.",
            "NO_COLOR is set, so no theme shows." if app.no_color else "",
            f"This terminal ({app.encoding}) gets ASCII in any case." if app.needs_ascii else "",
            str(app.settings_fault or ""),
        )
        self.query_one("#note", Static).update(Text("\n".join(filter(None, notes)), palette.QUIET))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._change(event.option_index)

    def on_key(self, event: Key) -> None:
        if event.key.isdecimal() and int(event.key):
            event.stop()
            self._change(int(event.key) - 1)

    def _change(self, index: int) -> None:
        if self.is_active and index < len(self.rows):
            self.query_one(Menu).highlighted = index
            self.rows[index].run()

    def _ask_to_replace(self) -> None:
        def replace(sure: bool | None) -> None:
            try:
                if sure:
                    app.settings_file.write(app.settings)
                    app.settings_fault = None
                    app.clear_notifications()
                    self._draw()
            except GravelightError as error:
                self.notify(str(error), title="Not replaced", severity="error", markup=False)

        app = self.gravelight
        message = f"{app.settings_file.path} will hold the settings as they are now."
        app.push_screen(ConfirmPanel("Replace it?", message), replace)


class FoldersPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down,up", "cross", "To the list", show=False),
        Binding("delete,d", "forget", "Remove from the library"),
    ]
    AUTO_FOCUS = "Input"
    heading = "Your folders"

    def contents(self) -> ComposeResult:
        yield Static(id="message")
        yield Input(placeholder="The path of a folder, then Enter")
        yield Menu()

    def on_mount(self) -> None:
        self._draw("The library lists their adventures. To remove one: ↓, then d.")

    def _draw(self, message: str) -> None:
        folders, menu = self.gravelight.settings.folders, self.query_one(Menu)
        self.query_one("#message", Static).update(Content(message))
        menu.fill([entry("•", printable(each)) for each in folders])
        menu.display = bool(folders)
        self.query_one(Input).focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("forget", "cross") or bool(self.gravelight.settings.folders)

    def action_cross(self) -> None:
        self.query_one(Menu).focus()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if not event.value.strip():
            return
        try:
            folder = own_folder(event.value)
        except GravelightError as error:
            self._draw(str(error))
            return
        self.gravelight.remember(folders=tuple(dict.fromkeys((*self._folders, folder))))
        event.input.clear()
        self._draw("Added. Escape closes this.")

    def action_forget(self) -> None:
        gone = self._folders[self.query_one(Menu).highlighted or 0]
        self.gravelight.remember(folders=tuple(each for each in self._folders if each != gone))
        self._draw("Removed from the library. Its files are untouched.")

    @property
    def _folders(self) -> tuple[str, ...]:
        return self.gravelight.settings.folders
