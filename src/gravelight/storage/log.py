"""A game's log: one JSON object a line, only ever added to. No save needs it in order to load."""

import json
from collections.abc import Sequence
from contextlib import suppress
from operator import call
from pathlib import Path
from stat import S_ISREG
from typing import Any

from gravelight.storage.disk import append, write_atomically
from gravelight.storage.stored_text import from_json

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=call).encode


class Log:
    """Holds its lines until they are written, so that a game which is never saved costs no I/O."""

    def __init__(self, earlier: bytes = b"") -> None:
        self.path: Path | None = None
        self.size = 0  # of what has been written
        self._lines = bytearray(earlier)  # that are waiting to be written
        self._added: list[dict[str, Any]] = []  # and are yet to be made into lines
        self._entries: list[Any] | None = None  # read when first wanted, and then kept up

    @classmethod
    def continuing(cls, path: Path, size: int) -> "Log":
        log = cls()
        log.path, log.size = path, size
        return log

    @classmethod
    def copy_of(cls, path: Path, size: int) -> "Log":
        """Copy the whole lines among a file's first `size` bytes; none if it cannot be read."""
        return cls(_whole_lines(path, size))

    def copy(self) -> "Log":
        """Return a copy that has been written nowhere."""
        return Log(self._everything())

    @property
    def name(self) -> str:
        return self.path.name if self.path else ""

    @property
    def is_overtaken(self) -> bool:
        """Whether something else has added to its file."""
        return self.path is not None and (size_of(self.path) or 0) > self.size

    def add(self, entry: dict[str, Any]) -> None:
        """Add an entry. A costly value may be a function, called only if the line is wanted."""
        self._added.append(entry)

    def entries(self) -> Sequence[Any]:
        """Return every entry, with None for each line that is damaged."""
        self._waiting()
        if self._entries is None:
            self._entries = [from_json(line) for line in self._everything().splitlines()]
        return self._entries

    def _waiting(self) -> bytes:
        lines, self._added = [_encode(entry).encode() for entry in self._added], []
        self._lines += b"".join(line + b"\n" for line in lines)
        if self._entries is not None:
            self._entries += map(from_json, lines)
        return bytes(self._lines)

    def _everything(self) -> bytes:
        return (_whole_lines(self.path, self.size) if self.path else b"") + self._waiting()

    def write(self, path: Path) -> None:
        if self.path == path:
            self.size = append(path, self._waiting())
        else:
            content = self._everything()
            write_atomically(path, content)
            self.path, self.size = path, len(content)
        self._lines.clear()


def size_of(log: Path) -> int | None:
    """Return the file's size; None for a link, a pipe or the like, which might lead anywhere."""
    with suppress(OSError, ValueError):
        status = log.lstat()
        return status.st_size if S_ISREG(status.st_mode) else None
    return None


def _whole_lines(path: Path, size: int) -> bytes:
    if (size := min(size, size_of(path) or 0)) > 0:
        with suppress(OSError), path.open("rb") as file:
            content = file.read(size)
            return content[: content.rfind(b"\n") + 1]
    return b""
