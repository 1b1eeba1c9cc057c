"""What a canvas asks of each of its parts."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Offset
from textual.widget import Widget

from gravelight.tui.panes.word_breaks import keep_no_break_spaces

keep_no_break_spaces()

Line = list[Segment]
CONSOLE = Console()  # wrapping and rendering ask for one, and print nothing on it


def rendered(texts: Iterable[Text]) -> list[Line]:
    return [list(text.render(CONSOLE)) for text in texts]


def wrapped(text: Text, width: int) -> Iterable[Text]:
    """Wrap text. A line that fits skips Rich, which would take as long over it."""
    fits = text.cell_len <= width and text.plain.isprintable()
    return [text.copy()] if fits else text.wrap(CONSOLE, max(1, width), overflow="fold")


def fitted(line: Line, width: int) -> Line:
    return Segment.adjust_line_length(line, width)


class Surface(Widget):
    """What a pane is drawn on."""

    def redraw(self) -> None:
        """Draw again whichever lines have changed."""
        raise NotImplementedError


class Pane:
    canvas: Surface  # once it has been placed on one

    def lines(self, width: int, height: int) -> Sequence[Line]:
        """Return its lines. Any that are too long or too many are cut."""
        raise NotImplementedError

    def height_for(self, width: int) -> int:
        """Return how many lines it wants, if it is a pane that gets as many as it wants."""
        raise NotImplementedError

    def painted(self) -> None:
        """Take note that its lines are on their way to the screen."""

    def hover(self, at: Offset | None) -> bool:
        """Return whether a click there would do something. `at` is None when the mouse has left."""
        return False

    def click(self, at: Offset) -> None:
        pass

    def drag(self, at: Offset) -> None:
        """Follow the mouse while its button is down."""

    def scroll(self, lines: int) -> bool:
        """Scroll, and return whether it moved."""
        return False


class Drawn(Pane):
    """Its lines are kept until its size changes, or `drawn_at` is cleared."""

    drawn_at: tuple[int, int] | None = None
    _lines: Sequence[Line] = ()

    def texts(self, width: int, height: int) -> Iterable[Text]:
        raise NotImplementedError

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if (width, height) != self.drawn_at:
            self.drawn_at, self._lines = (width, height), rendered(self.texts(width, height))
        return self._lines
