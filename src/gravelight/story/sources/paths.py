"""Finds the files that a file names.

Windows and macOS overlook case and how an accent is stored, so what was written there must be
found here too.
"""

import re
import unicodedata
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath, PureWindowsPath

from gravelight.story.sources.limits import MOST_SEARCHED
from gravelight.story.sources.providers import DISK, Provider

MAIN_FILE = "adventure.toml"
_WILDCARD = re.compile(r"[*?\[]")
_NO_PART_OF_A_STORY = (".flow.toml", ".save.toml", ".character.toml")

is_file, is_folder, real = DISK.is_file, DISK.is_folder, DISK.real


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def named(folder: Path, written: str, provider: Provider = DISK) -> Path:
    """Return the path as it was written, unless only another spelling of it is there."""
    as_written = folder / written.replace("\\", "/")
    if provider.exists(as_written):
        return as_written
    path = Path()
    for part in as_written.parts:
        if not provider.exists(path / part):
            twins = [name for name in provider.names_in(path) if _folded(name) == _folded(part)]
            if len(twins) != 1:
                return as_written
            part = twins[0]
        path /= part
    return path


def main_file(path: Path, provider: Provider = DISK) -> Path:
    """Return the folder's adventure.toml, or the path itself if it is no folder."""
    return named(path, MAIN_FILE, provider) if provider.is_folder(path) else path


def is_a_main_file(path: Path) -> bool:
    return path.name.lower() == MAIN_FILE


def may_be_of_a_story(path: Path, provider: Provider = DISK) -> bool:
    """Whether it is a file, and not a hidden one, a flow, a save or a character."""
    name = path.name.lower()
    is_other = name.startswith(".") or name.endswith(_NO_PART_OF_A_STORY)
    return not is_other and provider.is_file(path)


def is_inside(path: Path, folder: Path, provider: Provider = DISK) -> bool:
    return provider.real(path).is_relative_to(provider.real(folder))


class IncludeSearch:
    """Finds the files that an adventure includes. Unlike `glob`, it ends however links are laid."""

    def __init__(self, folder: Path, provider: Provider = DISK) -> None:
        self.folder, self.provider = folder, provider
        self.searched = 0

    def files(self, pattern: object) -> list[Path]:
        """Return the files that match. Raises ValueError, in words for the author."""
        if not isinstance(pattern, str) or not pattern.strip("./\\"):
            raise ValueError("'include' lists files in quotes, such as [\"rooms/*.toml\"]")
        parts = PurePosixPath(pattern.replace("\\", "/")).parts
        outside = ValueError(f"'{pattern}' reaches outside the adventure's folder")
        if PureWindowsPath(pattern).anchor or ".." in parts:
            raise outside
        paths = [self.folder]
        for part in parts:
            self._count(len(paths))
            found = self._with_all_below(paths) if part == "**" else self._matching(paths, part)
            paths = list(
                {self.provider.real(path): path for path in reversed(list(found))}.values()
            )
        paths = [path for path in paths if may_be_of_a_story(path, self.provider)]
        if not all(is_inside(path, self.folder, self.provider) for path in paths):
            raise outside
        if not paths:
            raise ValueError(f"no file in the adventure's folder matches '{pattern}'")
        return paths

    def _matching(self, folders: list[Path], pattern: str) -> Iterator[Path]:
        for folder in folders:
            if not _WILDCARD.search(pattern) and self.provider.exists(folder / pattern):
                yield folder / pattern
                continue
            names = self._look_in(folder)
            fitting = [name for name in names if fnmatchcase(_usual(name), _usual(pattern))]
            fitting = fitting or [n for n in names if fnmatchcase(_folded(n), _folded(pattern))]
            yield from (folder / name for name in fitting)

    def _with_all_below(self, folders: list[Path]) -> list[Path]:
        found = list(filter(self.provider.is_folder, folders))
        for folder in found:
            inner = (folder / name for name in self._look_in(folder))
            found += (path for path in inner if self.provider.is_folder(path, follow_link=False))
        return found

    def _look_in(self, folder: Path) -> list[str]:
        names = self.provider.names_in(folder)
        self._count(len(names))
        return names

    def _count(self, more: int) -> None:
        self.searched += more
        if self.searched > MOST_SEARCHED:
            raise ValueError(f"this looks through over {MOST_SEARCHED:,} files; name fewer folders")


def _usual(name: str) -> str:
    stem, dot, suffix = unicodedata.normalize("NFC", name).rpartition(".")
    return stem + dot + (suffix.lower() if dot else suffix)
