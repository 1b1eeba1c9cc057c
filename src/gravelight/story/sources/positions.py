"""Scans TOML text for where each key and value stands, which no TOML reader tells."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import tomli

from gravelight.core.safe_text import UNSAFE, printable

KeyPath = tuple[str | int, ...]

_OPAQUE = "|".join(  # a comment, or a string of any of the four kinds
    (
        r"\#[^\n]*",
        r'"{3}(?:[^"\\]++|\\.|"(?!""))*+"{3,5}',
        r"'{3}.*?'{3,5}",
        r'"(?:[^"\\]++|\\.)*+"',
        r"'[^']*'",
    )
)
_TOKEN = re.compile(_OPAQUE + r"""|[\[\]{}=,.\n]|[^\s\[\]{}=,.\#"']+""", re.DOTALL)
_WORD = re.compile(r""""{3}|'{3}|"[^"\n]*"|'[^'\n]*'|[\w-]+|\S""")
_ESCAPE = re.compile(rf"\\(?:[ \t]*\n[ \t\n]*|x..|u.{{4}}|U.{{8}}|.)|{UNSAFE.pattern}")
# A bracket that starts a line starts a table, unless a comma or a bracket comes before it.
_HEADER = re.compile(
    r"\n[ \t]*(?P<header>\[+)"
    r"""(?:[ \t]*[\w-]+[ \t]*\.[ \t]*(?P<mark>["']?)(?P<id>[\w-]+)(?P=mark)[ \t]*[.\]])?|"""
    + _OPAQUE
    + r"|[,\[](?:[\s\[]|\#[^\n]*)*",
    re.DOTALL,
)


@dataclass(slots=True)
class Place:
    """Offsets into the text. A table's key is written again in each header that adds to it."""

    keys: list[range]
    value: range


def token_at(text: str, offset: int) -> range:
    """Return the extent of the quoted text or the word that starts there, within its line."""
    found = _WORD.match(text, offset)
    return range(offset, found.end() if found else offset)


@lru_cache(maxsize=1)  # one text may have many faults
def offsets_within(written: str) -> list[int]:
    """Find each character of a string's value, and then its end, in the string as written."""
    quotes = 3 if written.startswith(('"""', "'''")) else 1 if written[0] in "\"'" else 0
    at = quotes + written.startswith("\n", quotes)
    offsets: list[int] = []
    for found in (_ESCAPE if written[0] == '"' else UNSAFE).finditer(written):
        offsets += range(at, found.start() + len(_value_of(found[0])))
        at = found.end()
    return [*offsets, *range(at, len(written) - quotes + 1)]


@lru_cache(maxsize=256)
def _value_of(escape: str) -> str:
    return printable(tomli.loads(f'key = """{escape}"""')["key"])


def headers(text: str) -> Iterator[tuple[int, str | None]]:
    """Yield the offset of each header's first bracket, and its second key, in valid TOML."""
    for found in _HEADER.finditer("\n" + text):
        if found["header"]:
            yield found.start("header") - 1, found["id"]


class Places:
    """The place of each key in valid TOML. Only the tables that are asked about are scanned."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._spans: dict[str | None, list[tuple[int, int]]] = {}  # by the second key of a header
        self._scanned: dict[str | None, dict[KeyPath, Place]] = {}
        for (start, id), (end, _) in pairwise([(0, None), *headers(text), (len(text), None)]):
            self._spans.setdefault(id, []).append((start, end))

    def around(self, path: KeyPath) -> Mapping[KeyPath, Place]:
        """Return the places of `path`, if it is there, and of the keys above and beside it."""
        in_any_header = len(path) == 1 and path not in self.around(())
        if in_any_header or (len(path) > 1 and isinstance(path[1], int)):
            return self._everything
        id = str(path[1]) if len(path) > 1 and path[1] in self._spans else None
        for each in {None, id} - self._scanned.keys():
            self._scanned[each] = _Scanner(self._text, self._spans[each]).scan()
        return ChainMap(self._scanned[None], self._scanned[id])

    @cached_property
    def _everything(self) -> dict[KeyPath, Place]:
        return _Scanner(self._text, [(0, len(self._text))]).scan()


class _Scanner:
    def __init__(self, text: str, spans: list[tuple[int, int]]) -> None:
        matches = (found for span in spans for found in _TOKEN.finditer(text, *span))
        tokens = [(found[0], found.start()) for found in matches if found[0][0] != "#"]
        self.tokens = [("", len(text)), ("\n", len(text)), *reversed(tokens)]
        self.places: dict[KeyPath, Place] = {}
        self.last_index: dict[KeyPath, int] = {}

    @property
    def next(self) -> str:
        return self.tokens[-1][0]

    def skip(self, *tokens: str) -> str:
        while self.next in tokens:
            self.tokens.pop()
        return self.next

    def scan(self) -> dict[KeyPath, Place]:
        table: KeyPath = ()
        while self.skip("\n"):
            if self.next == "[":
                table = self.header()
            else:
                self.pair(table)
        return self.places

    def header(self) -> KeyPath:
        start = self.tokens.pop()[1]
        is_list = self.next == "["
        self.skip("[")
        path = self.key(())
        end = self.tokens[-2 if is_list else -1][1] + 1
        self.skip("]")
        if is_list:
            self.last_index[path] = self.last_index.get(path, -1) + 1
            path = (*path, self.last_index[path])
            self.places[path] = Place([range(start, end)], range(start, end))
        return path

    def key(self, path: KeyPath) -> KeyPath:
        while True:
            word, offset = self.tokens.pop()
            path = (*path, tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
            key = range(offset, offset + len(word))
            self.places.setdefault(path, Place([], key)).keys.append(key)
            if self.next != ".":
                return path
            self.tokens.pop()
            if path in self.last_index:
                path = (*path, self.last_index[path])

    def pair(self, table: KeyPath) -> None:
        path = self.key(table)
        self.skip("=")
        self.value(path)

    def value(self, path: KeyPath) -> None:
        token, start = last = self.tokens.pop()
        if token == "[":
            index = 0
            while self.skip("\n", ",") != "]":
                self.value((*path, index))
                index += 1
            last = self.tokens.pop()
        elif token == "{":
            while self.skip("\n", ",") != "}":
                self.pair(path)
            last = self.tokens.pop()
        else:
            while self.next not in ("\n", ",", "]", "}"):  # the rest of a date or a decimal
                last = self.tokens.pop()
        value = range(start, last[1] + len(last[0]))
        self.places.setdefault(path, Place([value], value)).value = value
