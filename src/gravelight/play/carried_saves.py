"""A save as one file with its log inside, to be carried between a browser and a terminal.

It is an ordinary save with one more table, which the checksum does not cover. A new case is in no
library, so its adventure goes in that table too.
"""

import re
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from gravelight.core.safe_text import slug
from gravelight.storage.case_files import path_of
from gravelight.storage.disk import write_atomically
from gravelight.storage.log import size_of
from gravelight.storage.save_file import SUFFIX, SaveFile
from gravelight.story.sources.limits import LARGEST_FILE
from gravelight.story.sources.source import Source, read_text

_TABLE = "\n[carried]  # the game's log, for undo and the journal\n"
_A_CASE = re.compile(r"cases/[\w-]+/adventure\.toml")  # as a path from the saves folder
_TO_CARRY = "to-carry"  # in the saves folder
_UNNAMED = "Brought in"


def to_carry(save: SaveFile) -> tuple[str, bytes]:
    """Return a name for the file, and its content."""
    text, label = read_text(save.path).partition(_TABLE)[0], save.label
    parts = {"log": _log_of(save), "case": _case_of(save)}
    lines = (f'{key} = "{b64encode(zlib.compress(e)).decode()}"\n' for key, e in parts.items() if e)
    name = f"{slug(label.adventure)}--{slug(label.name) or 'autosave'}{SUFFIX}"
    return name, "".join([text, _TABLE, *lines]).encode()


def write_to_carry(save: SaveFile, saves_folder: Path) -> str:
    """Write the file in the saves folder, and return what to tell the player."""
    name, content = to_carry(save)
    write_atomically(path := saves_folder / _TO_CARRY / name, content)
    return f"A copy to take elsewhere is at {path}"


def is_carried(save: SaveFile) -> bool:
    """Return whether the only log that it has is inside it."""
    return not size_of(_log_beside(save)) and bool(_inside(save, "log"))


def bring_in(save: SaveFile, folder: Path) -> SaveFile:
    """Copy a save and its log into the saves folder, and return the copy.

    It replaces nothing but an earlier copy of the same file. Raises if it has no adventure here.
    """
    if not _case_of(save):
        save.find_adventure()
    return copy_into(folder, save)


def copy_into(folder: Path, save: SaveFile) -> SaveFile:
    mark = sha256(read_text(save.path).encode()).hexdigest()[:12]
    stem, log = f"{slug(save.label.adventure)}--brought-{mark}", _log_of(save)
    name = "" if save.case.ironman else save.label.name or _UNNAMED
    progress = replace(save.progress, log=f"{stem}.log.jsonl", log_size=len(log))
    label = replace(save.label, name=name)
    if case := _case_of(save):
        path = path_of(folder, f"brought-{sha256(case).hexdigest()[:12]}")
        write_atomically(path, case)
        label = replace(label, paths=(path.relative_to(folder).as_posix(),))
    copy = SaveFile(folder / f"{stem}{SUFFIX}", label, progress)
    write_atomically(_log_beside(copy), log)
    copy.write()
    return copy


def _log_beside(save: SaveFile) -> Path:
    return save.path.parent / Path(save.progress.log).name


def _log_of(save: SaveFile) -> bytes:
    """Return as much of the game's log as the save was made from. A save loads without one."""
    if size := size_of(path := _log_beside(save)):
        with suppress(OSError), path.open("rb") as file:
            return file.read(max(0, min(size, save.progress.log_size)))
    return _inside(save, "log")


def _case_of(save: SaveFile) -> bytes:
    """Return the adventure's text, if it is a case that was written for the player."""
    for path in filter(_A_CASE.fullmatch, save.label.paths):
        with suppress(OSError):
            return (save.path.parent / path).read_bytes()
    return _inside(save, "case")


def _inside(save: SaveFile, key: str) -> bytes:
    with suppress(KeyError, TypeError, ValueError, zlib.error):
        packed = b64decode(Source.read(save.path).data["carried"][key])
        return zlib.decompressobj().decompress(packed, LARGEST_FILE)
    return b""
