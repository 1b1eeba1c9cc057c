"""Finds the keys and values of TOML that may be half typed, which the loader's scanner cannot."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import tomli

from gravelight.core.safe_text import printable
from gravelight.story.sources.positions import KeyPath, offsets_within

_DEEPEST = 100  # keys and brackets; the loader refuses a file long before
_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | (?P<quoted> "{3} (?:[^"\\]++|\\.?|"(?!""))*+ "{0,5} | '{3} .*? (?:'{3,5}|\Z)
                | " (?:[^"\\\n]++|\\[^\n]?)*+ "? | ' [^'\n]* '? )
    | (?P<word> [^\s\[\]{}=,.\#"']+ )
    | [\[\]{}=,.\n]
    """,
    re.VERBOSE | re.DOTALL,
)
_SURELY_A_HEADER = re.compile(r"(?<=\n)\[\[?[a-z_]+[.\]]")


@dataclass(frozen=True)
class Piece:
    """One key, or one value that is no list or table."""

    path: KeyPath
    start: int
    written: str
    is_key: bool = False
    in_header: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.written)

    @property
    def is_quoted(self) -> bool:
        return self.written[:1] in ('"', "'")

    @cached_property
    def _decoded(self) -> tuple[str, Sequence[int]]:
        written = self.written
        if not self.is_quoted:
            return written, range(len(written) + 1)
        if written[0] == '"' and "\\" in written:
            with suppress(tomli.TOMLDecodeError):
                return printable(tomli.loads(f"key = {written}")["key"]), offsets_within(written)
        quotes = written[0] * (3 if written.startswith(written[0] * 3) else 1)
        start = len(quotes) + written.startswith("\n", len(quotes))
        text = written[start:].removesuffix(quotes)
        return text, range(start, start + len(text) + 1)

    @property
    def text(self) -> str:
        """What it says, without quotes or escapes."""
        return self._decoded[0]

    def index_at(self, offset: int) -> int | None:
        """Turn an offset in the file to one in `text`. Outside the quotes there is none."""
        offsets, within = self._decoded[1], offset - self.start
        if not offsets[0] <= within <= offsets[-1]:
            return None
        return sum(each < within for each in offsets)

    def span(self, start: int, end: int) -> range:
        """Find that part of `text` in the file."""
        offsets = self._decoded[1]
        return range(self.start + offsets[start], self.start + offsets[end])


def pieces_of(text: str) -> list[Piece]:
    return list(_Scanner().scan(text))


class _Scanner:
    def __init__(self) -> None:
        self.table: KeyPath = ()
        self.path: KeyPath = ()  # of the key or the value that is being read
        self.brackets: list[tuple[str, KeyPath]] = []  # those still open, and whose value each is
        self.header = ""  # its opening brackets, while one is being read
        self.wants_value = False
        self.last_index: dict[KeyPath, int] = {}

    def scan(self, text: str) -> Iterator[Piece]:
        for found in _TOKEN.finditer(text):
            token, start = found[0], found.start()
            if len(self.path) > _DEEPEST:
                return
            if not found.lastgroup:
                if self.brackets and _SURELY_A_HEADER.match(text, start):
                    self.brackets.clear()
                    self.next_entry()
                self.punctuation(token)
            elif self.wants_value:
                yield Piece(self.path, start, token)
            else:
                if self.header and self.path in self.last_index:
                    self.path += (self.last_index[self.path],)
                self.path += (token if found["word"] else Piece((), start, token).text,)
                yield Piece(self.path, start, token, is_key=True, in_header=bool(self.header))

    def punctuation(self, token: str) -> None:
        if self.header and token in ("]", "\n"):
            self.end_header()
        elif token in ("[", "{") and self.wants_value:
            self.brackets.append((token, self.path))
            self.wants_value = token == "["
            self.path += (0,) if token == "[" else ()
        elif token == "[" and not self.brackets:
            self.header, self.path = self.header + token, ()
        elif token in ("]", "}") and self.brackets:
            self.path, self.wants_value = self.brackets.pop()[1], True
        elif token == "=" and not self.header:
            self.wants_value = True
        elif self.brackets and self.brackets[-1][0] == "[":
            if token == ",":
                self.path = (*self.path[:-1], int(self.path[-1]) + 1)
        elif token == "\n" or (token == "," and self.brackets):
            self.next_entry()

    def end_header(self) -> None:
        if self.header == "[[":
            self.last_index[self.path] = self.last_index.get(self.path, -1) + 1
            self.path += (self.last_index[self.path],)
        self.table, self.header = self.path, ""
        self.next_entry()

    def next_entry(self) -> None:
        self.path = self.brackets[-1][1] if self.brackets else self.table
        self.wants_value = False
