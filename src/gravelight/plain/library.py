"""The library, line by line: go on with a game, or begin an adventure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.engine.registry import find_system, installed_systems, system_named
from gravelight.plain.case_files import PlainCaseFiles
from gravelight.plain.console import folded
from gravelight.plain.dialogue import Command, Dialogue, Quit, numbered
from gravelight.plain.game import PlainGame
from gravelight.plain.loading import choose_a_save
from gravelight.plain.party import PlainParty
from gravelight.plain.roster import PlainRoster
from gravelight.plain.wizard import see_through
from gravelight.play.drafts import Draft, drafts_in
from gravelight.play.playthrough import Playthrough
from gravelight.storage.endings import Endings, Found
from gravelight.storage.library import FREE_PLAY, NEW_CASE, SEALED_CASE, free_adventure, load_again
from gravelight.storage.library_entries import LibraryEntry, examined_entries, own_folder
from gravelight.storage.save_index import SaveEntry
from gravelight.storage.settings import Settings

T = TypeVar("T")


class PlainLibrary(Dialogue):
    how_to_answer = "Type a number."
    _choices: Sequence[Callable[[], None]] = ()

    def run(self) -> None:
        with suppress(Quit):
            self.look()
            self.ask_until_done()

    def look(self) -> None:
        found: Found = self._read_or(Endings(self.saves.folder).read, {})
        entries: list[tuple[str, Sequence[str], Callable[[], None]]] = []
        if save := self.saves.to_continue():
            entries.append(("Continue", [save.summary], partial(self._continue, save)))
        for entry in examined_entries(self._read_or(self.settings.read, Settings()).folders):
            label = entry.title + (f" ({entry.system})" if entry.system else "")
            entries.append((label, entry.about(found), partial(self._begin, entry)))
        entries.append(("Roster", (), partial(self._roster, "")))
        entries.append(("Load a save", (), partial(self._load, "")))
        for path, title in drafts_in(self.saves.folder).items():
            entries.append((f"Unfinished: {title.lower()}", (), partial(self._go_on_with, path)))
        # Last, since scripts know the others by their numbers.
        entries.append(("Free play", [FREE_PLAY], partial(self._free_play, "")))
        self._choices = [choose for *_, choose in entries]
        lines = ["Gravelight: the library", "  n. A new case", f"     {NEW_CASE}"]
        for number, (label, about, _) in enumerate(entries, 1):
            lines += [f"  {number}. {label}", *(f"     {line}" for line in about if line)]
        if self._has_case_files():
            lines.append("  c. Case files")
        self.show([*lines, "Type a number, or /help for the commands."])

    def _has_case_files(self) -> bool:
        with suppress(GravelightError):  # opening the roster will say what is wrong
            contents = self.saves.roster.read()
            return bool(contents.cases or contents.bestiary)
        return False

    def _read_or(self, read: Callable[[], T], otherwise: T) -> T:
        """Read a file, or report its fault and use `otherwise`, so that the library still opens."""
        try:
            return read()
        except GravelightError as error:
            self.report(error)
            return otherwise

    def answer(self, line: str) -> None:
        if folded(line) == "quit":
            raise Quit
        if folded(line) == "n":
            self._new_case("")
        elif folded(line) == "c":
            self._case_files("")
        elif line:
            numbered(self._choices, line, "option")()

    def _continue(self, save: SaveEntry) -> None:
        self._play(self.saves.load(self.saves.read(save)))

    def _go_on_with(self, draft: Path) -> None:
        see_through(self, Draft.read(draft))
        self.look()

    def _begin(self, entry: LibraryEntry) -> None:
        if entry.fault:
            raise BadAnswer(entry.fault)
        self._play(PlainParty(load_again(entry.path), self).choose())

    def _new_case(self, _: str, *, sealed: bool = False) -> None:
        from gravelight.plain.new_case import begin_a_new_case  # with the checker, so it is slow

        self._play(begin_a_new_case(self, sealed=sealed))

    def _case_files(self, _: str) -> None:
        again = PlainCaseFiles(self).choose()
        self._play(PlainParty(again, self).choose() if again else None)

    def _free_play(self, system: str) -> None:
        systems = installed_systems()
        if not system:
            self.show(["Free play: for which rules?"])
            self.list_out([*(find_system(name).title for name in systems), SEALED_CASE])
            if not (system := self.next_line()):
                return self.look()
        if folded(system) in ("sealed", str(len(systems) + 1)):
            return self._new_case("", sealed=True)
        try:
            name = (
                numbered(systems, system, "system") if system.isdecimal() else system_named(system)
            )
        except ValueError as error:
            raise BadAnswer(str(error)) from None
        return self._play(PlainParty(free_adventure(name), self).choose())

    def _load(self, name: str) -> None:
        self._play(choose_a_save(self, name))

    def _play(self, playthrough: Playthrough | None) -> None:
        if playthrough:
            PlainGame(playthrough, self.saves, self.reader, self.out).play()
        self.look()

    def _roster(self, _: str) -> None:
        roster = PlainRoster(self.saves, self.reader, self.out)
        roster.look()
        roster.ask_until_done()
        self.look()

    def _folders(self, path: str) -> None:
        folders = self.settings.read().folders
        if path:
            self.settings.change(folders=tuple(dict.fromkeys((*folders, own_folder(path)))))
            self.look()
        elif folders:
            self.list_out(folders)
        else:
            self.show(["The library has no folder of yours. /folders PATH adds one."])

    def _forget(self, which: str) -> None:
        folders = self.settings.read().folders
        unwanted = numbered(folders, which, "folder")
        self.settings.change(folders=tuple(each for each in folders if each != unwanted))
        self.look()

    commands = (
        Command("/case", "Have a new case written, and play it.", _new_case),
        Command("/files", "Your past cases, and the bestiary.", _case_files),
        Command("/load [NAME]", "Go on from a save.", _load),
        Command("/freeplay [RULES|sealed]", "Play with no script.", _free_play),
        Command("/roster", "Your characters, and the memorial.", _roster),
        Command("/folders [PATH]", "List your folders of adventures, or add one.", _folders),
        Command("/forget N", "Take a folder out of the library.", _forget),
    )
