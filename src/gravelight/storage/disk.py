"""Writing files so that a crash leaves the old one or the new one, never half of either."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from gravelight.core.errors import GravelightError
from gravelight.storage.host import IN_A_PAGE

_TEMPORARY = ".gravelight-tmp"
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5, 1)  # seconds between tries at a file that is held


class WriteError(GravelightError):
    pass


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror}") from None
    except UnicodeEncodeError as error:
        letters = error.object[error.start : error.end]
        raise WriteError(
            f"cannot write {path}: this system's file names ({error.encoding}) "
            f"cannot hold '{letters}'; choose another name"
        ) from None


def write_atomically(path: Path, content: bytes) -> None:
    temporary = path.parent / f".{path.name}.{os.getpid()}{_TEMPORARY}"
    with _writing(path):
        _sweep(path.parent, os.getpid())
        try:
            with temporary.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(temporary, path)
        finally:
            with suppress(OSError):
                temporary.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    with _writing(target):
        _replace(source, target)


def remove(path: Path) -> None:
    if os.path.lexists(path):
        with _writing(path):
            path.unlink()


def _replace(source: Path, target: Path) -> None:
    if sys.platform == "win32":  # where a virus scanner or a sync may have either file open
        for pause in _PAUSES:
            with suppress(PermissionError):
                source.replace(target)
                return
            time.sleep(pause)
        source.replace(target)
    else:
        source.replace(target)
        _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Sync the folder where that is allowed, so that a power cut cannot undo a move."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@cache
def _sweep(folder: Path, once_for_process: int) -> None:
    """Delete what was half written by a process that was killed."""
    for left in folder.glob(f".*{_TEMPORARY}"):
        with suppress(OSError, ValueError, OverflowError):
            if not _may_be_running(int(left.stem.rpartition(".")[2])):
                left.unlink()


def _may_be_running(process: int) -> bool:
    if sys.platform == "win32":  # which refuses to delete a file that is open
        return False
    try:
        os.kill(process, 0)  # only asks
    except ProcessLookupError:
        return False
    return True


def spare_folder() -> Path:
    """Make a temporary folder, for what cannot be written where it belongs."""
    from tempfile import mkdtemp

    try:
        return Path(mkdtemp(prefix="gravelight-"))
    except OSError as error:
        raise WriteError(f"cannot make a temporary folder: {error.strerror}") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no one else is changing the file. The lock dies with its process."""
    if IN_A_PAGE:
        yield
        return
    from filelock import FileLock  # the title page does without it

    with _writing(path):
        held = FileLock(path.parent / f".{path.name}.lock").acquire()
    with held:
        yield


def append(path: Path, content: bytes) -> int:
    """Append all of it or, if the disk fills, none. Return the file's new size."""
    with _writing(path), path.open("ab", buffering=0) as file:
        size = file.tell()
        try:
            while content:
                content = content[file.write(content) :]
        except OSError:
            file.truncate(size)
            raise
        return file.tell()
