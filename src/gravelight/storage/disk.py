"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gravelight.core.errors import GravelightError


class WriteError(GravelightError):
    pass


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from None


def write_atomically(path: Path, content: bytes) -> None:
    temporary = path.parent / f".{path.name}.{os.getpid()}.tmp"
    with _writing(path):
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no one else is changing the file. The lock dies with its process."""
    with _writing(path):
        lock = (path.parent / f".{path.name}.lock").open("wb")
    with lock:
        with _writing(path):
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def append(path: Path, content: bytes) -> int:
    """Returns the file's new size."""
    with _writing(path), path.open("ab") as file:
        file.write(content)
        return file.tell()
