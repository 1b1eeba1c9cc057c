"""Where an adventure's files come from: the disk, memory or a zip (in `zips`).

A provider only lists and reads. The limits and the confinement are applied above it, in
`includes` and `paths`, and so are the same for all three.
"""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from gravelight.story.sources.encodings import NotText
from gravelight.story.sources.limits import LARGEST_FILE


class Provider(Protocol):
    def names_in(self, folder: Path) -> list[str]:
        """List a folder in order. Anything else holds nothing."""

    def exists(self, path: Path) -> bool: ...

    def is_file(self, path: Path) -> bool: ...

    def is_folder(self, path: Path, follow_link: bool = True) -> bool: ...

    def real(self, path: Path) -> Path:
        """Follow every link in the path."""

    def size(self, path: Path) -> int: ...

    def read(self, path: Path) -> bytes:
        """Return the file's bytes, stopping soon after LARGEST_FILE. Raises OSError or NotText."""


class Disk:
    """Folders and files. Path's own methods would raise for a long name or a link to itself."""

    def names_in(self, folder: Path) -> list[str]:
        with suppress(OSError, ValueError):
            return sorted(each.name for each in folder.iterdir())
        return []

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path)

    def is_file(self, path: Path) -> bool:
        return os.path.isfile(path)  # noqa: PTH113

    def is_folder(self, path: Path, follow_link: bool = True) -> bool:
        return os.path.isdir(path) and (follow_link or not path.is_symlink())  # noqa: PTH112

    def real(self, path: Path) -> Path:
        return Path(os.path.realpath(path))

    def size(self, path: Path) -> int:
        return path.stat().st_size

    def read(self, path: Path) -> bytes:
        # A pipe is read, for the shell's sake, but not waited for if nothing writes to it.
        at_once = getattr(os, "O_NONBLOCK", 0)
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | at_once)) as file:
            status = os.fstat(file.fileno())
            if stat.S_ISFIFO(status.st_mode):
                if at_once:
                    os.set_blocking(file.fileno(), True)
            elif not stat.S_ISREG(status.st_mode):
                raise NotText("this is a device, not a file")
            raw = file.read(min(status.st_size, LARGEST_FILE) + 1)
            return raw + file.read(LARGEST_FILE) if len(raw) > status.st_size else raw


DISK = Disk()


class Listed:
    """Files whose paths are all known beforehand. There are no links among them."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._files = set(files)
        self._folders: dict[Path, set[str]] = defaultdict(set)
        for file in self._files:
            for path in (file, *file.parents)[:-1]:
                self._folders[path.parent].add(path.name)

    def names_in(self, folder: Path) -> list[str]:
        return sorted(self._folders.get(folder, ()))

    def exists(self, path: Path) -> bool:
        return path in self._files or path in self._folders

    def is_file(self, path: Path) -> bool:
        return path in self._files

    def is_folder(self, path: Path, follow_link: bool = True) -> bool:
        return path in self._folders

    def real(self, path: Path) -> Path:
        return path


class Memory(Listed):
    """Texts by path, such as a generated adventure's."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._contents = {Path(name): text.encode() for name, text in texts.items()}
        super().__init__(self._contents)

    def size(self, path: Path) -> int:
        return len(self.read(path))

    def read(self, path: Path) -> bytes:
        if path not in self._contents:
            raise NotText("there is no such file")
        return self._contents[path]
