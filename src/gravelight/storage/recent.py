"""The order in which saves were written, kept apart from their dates since a clock can be wrong."""

from contextlib import suppress
from pathlib import Path

from gravelight.storage.disk import WriteError, write_atomically

_MOST_REMEMBERED = 200


class RecentSaves:
    def __init__(self, folder: Path) -> None:
        self._path = folder / ".recent"

    def files(self) -> list[str]:
        """Return the names of the files, latest first. Some may be gone."""
        with suppress(OSError):
            return self._path.read_text("utf-8", "replace").splitlines()
        return []

    def put_first(self, save: Path) -> None:
        """Call this before the save is written, so that no crash can leave it out."""
        files = self.files()
        if files[:1] != [save.name]:
            self._write([save.name, *files])

    def rename(self, old: Path, new: Path) -> None:
        self._write([new.name if each == old.name else each for each in self.files()])

    def _write(self, files: list[str]) -> None:
        text = "\n".join(list(dict.fromkeys(files))[:_MOST_REMEMBERED])
        with suppress(WriteError):  # writing the save itself will say what is wrong
            write_atomically(self._path, text.encode(errors="replace"))
