"""Noticing edits to an adventure's files.

It looks at them a few times a second. The system's own notices stop when a folder is deleted and
made again, and do not follow links.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Event

from gravelight.core.errors import GravelightError
from gravelight.story.sources.paths import IncludeSearch
from gravelight.story.sources.source import Source

_SECONDS_BETWEEN_LOOKS = 0.1
Stamp = tuple[int, ...]


def edits(main: Path, stop: Event) -> Iterator[None]:
    """Yield each time that the files have changed and come to rest, until `stop` is set."""
    folder, main = Path.cwd(), main.absolute()
    loaded = seen = _stamps(main)
    while not stop.wait(_SECONDS_BETWEEN_LOOKS):
        before, seen = seen, _stamps(main)
        if seen == before != loaded:
            loaded = seen
            with suppress(OSError):
                os.chdir(folder)  # it may be the very folder that was made again
            yield


def _stamps(main: Path) -> dict[Path, Stamp]:
    stamps, search = {main: stamp_of(main)}, IncludeSearch(main.parent)
    for pattern in _includes(main, stamps[main]):
        with suppress(ValueError):  # loading it will say what is wrong
            stamps |= {path: stamp_of(path) for path in search.files(pattern)}
    return stamps


def stamp_of(path: Path) -> Stamp:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return ()


@lru_cache(maxsize=1)
def _includes(main: Path, stamp: Stamp) -> list[object]:
    """Return the file's `include` as it is now: an edit that did not load may have added one."""
    with suppress(GravelightError):
        written = Source.read(main, authored=True).data.get("include", [])
        return written if isinstance(written, list) else [written]
    return []
