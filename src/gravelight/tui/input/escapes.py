"""Keeps an Escape that arrives together with the next key.

Textual reads the two as one key with Alt held, or drops the Escape, so that Escape and then Enter
would agree to what was meant to be refused.
"""

import re
from collections.abc import Iterator

from textual._parser import Parser
from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.message import Message

ESCAPE = "\x1b"
_BEGINS_A_SEQUENCE = "[O"
_AFTER_AN_ESCAPE = re.compile(f"(?<={ESCAPE})(?=.)", re.DOTALL)


class EscapeOrAlt(Key):
    """An Escape sent in one piece with a letter or a sign, which is also how Alt is sent."""

    def __init__(self, second: Key) -> None:
        super().__init__("escape", None)
        self.second = second


def _feed(parser: XTermParser, data: str) -> Iterator[Message]:
    for index, piece in enumerate(_AFTER_AN_ESCAPE.split(data)):
        is_waiting = vars(parser).get("after_escape") and parser._timeout_time is not None
        vars(parser)["after_escape"] = piece.endswith(ESCAPE)
        if is_waiting and piece and piece[0] not in _BEGINS_A_SEQUENCE:
            parser._timeout_time = 0  # so that it stops waiting for the rest of a sequence
            escape = list(parser.tick())
            if index and escape and piece[0] >= " ":
                keys = (each for each in Parser.feed(parser, piece[0]) if isinstance(each, Key))
                escape, piece = [*map(EscapeOrAlt, keys)], piece[1:]
            yield from escape
        if piece or not data:  # no data at all is the end of the input
            yield from Parser.feed(parser, piece)


def keep_escapes_apart() -> None:
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]
