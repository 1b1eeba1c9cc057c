"""A game's log: one JSON object a line, only ever added to. No save needs it in order to load."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from gravelight.storage.disk import append, write_atomically


class Log:
    """Holds its lines until they are written, so that a game which is never saved costs no I/O."""

    def __init__(self, earlier: bytes = b"") -> None:
        self.path: Path | None = None
        self.size = 0  # of what has been written
        self._waiting = bytearray(earlier)
        self._entries: list[Any] | None = None  # read when first wanted, and then kept up

    @classmethod
    def continuing(cls, path: Path, size: int) -> "Log":
        log = cls()
        log.path, log.size = path, size
        return log

    @classmethod
    def copy_of(cls, path: Path, size: int) -> "Log":
        """The whole lines among its first `size` bytes, or none if it cannot be read."""
        return cls(_whole_lines(path, size))

    def copy(self) -> "Log":
        """One that has been written nowhere."""
        return Log(self._everything())

    @property
    def name(self) -> str:
        return self.path.name if self.path else ""

    def add(self, entry: dict[str, Any]) -> None:
        line = json.dumps(entry, ensure_ascii=False, separators=(",", ":")).encode()
        self._waiting += line + b"\n"
        if self._entries is not None:
            self._entries.append(_entry(line))

    def entries(self) -> Sequence[Any]:
        """With None for each line that is damaged."""
        if self._entries is None:
            self._entries = [_entry(line) for line in self._everything().splitlines()]
        return self._entries

    def _everything(self) -> bytes:
        return (_whole_lines(self.path, self.size) if self.path else b"") + self._waiting

    def write(self, path: Path) -> None:
        if self.path == path:
            self.size = append(path, bytes(self._waiting))
        else:
            content = self._everything()
            write_atomically(path, content)
            self.path, self.size = path, len(content)
        self._waiting.clear()


def _entry(line: bytes) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(line)
    return None


def _whole_lines(path: Path, size: int) -> bytes:
    with suppress(OSError), path.open("rb") as file:
        content = file.read(size)
        return content[: content.rfind(b"\n") + 1]
    return b""
