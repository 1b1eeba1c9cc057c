"""Words that wrap beside a key."""

from dataclasses import dataclass, field

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.text import Text


@dataclass
class Hanging:
    """A list measures and draws each entry several times, which with Rich's tables slows a key."""

    key: Text
    words: Text
    _by_width: dict[int, list[Segment]] = field(default_factory=dict)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> list[Segment]:
        width = options.max_width
        if width not in self._by_width:
            indent = max(2, self.key.cell_len) + 1
            margin = [*self.key.render(console), Segment(" " * (indent - self.key.cell_len))]
            segments = self._by_width[width] = []
            for line in self.words.wrap(console, max(1, width - indent), overflow="fold"):
                segments += (*margin, *line.render(console), Segment.line())
                margin = [Segment(" " * indent)]
        return self._by_width[width]
