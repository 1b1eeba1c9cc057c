"""The lines of the library's menu."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from rich.text import Text

from gravelight.core.errors import GravelightError
from gravelight.play.drafts import drafts_in
from gravelight.storage import library
from gravelight.storage.endings import Endings, Found
from gravelight.storage.library import FREE_PLAY, NEW_CASE
from gravelight.storage.library_entries import LibraryEntry, quick_entries
from gravelight.storage.save_file import SUFFIX
from gravelight.tui import palette
from gravelight.tui.app_base import BaseApp
from gravelight.tui.commands import Command

_SEALED = "a sealed case"  # no rule system has such a name
_UNDER_WAY = ("Continue", "Unfinished")


@dataclass(frozen=True)
class Line:
    label: str
    detail: str
    about: Text
    choose: Callable[[], object]
    entry: LibraryEntry | None = None
    key: str = ""  # a letter, or else its number


class LibraryMenu:
    def __init__(self, app: BaseApp, ask_which_rules: Callable[..., None]) -> None:
        self.app, self._ask_which_rules = app, ask_which_rules
        self.lines: list[Line] = []
        self._found: Found = {}
        self._folders: tuple[str, ...] | None = None

    def renew(self) -> None:
        """Make the lines again. The adventures are looked for only if the folders have changed."""
        app = self.app
        try:
            self._found = Endings(app.saves.folder).read()
        except GravelightError as error:
            if not self.lines:
                app.notify(str(error), title="Endings not shown", severity="error", markup=False)
        entries = [line.entry for line in self.lines if line.entry]
        if self._folders != app.settings.folders:
            self._folders, entries = app.settings.folders, quick_entries(app.settings.folders)
        numbers = (str(each) if each <= 9 else "" for each in count(1))
        self.lines = [replace(e, key=e.key or next(numbers)) for e in self._lines(entries)]

    @property
    def likeliest(self) -> int:
        """The line to begin on: whatever is under way, or else the first."""
        return next(
            (n for n, e in enumerate(self.lines) if e.label in _UNDER_WAY and not e.entry), 0
        )

    @property
    def unexamined(self) -> list[int]:
        entries = enumerate(line.entry for line in self.lines)
        return [index for index, each in entries if each and not each.is_examined]

    def examine(self, index: int) -> None:
        if entry := self.lines[index].entry:
            self.lines[index] = replace(self._line_for(entry.examined()), key=self.lines[index].key)

    def commands(self) -> Iterator[Command]:
        for line in self.lines:
            if line.entry or line.detail:
                yield Command(f"Play: {line.label}" if line.entry else line.label, line.choose)

    def _lines(self, entries: list[LibraryEntry]) -> Iterator[Line]:
        app = self.app
        if app.is_whole_game:
            yield Line("A new case", "written for you", Text(NEW_CASE), app.new_case, key="n")
        if latest := app.saves.to_continue():
            go_on = partial(app.resume, latest)
            yield Line("Continue", latest.title, Text(latest.summary), go_on)
        for path, title in drafts_in(app.saves.folder).items():
            about = Text("This was left unfinished. Go on from where it stopped.")
            yield Line("Unfinished", title, about, partial(app.resume_draft, path))
        yield from map(self._line_for, entries)
        sealed = {_SEALED: library.SEALED_CASE} if app.is_whole_game else {}
        ask = partial(self._ask_which_rules, self._free, sealed)
        yield Line("Free play…", "no script", Text(FREE_PLAY), ask)
        about = Text("Make characters of your own, train them between cases, and mourn them.")
        yield Line("Roster…", "", about, app.action_roster)
        if latest or any(app.saves.folder.glob(f"[!.]*{SUFFIX}")):
            yield Line("Load…", "", Text("Named saves, and each game's autosave."), app.action_load)
        about = Text("Themes, ASCII, motion, real dice, and folders of your own adventures.")
        yield Line("Settings…", "", about, app.action_settings)

    def _line_for(self, entry: LibraryEntry) -> Line:
        first, *rest = entry.about(self._found)
        about = Text.assemble(f"{first}\n\n" if first else "", ("\n".join(rest), palette.QUIET))
        detail = "cannot be opened" if entry.fault else entry.system
        return Line(entry.title, detail, about, partial(self._open, entry), entry)

    def _free(self, system: str) -> None:
        if system == _SEALED:
            self.app.new_case(sealed=True)
            return
        try:
            self.app.choose_party(library.free_adventure(system))
        except GravelightError as error:
            self.app.report("This cannot be opened", error)

    def _open(self, entry: LibraryEntry) -> None:
        """Open an adventure from its files as they are now, which may have been mended."""
        if entry.fault:
            self._folders = None
        try:
            self.app.choose_party(library.load_again(entry.path))
        except GravelightError as error:
            self.app.report("This cannot be opened", error)
