"""Words that wrap beside a key."""

from dataclasses import dataclass, field

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text

from gravelight.tui import palette
from gravelight.tui.panes.pane import Line, rendered, wrapped


@dataclass
class Hanging:
    """A list measures and draws each entry several times, which with Rich's tables slows a key."""

    key: str
    words: Text
    _by_width: dict[int, list[Line]] = field(default_factory=dict)

    @classmethod
    def entry(cls, key: str, label: str, detail: str = "", *, dim: bool = False) -> "Hanging":
        words = Text.assemble(
            (label, palette.QUIET if dim else palette.PROSE),
            (f"  {detail}" if detail else "", palette.QUIET if dim else palette.INK),
        )
        return cls(key, words)

    def lines(self, width: int) -> list[Line]:
        if width not in self._by_width:
            key = Segment(f"{self.key:2} ", palette.KEY)
            first, *rest = rendered(wrapped(self.words, width - key.cell_length))
            margin = Segment(" " * key.cell_length)
            self._by_width[width] = [[key, *first], *([margin, *line] for line in rest)]
        return self._by_width[width]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> list[Segment]:
        return [each for line in self.lines(options.max_width) for each in (*line, Segment.line())]
