"""Finds the player's own random tables, for a free game to take copies of."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from gravelight.engine.free.oracle.sources import enclosure, system_tables
from gravelight.engine.registry import find_system, installed_systems
from gravelight.storage.watching import Stamp, stamp_of
from gravelight.story.random_tables.shelf import read_files
from gravelight.story.sources.providers import DISK

_DEEPEST_FOLDER = 4
_PASSED_OVER = (".", "~$")  # hidden files, and the lock files of office programs
_LITTER = ("~", ".bak", "Thumbs.db", "desktop.ini")


def read_own_tables(folder: Path, system: str) -> dict[str, dict[str, Any]]:
    """Read `tables` in the player's folder. Faults are part of the result, and are not raised."""
    home = folder / "tables"
    if not DISK.is_folder(home):
        return {}
    others = {home / name for name in installed_systems() if name != system}
    files = tuple((path, stamp_of(path)) for path in _files_in(home, others, _DEEPEST_FOLDER))
    return _read(home, system, files)


def _files_in(folder: Path, skipped: set[Path], depth: int) -> Iterator[Path]:
    for name in DISK.names_in(folder):
        path = folder / name
        if name.startswith(_PASSED_OVER) or name.endswith(_LITTER) or path in skipped:
            continue
        if DISK.is_file(path):
            yield path
        elif depth:
            yield from _files_in(path, skipped, depth - 1)


@lru_cache(maxsize=1)  # the folder is looked at for every line, and seldom changes
def _read(
    home: Path, system: str, files: tuple[tuple[Path, Stamp], ...]
) -> dict[str, dict[str, Any]]:
    paths = (path for path, _ in files)
    return enclosure(read_files(paths, home, system_tables(find_system(system))))
