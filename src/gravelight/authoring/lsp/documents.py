"""One file's text as the loader sees it, and its positions as an editor counts them.

The loader joins each accent to its letter and counts characters. An editor counts bytes or UTF-16
units of the text as it was typed.
"""

import re
from bisect import bisect
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from lsprotocol.types import Position, Range
from pygls.workspace import PositionCodec

from gravelight.authoring.lsp.pieces import Piece, pieces_of
from gravelight.story.sources.positions import KeyPath

_LINE_END = re.compile(r"\r\n|\r|\n")


def _composed(typed: str) -> str:
    return normalize("NFC", typed.removeprefix("\ufeff"))


class Document:
    def __init__(self, path: Path, typed: str) -> None:
        self.path, self.typed = path, typed
        self._typed_lines = _LINE_END.split(typed)
        self.text = "\n".join(map(_composed, self._typed_lines))
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self.text))]

    @cached_property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.text)

    @cached_property
    def by_path(self) -> dict[tuple[KeyPath, bool], Piece]:
        """The first piece at each path, by whether it is the key."""
        return {(each.path, each.is_key): each for each in reversed(self.pieces)}

    @cached_property
    def _keys(self) -> dict[KeyPath, dict[str, None]]:
        keys: dict[KeyPath, dict[str, None]] = defaultdict(dict)
        for each in self.pieces:
            if each.is_key:
                keys[each.path[:-1]][each.text] = None
        return keys

    def keys_of(self, table: KeyPath) -> list[str]:
        return list(self._keys.get(table, ()))

    def value(self, *path: str | int) -> str:
        """Return the text of the value at the path, or "" if there is none."""
        piece = self.by_path.get((path, False))
        return piece.text if piece else ""

    def piece_at(self, offset: int) -> Piece | None:
        return next((each for each in self.pieces if each.start <= offset <= each.end), None)

    def line_of(self, offset: int) -> int:
        """Return the number of the offset's line, from 1."""
        return bisect(self._line_starts, offset)

    def offset(self, line: int, column: int) -> int:
        """Find a fault's line and column, which count from 1."""
        start = self._line_starts[min(line, len(self._line_starts)) - 1]
        return min(start + column - 1, len(self.text))

    def offset_at(self, position: Position, codec: PositionCodec) -> int:
        if position.line >= len(self._typed_lines):
            return len(self.text)
        typed = self._typed_lines[position.line]
        index = bisect(
            range(1, len(typed) + 1),
            position.character,
            key=lambda end: codec.client_num_units(typed[:end]),
        )
        return self._line_starts[position.line] + len(_composed(typed[:index]))

    def range_of(self, span: range, codec: PositionCodec) -> Range:
        return Range(self._position(span.start, codec), self._position(span.stop, codec))

    def _position(self, offset: int, codec: PositionCodec) -> Position:
        line = self.line_of(offset) - 1
        typed, column = self._typed_lines[line], offset - self._line_starts[line]
        index = bisect(range(1, len(typed) + 1), column, key=lambda n: len(_composed(typed[:n])))
        return Position(line, codec.client_num_units(typed[:index]))
