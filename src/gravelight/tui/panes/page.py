"""The story page. An entry is wrapped once, however long it stays."""

from collections.abc import Iterable, Iterator, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Offset, Size

from gravelight.core import events, narration
from gravelight.core.events import Event, Span
from gravelight.core.retelling.story import Retelling
from gravelight.core.views import Lesson
from gravelight.tui import palette
from gravelight.tui.panes.pane import Line, rendered, wrapped
from gravelight.tui.panes.prose import prose_lines
from gravelight.tui.panes.scrolling import Scrolling

READABLE_WIDTH = 88
DIE = Style(meta={"die": True})  # marks the digits that a die showed
Entry = Event | Retelling | Lesson
_RETOLD = palette.TONES | {"plain": palette.PROSE}
_LONGEST_PART = 6  # of a retelling, in lines
_MORE = " ▼ Space for more "
_LEFT, _RIGHT = Segment("│ ", palette.FAINT), Segment("│", palette.FAINT)
# What starts its first line, and the others; then itself.
Block = tuple[Segment, Segment, Text | events.Paragraph]


class Page(Scrolling):
    def __init__(self, *, framed: bool = True) -> None:
        self._framed = framed
        self._entries: Sequence[Entry] = ()
        self._new_from = 0
        self._lines: list[Line] = []
        self._entry_on: list[int | None] = []  # each line's index among the entries
        self._wraps: dict[tuple[Entry, int], list[Line]] = {}
        self._first_new_line = 0
        self._laid_out_for: tuple[int, int] | None = None
        self._inset = Offset(2, 1) if framed else Offset(1, 0)
        self.all_read = False  # then a change of size keeps the end in sight

    def show(self, page: Sequence[Entry], new_from: int = 0, *, to_the_end: bool = False) -> None:
        self._entries, self._new_from, self.all_read = page, new_from, to_the_end
        self._laid_out_for = None

    def rearrange(self, page: Sequence[Entry], new_from: int, first: int, last: int) -> None:
        """Change the entries, and scroll no more than it takes to show those from first to last."""
        size, top = self._laid_out_for, self.top
        self._entries, self._new_from, self._laid_out_for = page, new_from, None
        if size:
            self.fit(*size)
            on = [n for n, each in enumerate(self._entry_on) if each in range(first, last + 1)]
            self.scroll(min(on[0], max(top, on[-1] + 1 - self.room)) - self.top)

    def turn(self, pages: int) -> None:
        self.scroll(pages * max(1, self.room - 1))
        self.canvas.redraw()

    def go_to_the_end(self) -> None:
        self.all_read = True
        self.scroll(self.length)

    def can_end_in(self, size: Size) -> bool:
        """Return whether all that is below the edge of the page would be in sight at that size."""
        unread = self.length - self.top - self.room
        is_as_wide = self._laid_out_for is not None and self._laid_out_for[0] == size.width
        return unread <= (self._room_in(size.height) if is_as_wide else 0)

    @property
    def spare_lines(self) -> int:
        """The room that the new part leaves, which is below 0 if that does not fit."""
        return self.room - (self.length - self._first_new_line)

    @property
    def is_past_its_heading(self) -> bool:
        """Whether the last heading, such as a round's, has gone off the top."""
        headings = [at for at, e in enumerate(self._entries) if isinstance(e, events.Heading)]
        return bool(headings) and headings[-1] in self._entry_on[: self.top]

    def _room_in(self, height: int) -> int:
        return max(0, height - 1 - self._framed)

    def fit(self, width: int, height: int) -> int:
        """Lay the page out for that size. Return the width inside its frame."""
        inner = max(2, width - (3 if self._framed else 1))
        if (width, height) != self._laid_out_for:
            self._laid_out_for, self.room = (width, height), self._room_in(height)
            self._lay_out(inner - 2)
        return inner

    def lines(self, width: int, height: int) -> Sequence[Line]:
        inner = self.fit(width, height)
        seen = [self.line(n) for n in range(self.top, min(self.length, self.top + self.room))]
        lines = self.with_bar(seen, inner, self._inset)
        more = Segment(_MORE if self.has_more else "", palette.READ_ON)
        if not self._framed:
            gap = Segment(" " * (width - more.cell_length - 1))
            return [*([Segment(" "), *line] for line in lines), [gap, more]]
        rule = "─" * (width - 3 - more.cell_length)
        return [
            [Segment(f"╭{'─' * (width - 2)}╮", palette.FAINT)],
            *([_LEFT, *line, _RIGHT] for line in lines),
            [Segment(f"╰{rule}", palette.FAINT), more, Segment("─╯", palette.FAINT)],
        ]

    def line(self, number: int) -> Line:
        if number >= self._first_new_line:
            return self._lines[number]
        return list(Segment.apply_style(self._lines[number], post_style=palette.QUIET))

    def entry_at(self, at: Offset) -> int | None:
        row = at.y - self._inset.y
        on_the_page = 0 <= row < min(self.room, self.length) and at.x < self._bar_at.x
        return self._entry_on[self.top + row] if on_the_page else None

    def _lay_out(self, width: int) -> None:
        self._lines, self._entry_on, self._first_new_line = [], [], 0
        kept, self._wraps = self._wraps, {}
        previous: Entry | None = None
        for index, entry in enumerate(self._entries):
            lines = self._wraps[entry, width] = kept.get((entry, width)) or _wrapped(entry, width)
            if lines and previous and not _runs_on(previous, entry):
                self._lines.append([])
                self._entry_on.append(None)
            if index <= self._new_from:
                self._first_new_line = len(self._lines) + (
                    len(lines) if index < self._new_from else 0
                )
            self._lines += lines
            self._entry_on += [index] * len(lines)
            previous = entry if lines else previous
        self.length = len(self._lines)
        # As far down as it goes without pushing unread lines off the top.
        self.scroll((self.length if self.all_read else self._first_new_line) - self.top)


def _wrapped(entry: Entry, width: int) -> list[Line]:
    if isinstance(entry, Retelling):
        blocks = _retold(entry, width)
    else:
        blocks = _margin_note(entry) if isinstance(entry, Lesson) else _blocks(entry)
    style = palette.INK if isinstance(entry, events.Document) else palette.PROSE
    lines: list[Line] = []
    for first, rest, block in blocks:
        readable, widest = (each - rest.cell_length for each in (min(width, READABLE_WIDTH), width))
        if isinstance(block, Text):
            texts = wrapped(block, readable)
        else:
            texts = prose_lines(block, style, readable, widest)
        lines += ([rest if n else first, *line] for n, line in enumerate(rendered(texts)))
    return lines


def _runs_on(previous: Entry, entry: Entry) -> bool:
    if isinstance(previous, Lesson) or isinstance(entry, Lesson):
        return False
    if isinstance(previous, Retelling):
        return isinstance(entry, Retelling | events.Bookkeeping)
    if isinstance(entry, Retelling):
        return isinstance(previous, events.Heading | events.Bookkeeping)
    return narration.runs_on(previous, entry)


def _retold(retelling: Retelling, width: int) -> Iterator[Block]:
    """Set a long one in parts, each of which begins a line."""
    count = -(-len(retelling.text) // (_LONGEST_PART * min(width, READABLE_WIDTH)))
    parts: list[list[Text]] = [[] for _ in range(count)]
    before = 0
    for each in retelling.sentences:
        middle = before + len(each.text) // 2
        parts[middle * count // len(retelling.text)].append(
            Text.assemble((each.text, _RETOLD[each.tone]))
        )
        before += len(each.text) + 1
    for part in filter(None, parts):
        yield Segment("▸ ", palette.KEY), Segment("  "), Text(" ").join(part)


def _margin_note(lesson: Lesson) -> Iterator[Block]:
    bar = Segment("  │ ", palette.KEY)
    yield (
        bar,
        bar,
        Text.assemble((f"{lesson.title}. ", palette.TITLE), (lesson.brief, palette.QUIET)),
    )


def _with_dice_marked(words: str, dice: Iterable[Span]) -> Text:
    text = Text.assemble((words, palette.QUIET))
    for start, end in dice:
        text.stylize(DIE, start, end)
    return text


def check_text(check: events.Check) -> Text:
    if check.secret:
        return Text.assemble((narration.describe(check), palette.QUIET))
    return Text.assemble(
        (check.what, palette.PROSE),
        (" · ", palette.QUIET),
        _with_dice_marked(narration.arithmetic(check), narration.dice_in_arithmetic(check)),
        (" → ", palette.QUIET),
        (narration.verdict(check), palette.TONES[check.tone] + Style(bold=True)),
    )


def _blocks(event: Event) -> Iterator[Block]:
    flush, indent, hang = Segment(""), Segment("  "), Segment("    ")
    words = narration.describe(event)
    match event:
        case events.Paragraph():
            yield flush, flush, event
        case events.Scene(title=title) if title:
            yield flush, flush, Text.assemble((title, palette.TITLE))
        case events.Heading(text):
            yield flush, flush, Text.assemble((f"── {text} ──", palette.KEY))
        case events.Document():
            bar = Segment("▌ ", palette.INK)
            yield bar, bar, Text.assemble((event.title, palette.INK + Style(bold=True)))
            for paragraph in event.paragraphs:
                yield bar, bar, Text()
                yield bar, bar, paragraph
        case events.Check():
            yield indent, hang, check_text(event)
        case events.Note(text, tone) if text:
            yield indent, hang, Text.assemble((text, palette.TONES[tone]))
        case events.Roll() if words:
            yield indent, hang, _with_dice_marked(words, [narration.dice_in_amount(event)])
        case events.Answer() if words:
            yield (
                flush,
                indent,
                Text.assemble((f"› {words[2:]}", palette.QUIET + Style(italic=True))),
            )
        case events.Ending(kind):
            yield (
                flush,
                flush,
                Text.assemble((f"── {narration.ENDING_TITLES[kind]} ──", palette.TITLE)),
            )
