"""Where each key and value stands in TOML text. No TOML reader tells, so this scans for it."""

import re
from dataclasses import dataclass

import tomli

KeyPath = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''\#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|'''
    r"""[\[\]{}=,.\n]|[^\s\[\]{}=,.\#"']+""",
    re.DOTALL,
)


@dataclass(frozen=True)
class Place:
    """Offsets into the text."""

    key: int
    value: int


def find_places(text: str) -> dict[KeyPath, Place]:
    """`text` must be TOML that tomli has accepted."""
    return _Scanner(text).scan()


class _Scanner:
    def __init__(self, text: str) -> None:
        found = [(m[0], m.start()) for m in _TOKEN.finditer(text) if m[0][0] != "#"]
        self.tokens = [("", len(text)), ("\n", len(text)), *reversed(found)]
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
        self.skip("]")
        if is_list:
            self.last_index[path] = self.last_index.get(path, -1) + 1
            path = (*path, self.last_index[path])
            self.places[path] = Place(start, start)
        return path

    def key(self, path: KeyPath) -> KeyPath:
        while True:
            word, offset = self.tokens.pop()
            path = (*path, tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
            self.places.setdefault(path, Place(offset, offset))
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
        token, offset = self.tokens.pop()
        self.places[path] = Place(self.places.get(path, Place(offset, offset)).key, offset)
        if token == "[":
            index = 0
            while self.skip("\n", ",") != "]":
                self.value((*path, index))
                index += 1
            self.tokens.pop()
        elif token == "{":
            while self.skip("\n", ",") != "}":
                self.pair(path)
            self.tokens.pop()
        else:
            while self.next not in ("\n", ",", "]", "}"):  # the rest of a date or a decimal
                self.tokens.pop()
