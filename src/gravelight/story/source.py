"""One TOML file: read as people save them, and able to point at any of its keys."""

import codecs
import re
from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import tomli

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.names import UNSAFE, printable
from gravelight.story.codes import Code
from gravelight.story.positions import KeyPath, Place, Places
from gravelight.story.syntax import slips_in

LARGEST_FILE = 64 * 2**20  # some sixty thousand scenes; stops a stray video from being read in
_ESCAPED_CONTROL = re.compile(r"\\[bfrexuU]")


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, path: Path) -> "Source":
        return cls.parse(read_text(path), printable(str(path)))

    @classmethod
    def parse(cls, text: str, name: str) -> "Source":
        try:
            data = tomli.loads(text)
            if UNSAFE.search(text) or _ESCAPED_CONTROL.search(text):
                data = _without_controls(data)
        except tomli.TOMLDecodeError as error:
            unread = cls(name, text, {})
            raise FileRefused(
                unread.fault_at(slip.offset, printable(slip.message), slip.code)
                for slip in slips_in(text, error)
            ) from None
        except (RecursionError, ValueError):
            message = "this file nests too deeply or has too long a number"
            raise _refusal(name, message, code="syntax") from None
        return cls(name, text, data)

    @cached_property
    def _places(self) -> Places:
        return Places(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def fault(
        self, path: KeyPath, message: str, *, at_key: bool = False, near: str = "", code: str = ""
    ) -> Fault:
        """A fault at `path`, or at the nearest table that the file has. `near` is a piece of
        the value, to point into a long text."""
        places = self._places.around(path)
        while path and path not in places:
            path = path[:-1]
        place = places.get(path, Place(0, 0))
        offset = place.key if at_key else place.value
        if near:
            end = min((p.key for p in places.values() if p.key > offset), default=None)
            offset = max(offset, self.text.find(near, offset, end))
        return self.fault_at(offset, message, code)

    def fault_at(self, offset: int, message: str, code: str) -> Fault:
        line = bisect(self._line_starts, offset)
        return Fault(self.name, line, offset - self._line_starts[line - 1] + 1, message, code)

    def require_format(self, kind: str, newest: int) -> None:
        version = self.data.get("format")
        if type(version) is int and 1 <= version <= newest:
            return
        if type(version) is int and version > newest:
            message = (
                f"this {kind} is in format {version}, from a newer Gravelight; "
                f"this one reads format {newest}, so upgrade it"
            )
        elif isinstance(version, str):
            message = f"'format' is a number; write it without quotes: format = {newest}"
        else:
            message = f"every {kind} file needs the line 'format = {newest}' at its top"
        raise FileRefused([self.fault(("format",), message, code="bad-format")])


def read_text(path: Path) -> str:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise _refusal(name, f"cannot read this file: {error.strerror}") from None
    if len(raw) > LARGEST_FILE:
        raise _refusal(name, f"this file is larger than {LARGEST_FILE // 2**20} MB")
    try:
        text = _decode(raw)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise _refusal(name, "this is not readable text; save it as UTF-8", line) from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _refusal(name: str, message: str, line: int = 1, code: Code = "unreadable-file") -> FileRefused:
    return FileRefused([Fault(name, line, 1, message, code)])


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        if not raw.decode("utf-8", "ignore").isascii():
            raise  # partly UTF-8: reading it as anything else would garble those parts
        return raw.decode("cp1252")


def _without_controls(value: Any) -> Any:
    match value:
        case str():
            return printable(value)
        case list():
            return [_without_controls(each) for each in value]
        case dict():
            return {printable(key): _without_controls(each) for key, each in value.items()}
    return value
