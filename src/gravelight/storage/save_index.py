"""What each save in a folder is, remembered so that a file is read again only when it changes."""

import json
import os
from bisect import bisect
from contextlib import suppress
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from gravelight.core.errors import FileRefused
from gravelight.core.grammar import counted
from gravelight.core.safe_text import printable
from gravelight.storage.disk import WriteError, write_atomically
from gravelight.storage.save_file import SUFFIX, SaveFile

Stamp = tuple[int, int]  # a file's time of change, and its size
_NO_STAMP = 0, 0
_DATE = attrgetter("saved_at")


class SaveEntry(NamedTuple):
    """A save, as a list shows it."""

    file: str
    fault: str = ""  # why it cannot be read; then nothing else is known
    name: str = ""  # empty for an autosave
    kept_by: str = ""
    saved_at: str = ""
    title: str = ""
    scene: str = ""
    party: str = ""
    turn: int = 0
    over: bool = False
    ironman: bool = False
    case: str = ""
    game: str = ""
    log: str = ""
    log_size: int = 0

    @classmethod
    def read(cls, path: Path) -> "SaveEntry":
        try:
            save = SaveFile.read(path)
        except FileRefused as error:
            return cls(path.name, error.faults[0].message)
        label, progress = save.label, save.progress
        return cls(
            path.name,
            name=label.name,
            kept_by=label.kept_by,
            saved_at=label.saved_at,
            title=label.title,
            scene=label.scene,
            party=", ".join(label.party),
            turn=progress.turn,
            over=label.over,
            ironman=save.case.ironman,
            case=save.case.id,
            game=progress.id,
            log=Path(progress.log).name,
            log_size=progress.log_size,
        )

    @property
    def heading(self) -> str:
        return "Unreadable" if self.fault else printable(self.name or "Autosave")

    @property
    def when(self) -> str:
        try:
            return datetime.fromisoformat(self.saved_at).astimezone().strftime("%d %b %H:%M")
        except (ValueError, OverflowError, OSError):
            return "its label's date cannot be right"

    @property
    def game_title(self) -> str:
        return _joined(self.title, self.party, "ironman" if self.ironman else "")

    @property
    def details(self) -> str:
        where = "ended" if self.over else self.scene
        return _joined(where, counted(self.turn, "answer"), self.when)

    @property
    def summary(self) -> str:
        """Empty if it cannot be read."""
        where, terms = "ended" if self.over else self.scene, "ironman" if self.ironman else ""
        return "" if self.fault else _joined(self.title, where, self.party, terms, self.when)


def _joined(*parts: str) -> str:
    return printable(" · ".join(filter(None, parts)))


class SaveIndex:
    """Its file is only a cache: if that is lost or damaged, the saves are read again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.unread = 0  # saves that the last call of `entries` left for later
        self._path = folder / ".index.json"
        self._known: dict[str, tuple[Stamp, SaveEntry]] = self._read()
        self._unwritten = 0

    def entries(self, recent: list[str], most_read: int | None = None) -> list[SaveEntry]:
        """Return the saves: those in `recent` in its order, and then the rest by their dates.

        With `most_read`, only that many of the new or changed files are read, the latest first.
        """
        stamps = stamps_in(self.folder)
        known = {file: each for file, each in self._known.items() if stamps.get(file) == each[0]}
        changed = sorted(stamps.keys() - known.keys(), key=stamps.__getitem__, reverse=True)
        for file in changed[:most_read]:
            known[file] = stamps[file], SaveEntry.read(self.folder / file)
        self._known, self.unread = known, len(stamps) - len(known)
        self._unwritten += len(changed) - self.unread
        # Writing it all out costs about as much as reading one save in a hundred again.
        if self._unwritten > len(known) / 100 and not self.unread:
            self._write()
        return self._in_order(recent)

    def last_known(self, recent: list[str]) -> list[SaveEntry]:
        """Return them as they last were. Only the latest is looked at, so this is quick."""
        for path in (self.folder / Path(file).name for file in recent[:1]):
            if (stamp := _stamp(path)) != self._known.get(path.name, (_NO_STAMP,))[0]:
                self._known[path.name] = stamp, SaveEntry.read(path)
                self._unwritten += 1
        return self._in_order(recent)

    def _in_order(self, recent: list[str]) -> list[SaveEntry]:
        rest = {file: entry for file, (_, entry) in self._known.items()}
        first = [rest.pop(file) for file in recent if file in rest]
        by_date = sorted(rest.values(), key=_DATE)
        # A date that is yet to come says nothing of when the game was played.
        now = bisect(by_date, datetime.now(UTC).isoformat(), key=_DATE)
        return [*first, *reversed(by_date[:now]), *reversed(by_date[now:])]

    def _read(self) -> dict[str, tuple[Stamp, SaveEntry]]:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            checksum, _, text = self._path.read_bytes().partition(b"\n")
            if checksum == _checksum(text):
                rows = json.loads(text)
                return {row[0]: ((time, size), SaveEntry._make(row)) for time, size, row in rows}
        return {}

    def _write(self) -> None:
        """Write the cache, without faults, since one may be the disk's and not the file's."""
        rows = [(*stamp, entry) for stamp, entry in self._known.values() if not entry.fault]
        text, self._unwritten = json.dumps(rows).encode(), 0
        with suppress(WriteError):
            write_atomically(self._path, _checksum(text) + b"\n" + text)


def _checksum(text: bytes) -> bytes:
    """Return a checksum that covers the fields' names too, so that no old index is misread."""
    return b"%d" % crc32(text, crc32(" ".join(SaveEntry._fields).encode()))


def stamps_in(folder: Path) -> dict[str, Stamp]:
    """Return the saves' files. macOS leaves a "._" file beside each that it copies: no save."""
    with suppress(OSError), os.scandir(folder) as files:
        saves = (each for each in files if each.name.endswith(SUFFIX))
        return {each.name: _stamp(each) for each in saves if not each.name.startswith("._")}
    return {}


def _stamp(file: Path | os.DirEntry[str]) -> Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):  # reading it will say why
        return _NO_STAMP
    return status.st_mtime_ns, status.st_size
