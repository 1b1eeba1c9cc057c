"""Every character that a map is drawn with."""

from collections.abc import Mapping
from dataclasses import dataclass

from gravelight.core.maps.atlas import Slope

_ARMS = ("ew", "ns", "es", "sw", "en", "nw", "ens", "nsw", "esw", "enw", "ensw")


@dataclass(frozen=True)
class Glyphs:
    lines: str  # one for each of `_ARMS`
    stairs: Mapping[Slope, str]
    cut: str
    here: str = "@"
    untaken: str = "?"
    brackets: tuple[str, str] = ("[", "]")

    def line(self, arms: str | set[str]) -> str:
        """Return the piece of line that reaches out to those points of the compass."""
        return self.lines[_ARMS.index("".join(sorted(arms)))] if arms else " "


UNICODE = Glyphs("─│┌┐└┘├┤┬┴┼", {"up": "▲", "down": "▼", "across": "»"}, "…")
ASCII = Glyphs("-|+++++++++", {"up": "^", "down": "v", "across": ">"}, ".")
