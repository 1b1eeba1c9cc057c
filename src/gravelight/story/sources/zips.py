"""Reads a zip as a folder, whichever program made it."""

import os
import stat
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from gravelight.story.sources.encodings import NotText, decode
from gravelight.story.sources.limits import (
    LARGEST_FILE,
    LONGEST_TEXT,
    LONGEST_ZIPPED_NAME,
    MOST_SEARCHED,
)
from gravelight.story.sources.paths import MAIN_FILE, is_a_main_file
from gravelight.story.sources.providers import Listed

_ENTRY = b"PK\x01\x02"  # begins each line of a zip's table of contents
_END = b"PK\x05\x06"  # begins the record after that table, which gives the table's size
_LONGEST_END = 2**17  # that record, with the zip's comment
_SAYS_UTF_8 = 0x800
_ERRORS = (BadZipFile, EOFError, RuntimeError, ValueError, OverflowError, zlib.error)
# Windows writes names in the DOS code page of its own language, and does not say which.
_CODE_PAGES = (
    *("cp437", "cp850", "cp852", "cp866", "cp737", "cp857", "cp775", "cp862", "cp720"),
    *("cp932", "gbk", "cp949", "cp950"),
)
_MOST_COMPARED = 200  # names, when choosing a code page


def is_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def may_hold_an_adventure(path: Path) -> bool:
    """Whether the zip lists a main file. This reads little, for a folder full of other zips."""
    with suppress(OSError), path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _LONGEST_END))
        _, found, record = file.read().rpartition(_END)
        table = min(int.from_bytes(record[8:12], "little"), LARGEST_FILE) if found else 0
        file.seek(max(0, size - _LONGEST_END - table))
        return MAIN_FILE.encode() in file.read().lower()
    return False


class Zip(Listed):
    """A zip as a folder at its own path: `story.zip/adventure.toml`. Nothing is unpacked."""

    def __init__(self, path: Path, raw: bytes) -> None:
        too_many = NotText(f"this zip holds over {MOST_SEARCHED:,} names; zip fewer files")
        if raw.count(_ENTRY) > MOST_SEARCHED:
            raise too_many
        try:
            self._zip = ZipFile(BytesIO(raw))
        except _ERRORS:
            raise NotText("this is not a zip, or it is damaged; get a new copy") from None
        code_page = self._code_page()
        entries = {_checked(_name_of(each, code_page)): each for each in self._zip.infolist()}
        if sum(name.count("/") + 1 for name in entries) > MOST_SEARCHED:
            raise too_many
        self._entries = {path / name: entries[name] for name in entries if not name.endswith("/")}
        super().__init__(self._entries)

    def adventure_folder(self) -> Path:
        """Return the folder nearest the top that has a main file. Raises NotText unless one is."""
        folders = {each.parent for each in self._entries if is_a_main_file(each)}
        if not folders:
            raise NotText(f"this zip holds no {MAIN_FILE}; zip the folder that has it")
        depth = min(len(each.parts) for each in folders)
        topmost = [each for each in folders if len(each.parts) == depth]
        if len(topmost) > 1:
            raise NotText(f"this zip holds {len(topmost)} adventures; unzip it, and open one")
        return topmost[0]

    def size(self, path: Path) -> int:
        return self._entries[path].file_size

    def read(self, path: Path) -> bytes:
        return self._read(self._entries[path], LARGEST_FILE + 1)

    def _read(self, entry: ZipInfo, most: int) -> bytes:
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise NotText("this is a link; zip the file itself")
        # zipfile cannot stop the other methods part of the way through a huge file.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or entry.flag_bits & 1:
            raise NotText("this has a password or a rare compression; zip it in the usual way")
        try:
            with self._zip.open(entry) as file:
                return file.read(most)
        except _ERRORS:
            raise NotText("this file is damaged in the zip; get a new copy") from None

    def _code_page(self) -> str:
        """Choose the code page in which the names are those that the main file writes."""
        entries = self._zip.infolist()
        doubtful = [each for each in entries if not _name_in_utf_8(each)][:_MOST_COMPARED]
        if not doubtful:
            return _CODE_PAGES[0]
        written = self._top_of_the_main_file().casefold()

        def fit(code_page: str) -> tuple[int, int]:
            names = [_name_of(each, code_page).casefold() for each in doubtful]
            parts = {part for name in names for part in name.replace("\\", "/").split("/")}
            # Half of a Japanese letter can pass for a backslash.
            slips = sum(name.count("\\") + name.count("\ufffd") for name in names)
            return sum(part in written for part in parts if not part.isascii()), -slips

        return max(_CODE_PAGES, key=fit)

    def _top_of_the_main_file(self) -> str:
        with suppress(NotText):  # loading it will say what is wrong
            for entry in self._zip.infolist():
                if PureWindowsPath(entry.filename).name.lower() == MAIN_FILE:
                    return decode(self._read(entry, LONGEST_TEXT))
        return ""


def _name_in_utf_8(entry: ZipInfo) -> str | None:
    if entry.flag_bits & _SAYS_UTF_8:
        return entry.orig_filename
    with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
        return _name_as_stored(entry).decode()
    return None


def _name_as_stored(entry: ZipInfo) -> bytes:
    return entry.orig_filename.encode("cp437")  # as which zipfile has read it


def _name_of(entry: ZipInfo, code_page: str) -> str:
    return _name_in_utf_8(entry) or _name_as_stored(entry).decode(code_page, "replace")


def _checked(name: str) -> str:
    name = name.replace("\\", "/")
    if len(name) > LONGEST_ZIPPED_NAME:
        raise NotText(
            f"a path in a zip can be at most {LONGEST_ZIPPED_NAME} characters; shorten it"
        )
    if PureWindowsPath(name).anchor or ".." in name.split("/"):
        raise NotText(f"'{name}' reaches outside the zip; zip the adventure's folder alone")
    return name
