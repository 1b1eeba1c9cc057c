"""The saves folder: each game's autosave, named saves, and the roster.

The parts are imported when first used, so that the title page does not wait for the engine.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gravelight.core.errors import FileRefused, GravelightError
from gravelight.core.grammar import counted
from gravelight.core.matching import suggestion
from gravelight.core.safe_text import printable, slug
from gravelight.storage.disk import WriteError
from gravelight.storage.recent import RecentSaves
from gravelight.story.sources.paths import is_file

if TYPE_CHECKING:
    from gravelight.engine.leads import OpenLead
    from gravelight.play.autosaves import Autosaves
    from gravelight.play.named_saves import NamedSaves
    from gravelight.play.playthrough import Playthrough
    from gravelight.storage.deleted_saves import DeletedSaves
    from gravelight.storage.roster import Roster
    from gravelight.storage.save_file import SaveFile
    from gravelight.storage.save_index import SaveEntry, SaveIndex
    from gravelight.story.adventure import Adventure

READ_AT_A_TIME = 50  # saves that are new to the index: about a tenth of a second's work
_BEFORE_GOING_BACK, _BEFORE_AN_UNDO = "Before going back", "Before an undo"


class Unreadable(NamedTuple):
    path: Path
    cause: str


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.recent = RecentSaves(folder)

    @cached_property
    def roster(self) -> Roster:
        from gravelight.storage.roster import Roster

        return Roster(self.folder)

    @cached_property
    def index(self) -> SaveIndex:
        from gravelight.storage.save_index import SaveIndex

        return SaveIndex(self.folder)

    @cached_property
    def autosaves(self) -> Autosaves:
        from gravelight.play.autosaves import Autosaves

        return Autosaves(self.folder)

    @cached_property
    def named(self) -> NamedSaves:
        from gravelight.play.named_saves import NamedSaves

        return NamedSaves(self.autosaves)

    @cached_property
    def deleted(self) -> DeletedSaves:
        from gravelight.storage.deleted_saves import DeletedSaves

        return DeletedSaves(self.index, self.autosaves.claims)

    def entries(self, most_read: int | None = None) -> list[SaveEntry]:
        """Return every save, the last played first. See `SaveIndex.entries`."""
        return self.index.entries(self.recent.files(), most_read)

    def listing(self) -> tuple[list[SaveFile], list[Unreadable]]:
        """Read every save whole, newest first, and write nothing. Also return the unreadable."""
        from gravelight.storage.save_file import SaveFile
        from gravelight.storage.save_index import stamps_in

        saves, unreadable = [], []
        for path in (self.folder / file for file in sorted(stamps_in(self.folder))):
            try:
                saves.append(SaveFile.read(path))
            except FileRefused as error:
                unreadable.append(Unreadable(path, error.faults[0].message))
        return sorted(saves, key=lambda save: save.label.saved_at, reverse=True), unreadable

    def to_continue(self) -> SaveEntry | None:
        from gravelight.storage.save_index import SaveEntry
        from gravelight.storage.saved_games import to_continue

        def latest_first() -> Iterator[SaveEntry]:
            for file in self.recent.files()[:1]:  # as a rule it will do, and no list is needed
                yield SaveEntry.read(self.folder / Path(file).name)
            yield from self.entries(READ_AT_A_TIME)

        banked: list[str] = []
        with suppress(GravelightError):
            banked = self.roster.read().banked
        return to_continue(latest_first(), banked)

    def read(self, entry: SaveEntry) -> SaveFile:
        from gravelight.storage.save_file import SaveFile

        return SaveFile.read(self.folder / entry.file)

    def find(self, wanted: str) -> SaveFile:
        """Find a save by its path, its file's name, or the name that it was saved under."""
        from gravelight.storage.save_file import SUFFIX, SaveFile

        for path in (Path(wanted), self.folder / wanted, self.folder / (wanted + SUFFIX)):
            if is_file(path):
                return SaveFile.read(path)
        entries, ending = self.entries(), f"--{slug(wanted)}{SUFFIX}"
        readable = [each for each in entries if not each.fault]
        for entry in (
            *(each for each in readable if each.name == " ".join(wanted.split())),
            *(each for each in readable if slug(each.heading) == slug(wanted)),
            *(each for each in entries if each.file.endswith(ending)),
        ):
            return self.read(entry)
        names = [each.name for each in entries if each.name]
        raise GravelightError(f"there is no save '{printable(wanted)}'{suggestion(wanted, names)}")

    def load(self, save: SaveFile, adventure: Adventure | None = None) -> Playthrough:
        """Load a save. A game's latest state carries that game on; any other save forks it."""
        return self.autosaves.load(save, adventure)

    def autosave(self, playthrough: Playthrough) -> str:
        """Write the game's autosave. Return any news for the player."""
        return self.autosaves.write(playthrough) if playthrough.autosaves else ""

    def save(self, playthrough: Playthrough, name: str) -> Path:
        """Save the game under a name, in place of any save that has it."""
        return self.named.save(playthrough, name)

    def close(self) -> str:
        """Stop playing: save whatever is unsaved. Return any news for the player."""
        return self.autosaves.close() if "autosaves" in vars(self) else ""

    def hint(self, playthrough: Playthrough, lead: str) -> list[OpenLead]:
        """Give a hint, and save at once. If that fails, the next answer's autosave will say so."""
        leads = playthrough.hint(lead)
        with suppress(WriteError):
            self.autosave(playthrough)
        return leads

    def undo(self, playthrough: Playthrough, turn: int | None = None) -> str:
        """Save the game as it stands, and go back. Return what to tell the player."""
        steps = 1 if turn is None else sum(each >= turn for each in playthrough.turns_asked())
        turn, kept = playthrough.turn_to_undo_to(turn), ""
        # After an undo, the save that it made leads back to here too.
        if playthrough.autosaves and (steps > 1 or not playthrough.was_undone):
            name = _BEFORE_GOING_BACK if steps > 1 else _BEFORE_AN_UNDO
            try:
                self.named.save_unasked(playthrough, name, "going back" if steps > 1 else "undo")
                kept = f" The game as it stood is saved as “{name}”." if steps > 1 else ""
            except WriteError as error:
                kept = f" {self._keep_elsewhere(playthrough, error)}"
        playthrough.undo(turn)
        return f"Took back {counted(steps, 'answer')}.{kept}"

    def _keep_elsewhere(self, playthrough: Playthrough, error: WriteError) -> str:
        try:
            path = self.autosaves.rescue(playthrough)
        except WriteError:
            message = f"Cannot go back, since the game as it stands would be lost: {error}"
            raise GravelightError(message) from None
        return f"The game as it stood is saved among the temporary files, as {path}"

    def free_flow_path(self, playthrough: Playthrough) -> Path:
        return self.free_path(playthrough, ".flow.toml")

    def free_path(self, playthrough: Playthrough, suffix: str) -> Path:
        stem = slug(playthrough.game.adventure.header.id)
        paths = (self.folder / f"{stem}-{number}{suffix}" for number in count(1))
        return next(path for path in paths if not path.exists())
