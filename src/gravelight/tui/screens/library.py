"""The first screen: go on with a game, or begin an adventure."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.events import Key
from textual.widgets import Footer, OptionList, Static

from gravelight.core.errors import GravelightError
from gravelight.engine.registry import find_system
from gravelight.storage import library
from gravelight.storage.save_file import SaveFile
from gravelight.story.adventure import Adventure
from gravelight.tui import palette
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.screens.saving import summary
from gravelight.tui.widgets.menu import Menu, entry

_TITLE = """\
┏━╸┏━┓┏━┓╻ ╻┏━╸╻  ╻┏━╸╻ ╻╺┳╸
┃╺┓┣┳┛┣━┫┃┏┛┣╸ ┃  ┃┃╺┓┣━┫ ┃
┗━┛╹┗╸╹ ╹┗┛ ┗━╸┗━╸╹┗━┛╹ ╹ ╹"""


@dataclass(frozen=True)
class _Line:
    label: str
    detail: str
    about: Text
    choose: Callable[[], object]


class LibraryScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "app.load", "Load"),
        Binding("question_mark", "app.help", "Help"),
        Binding("q", "app.quit", "Quit"),
    ]
    lines: tuple[_Line, ...] = ()

    def compose(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield Static(Text(_TITLE, palette.KEY), id="logo")
            yield Static("Adventures for one player and a dark room", id="motto")
            yield Menu()
            yield VerticalScroll(Static(id="about"), can_focus=False)
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        saves, unreadable = self.gravelight.saves.listing()
        latest = next((save for save in saves if not save.label.over), None)
        if saves and saves[0].label.over and self._awaits_banking(saves[0]):
            latest = saves[0]
        lines = list(self.adventures)
        if latest:
            go_on = partial(self.gravelight.resume, latest)
            lines.insert(0, _Line("Continue", latest.label.title, Text(summary(latest)), go_on))
        about = Text("Make characters of your own, train them between cases, and mourn them.")
        lines.append(_Line("Roster…", "", about, self.gravelight.action_roster))
        if saves or unreadable:
            about = Text("Named saves, and each game's autosave.")
            lines.append(_Line("Load…", "", about, self.gravelight.action_load))
        self.lines = tuple(lines)
        numbered = enumerate(lines, 1)
        self.query_one(Menu).fill([entry(str(n), each.label, each.detail) for n, each in numbered])

    def _awaits_banking(self, save: SaveFile) -> bool:
        with suppress(GravelightError):
            return save.case.id not in self.gravelight.saves.roster.read().banked
        return False

    @cached_property
    def adventures(self) -> list[_Line]:
        lines = []
        for id, path in library.bundled().items():
            try:
                adventure = library.load_adventure(path)
            except GravelightError as error:
                lines.append(_Line(id, "cannot be opened", Text(str(error)), self.app.bell))
            else:
                system = find_system(adventure.header.system).title
                begin = partial(self.gravelight.choose_party, adventure)
                lines.append(_Line(adventure.header.title, system, _about(adventure), begin))
        return lines

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self.query_one("#about", Static).update(self.lines[event.option_index].about)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.lines[event.option_index].choose()

    def on_key(self, event: Key) -> None:
        if event.key.isdecimal() and 1 <= int(event.key) <= len(self.lines):
            self.lines[int(event.key) - 1].choose()


def _about(adventure: Adventure) -> Text:
    header, (fewest, most) = adventure.header, adventure.party_size
    facts = [
        f"Party of {fewest}" + f" to {most}" * (most > fewest),
        f"Content: {', '.join(header.content_notes)}" * bool(header.content_notes),
        header.author,
        f"Version {header.version}" * bool(header.version),
    ]
    return Text.assemble(header.summary, "\n\n", ("\n".join(filter(None, facts)), palette.QUIET))
