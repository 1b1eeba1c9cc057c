"""What each line goes through on its way to the screen: a theme's inks, no colour, or ASCII."""

import re
import unicodedata
from functools import cache, lru_cache

from rich.cells import cell_len
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter

from gravelight.tui.themes import HORROR, Inks

_STYLES_KEPT = 2048


class _Restyled(LineFilter):
    def __init__(self) -> None:
        super().__init__()
        self._cached = lru_cache(_STYLES_KEPT)(self.restyle)

    def restyle(self, style: Style) -> Style:
        raise NotImplementedError

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [Segment(text, style and self._cached(style)) for text, style, _ in segments]


class Recoloured(_Restyled):
    """Changes the horror theme's inks for another's."""

    def __init__(self, inks: Inks) -> None:
        super().__init__()
        pairs = zip(map(Color.parse, HORROR), map(Color.parse, inks), strict=True)
        self._inks = {old.triplet: new for old, new in pairs}

    def restyle(self, style: Style) -> Style:
        colours = (each and self._inks.get(each.triplet) for each in (style.color, style.bgcolor))
        return style + Style.from_color(*colours)


class Colourless(_Restyled):
    """For NO_COLOR. What a background picked out is in reverse video instead."""

    _PICKED_OUT = frozenset(Color.parse(ink).triplet for ink in (HORROR.key, HORROR.cursor))
    _NONE = Style(color="default", bgcolor="default")

    def restyle(self, style: Style) -> Style:
        if style.bgcolor and style.bgcolor.triplet in self._PICKED_OUT:
            style += Style(reverse=True)
        return style + self._NONE


_LOOKALIKES = {
    "-": "─━═╌╍┈┉╴╶╸╺−–—▔▁\N{HYPHEN}",
    "|": "│┃║╎╏┆┇┊┋╵╷╹╻·▌▐▏▎▍▋▊▉▕",
    ".": "…┄┅░",
    ">": "→›»▸▶►",
    "<": "←«◂◀◄≤⏎",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "#": "█▓▒■▀▄▂▃▅▆▇",
    "*": "•●◆★✓",
    "o": "°○◇□",
    "x": "×✗",
    "/": "÷",
    "+": "†±",
    "'": "‘’",
    '"': "“”„",
    " ": "\N{NO-BREAK SPACE}",
}
_FAINT = Color.parse(HORROR.faint).triplet
_AT_MOST = re.compile(r" ≤(\d+)|≤(\d+) ")  # a space gives up its cell, since "<" would be untrue
_PLAIN = {fancy: plain for plain, fancies in _LOOKALIKES.items() for fancy in fancies}


def can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except UnicodeError:
        return False
    return True


@cache
def _stand_in(character: str, encoding: str) -> str:
    """Return what to draw for a character, at the same width so that nothing moves."""
    if character in _PLAIN:
        return _PLAIN[character]
    name, width = unicodedata.name(character, ""), cell_len(character)
    if name.startswith("BOX DRAWINGS"):
        return "+"
    is_prose = unicodedata.category(character)[0] != "S" or "SIGN" in name
    if is_prose and can_encode(character, encoding):
        return character
    bare = unicodedata.normalize("NFKD", character)[0]
    return (bare if bare.isascii() else "?") * width


class Ascii(LineFilter):
    """Lines and signs become ASCII. Letters stay, where the terminal's encoding has them."""

    def __init__(self, encoding: str) -> None:
        super().__init__()
        self.encoding = encoding

    def apply(self, segments: list[Segment], background: object) -> list[Segment]:
        return [each if each.text.isascii() else self._plain(each) for each in segments]

    def _plain(self, segment: Segment) -> Segment:
        text = _AT_MOST.sub(r"<=\1\2", segment.text)
        if segment.style and segment.style.color and segment.style.color.triplet == _FAINT:
            text = text.replace("·", ".")  # a floor, and not a mark between words
        plain = (each if each.isascii() else _stand_in(each, self.encoding) for each in text)
        return Segment("".join(plain), segment.style)
