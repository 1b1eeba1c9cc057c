"""Reads one TOML file, and locates any of its keys."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import tomli

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.safe_text import UNSAFE, printable
from gravelight.story.sources.encodings import NotText, decode
from gravelight.story.sources.limits import (
    LARGEST_FILE,
    NESTS_TOO_DEEPLY,
    TOO_MANY_DIGITS,
    TooLarge,
    check_data_size,
    check_text_size,
    offset_of_excess,
)
from gravelight.story.sources.positions import KeyPath, Place, Places, offsets_within, token_at
from gravelight.story.sources.providers import DISK, Provider
from gravelight.story.sources.syntax import syntax_errors

_LONGEST_EXCERPT = 5000
_LONE_BACKSLASH = re.compile(r'"[^\\]*\\[befnrt]')
_ESCAPED_CONTROL = re.compile(r"\\[bfrexuU]")


class Location(NamedTuple):
    """A span of a file, counted as a Fault's is."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, path: Path, provider: Provider = DISK, *, authored: bool = False) -> "Source":
        """Read and parse a file. Raises FileRefused.

        What was `authored` has its accents put in one form, so that names which look alike are.
        """
        text = read_text(path, provider, composed=authored)
        return cls.parse(text, printable(str(path)), authored=authored)

    @classmethod
    def parse(cls, text: str, name: str, *, authored: bool = False) -> "Source":
        unread = cls(name, text, {})
        try:
            check_text_size(text)
            data = tomli.loads(text)
            check_data_size(data, authored=authored)
        except tomli.TOMLDecodeError as error:
            raise FileRefused(
                unread.fault_at(token_at(text, offset), printable(message), code)
                for offset, code, message in syntax_errors(text, error)
            ) from None
        except TooLarge as error:
            raise FileRefused([unread.too_large(error.path, error.message)]) from None
        except (RecursionError, ValueError) as error:  # how tomli gives up, with no place
            message = NESTS_TOO_DEEPLY if isinstance(error, RecursionError) else TOO_MANY_DIGITS
            raise FileRefused([unread.too_large((), message)]) from None
        if UNSAFE.search(text) or _ESCAPED_CONTROL.search(text):
            data = unread._without_controls(data, ())
        return cls(name, text, data)

    def _without_controls(self, value: Any, path: KeyPath) -> Any:
        if isinstance(value, str):
            return printable(value)
        if isinstance(value, list):
            return [self._without_controls(each, (*path, at)) for at, each in enumerate(value)]
        if not isinstance(value, dict):
            return value
        table = {}
        for key, each in value.items():
            if (shown := printable(key)) in table:
                message = f"'{shown}' is given twice, once with a control code in it"
                raise FileRefused([self.fault((*path, key), message, code="duplicate-key")])
            table[shown] = self._without_controls(each, (*path, key))
        return table

    @cached_property
    def _places(self) -> Places:
        return Places(self.text)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.text))]

    def fault(
        self,
        path: KeyPath,
        message: str,
        *,
        at_key: bool = False,
        near: str | range = "",
        code: str,
    ) -> Fault:
        """Make a fault of the span that `locate` finds."""
        return self.fault_at(self._span_of(path, at_key, near), message, code)

    def locate(self, path: KeyPath, *, at_key: bool = False, near: str | range = "") -> Location:
        """Find the value or the key at `path`, or else the nearest table that the file has.

        `near` narrows it to a piece of a text, or to those characters of it.
        """
        return self._location(self._span_of(path, at_key, near))

    def locate_keys(self, path: KeyPath) -> list[Location]:
        """Find the last key of `path`, each time that it is written."""
        return list(map(self._location, self._place_of(path).keys))

    def _span_of(self, path: KeyPath, at_key: bool, near: str | range) -> range:
        place = self._place_of(path)
        span = place.keys[0] if at_key else place.value
        written = self.text[span.start : span.stop] if near else ""
        if isinstance(near, range) and written:
            offsets = offsets_within(written)
            if near.stop < len(offsets):
                return span[offsets[near.start] : offsets[near.stop]]
        if isinstance(near, str) and near and near in written:
            return span[written.index(near) :][: len(near)]
        return span

    def _place_of(self, path: KeyPath) -> Place:
        places = self._places.around(path)
        while path and path not in places:
            path = path[:-1]
        return places.get(path, Place([range(0)], range(0)))

    def _location(self, span: range) -> Location:
        starts = self._line_starts
        line, end_line = bisect(starts, span.start), bisect(starts, span.stop)
        column, end_column = span.start - starts[line - 1], span.stop - starts[end_line - 1]
        return Location(self.name, line, column + 1, end_line, end_column + 1)

    def fault_at(self, span: range, message: str, code: str) -> Fault:
        file, line, column, *end = self._location(span)
        start = self._line_starts[line - 1]
        excerpt = self.text[start : start + _LONGEST_EXCERPT].partition("\n")[0]
        return Fault(file, line, column, message, code, excerpt, *end)

    def too_large(self, path: KeyPath, message: str) -> Fault:
        """Make the fault for a limit that is passed, even in text too deep to scan."""
        with suppress(RecursionError):
            if path:
                return self.fault(path, message, at_key=True, code="too-large")
        at = offset_of_excess(self.text) if message in (NESTS_TOO_DEEPLY, TOO_MANY_DIGITS) else 0
        return self.fault_at(token_at(self.text, at), message, "too-large")

    def as_written(self, path: KeyPath) -> str:
        span = self._place_of(path).value
        return self.text[span.start : span.stop]

    def slash_hint(self, path: KeyPath) -> str:
        """Explain a file that was not found: in "rooms\\new.toml", TOML reads a line end."""
        is_misread = _LONE_BACKSLASH.match(self.as_written(path))
        return "; write / between folders, since a backslash starts a code" if is_misread else ""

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


def read_text(path: Path, provider: Provider = DISK, *, composed: bool = False) -> str:
    """Read a file in any encoding. If `composed`, each accent is joined to its letter."""
    with refusing_unreadable(path):
        text = decode(read_bytes(path, provider))
    return unicodedata.normalize("NFC", text) if composed else text


def read_bytes(path: Path, provider: Provider) -> bytes:
    if len(raw := provider.read(path)) > LARGEST_FILE:
        raise NotText(f"this file is larger than {LARGEST_FILE // 2**20} MB")
    return raw


@contextmanager
def refusing_unreadable(path: Path) -> Iterator[None]:
    """Turn a failure to read the file into FileRefused."""
    try:
        yield
        return
    except NotText as error:
        line, message = error.line, str(error)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", "it cannot have this name")
        line, message = 1, f"cannot read this file: {why}"
    raise FileRefused([Fault(printable(str(path)), line, 1, message, "unreadable-file")])
