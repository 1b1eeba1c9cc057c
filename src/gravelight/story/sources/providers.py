"""Where an adventure's files come from: the disk, memory or a zip.

A provider only lists and reads. The limits and the confinement are applied above it, in
`includes` and `paths`, and so are the same for all three.
"""

import os
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from typing import Protocol
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gravelight.story.sources.encodings import NotText
from gravelight.story.sources.limits import LARGEST_FILE, LONGEST_ZIPPED_NAME, MOST_SEARCHED

_ZIP_ENTRY = b"PK\x01\x02"  # begins each line of a zip's table of contents
_ZIP_ERRORS = (BadZipFile, EOFError, RuntimeError, ValueError, OverflowError, zlib.error)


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


class _Listed:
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


class Memory(_Listed):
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


class Zip(_Listed):
    """A zip as a folder at its own path: `story.zip/adventure.toml`. Nothing is unpacked."""

    def __init__(self, path: Path, raw: bytes) -> None:
        too_many = NotText(f"this zip holds over {MOST_SEARCHED:,} names")
        if raw.count(_ZIP_ENTRY) > MOST_SEARCHED:
            raise too_many
        try:
            self._zip = ZipFile(BytesIO(raw))
        except _ZIP_ERRORS:
            raise NotText("this is not a zip, or it is damaged") from None
        entries = {_name_of(each): each for each in self._zip.infolist()}
        if sum(name.count("/") + 1 for name in entries) > MOST_SEARCHED:
            raise too_many
        self._entries = {path / name: entries[name] for name in entries if not name.endswith("/")}
        super().__init__(self._entries)

    def size(self, path: Path) -> int:
        return self._entries[path].file_size

    def read(self, path: Path) -> bytes:
        entry = self._entries[path]
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise NotText("this is a link; zip the file itself")
        # zipfile cannot stop the other methods part of the way through a huge file.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 1:
            raise NotText("this has a password or a rare compression; zip it in the usual way")
        try:
            with self._zip.open(entry) as file:
                return file.read(LARGEST_FILE + 1)
        except _ZIP_ERRORS:
            raise NotText("this file is damaged in the zip") from None


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & 0x800:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    if len(name) > LONGEST_ZIPPED_NAME:
        raise NotText(f"a path in a zip can be at most {LONGEST_ZIPPED_NAME} characters long")
    if PureWindowsPath(name).anchor or ".." in name.split("/"):
        raise NotText(f"'{name}' reaches outside the zip")
    return name
