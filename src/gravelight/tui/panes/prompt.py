"""A prompt's options: a list, and those that have a letter of their own."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain

from rich.segment import Segment
from rich.text import Text
from textual.geometry import Offset

from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.tui import palette
from gravelight.tui.panes.hanging import Hanging
from gravelight.tui.panes.pane import Line, Pane, fitted
from gravelight.tui.panes.pieces import Buttons
from gravelight.tui.panes.scrolling import Scrolling

Choose = Callable[[Option], object]
_SIGN = len(" ▼ 10 more")  # columns that a long list keeps clear, to say so


def key_of(prompt: OptionPrompt, option: Option) -> str:
    """Return the option's key: 0 is the tenth, and those after it are reached by arrow."""
    key = "" if option.locked else prompt.key_for(option)
    return key if len(key) < 2 else {"10": "0"}.get(key, "·")


def is_listed(prompt: Prompt, option: Option) -> bool:
    """One with a letter is listed only to be highlighted, or to say why it is locked."""
    is_sensible = isinstance(prompt, OptionPrompt) and option is prompt.sensible
    return not option.key or bool(option.locked) or is_sensible


def _terms(text: str) -> set[str]:
    return set(re.findall(r"[\w%]+", text))


class Letters(Buttons):
    def __init__(self, choose: Choose) -> None:
        super().__init__()
        self._choose = choose

    def show(self, options: Iterable[Option]) -> None:
        self.offer(
            (Text.assemble((f"{each.key} ", palette.KEY), each.label), partial(self._choose, each))
            for each in options
        )


class Breakdown(Pane):
    """The working of the highlighted option. It only grows, so that the list does not jump."""

    def __init__(self) -> None:
        self._lines_for: Callable[[int], list[Line]] = lambda _: []
        self._tallest: dict[int, int] = {}  # by width

    def show(self, words: str) -> None:
        self._lines_for = Hanging("", Text.assemble((words, palette.QUIET))).lines

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return self._lines_for(width)

    def height_for(self, width: int) -> int:
        self._tallest[width] = max(self._tallest.get(width, 0), len(self._lines_for(width)))
        return self._tallest[width]


class Choices(Scrolling):
    def __init__(self, choose: Choose) -> None:
        self._choose = choose
        self.show(None)

    def show(self, prompt: OptionPrompt | None, *, in_brief: bool = False) -> None:
        """With `in_brief`, each option has only its summary beside it."""
        self._listed = [e for e in prompt.all_options if is_listed(prompt, e)] if prompt else []
        self._beside = [each.summary if in_brief else each.detail for each in self._listed]
        self._entries = [
            Hanging.entry(key_of(prompt, each), each.label, beside, dim=bool(each.locked))
            for each, beside in zip(self._listed, self._beside, strict=True)
            if prompt
        ]
        self.is_abridged = in_brief and any(each.summarise is not str for each in self._listed)
        self._open = [index for index, each in enumerate(self._listed) if not each.locked]
        self._owners: list[int] = []  # each line's index among the options
        self._hovered: int | None = None
        self._signs: dict[int, int] = {}  # the way that each scrolls, by its row
        self.top = 0
        sensible = (n for n, index in enumerate(self._open) if self._listed[index].sensible)
        self.move_to(next(sensible, 0))

    @property
    def breakdown(self) -> str:
        """The highlighted option's working, unless it says no more than is beside it already."""
        if not (self.is_abridged and self._open):
            return ""
        index = self._open[self.place]
        working = self._listed[index].breakdown
        adds_nothing = _terms(working) <= _terms(self._beside[index])
        return "" if adds_nothing else f"({self._entries[index].key}) {working}"

    def move_to(self, place: int) -> None:
        """Move the cursor among the open options. It goes round at the ends."""
        self.place, self._has_moved = place % max(1, len(self._open)), True

    @property
    def highlighted(self) -> Option | None:
        return self._listed[self._open[self.place]] if self._open else None

    def choose_this(self) -> None:
        if option := self.highlighted:
            self._choose(option)

    def height_for(self, width: int) -> int:
        return sum(len(entry.lines(width)) for entry in self._entries)

    def lines(self, width: int, height: int) -> Sequence[Line]:
        has_bar = self.height_for(width) > height
        wrapped = [entry.lines(width - (_SIGN + 1 if has_bar else 0)) for entry in self._entries]
        self._owners = [index for index, lines in enumerate(wrapped) for _ in lines]
        self.length, self.room = len(self._owners), height
        cursor = self._open[self.place] if self._open else None
        if self._has_moved and cursor is not None:
            first = self._owners.index(cursor)
            self.top = min(first, max(self.top, first + len(wrapped[cursor]) - height))
        self._has_moved = False
        self.scroll(0)
        shades = {self._hovered: palette.HOVERED, cursor: palette.CURSOR}
        in_sight = [*zip(self._owners, chain(*wrapped), strict=True)][self.top : self.top + height]
        lines = [
            list(Segment.apply_style(fitted(line, width), shades.get(index)))
            for index, line in in_sight
        ]
        if not (has_bar and lines):
            return lines
        self._signs = {}
        hidden = self._owners[: self.top], self._owners[self.top + height :]
        for row, arrow, way, owners in zip((0, height - 1), "▲▼", (-1, 1), hidden, strict=True):
            if owners:
                sign = Segment(f" {arrow} {len(set(owners))} more", palette.READ_ON)
                lines[row] = [*fitted(lines[row], width - 1 - sign.cell_length), sign]
                self._signs[row] = way
        return self.with_bar(lines, width, Offset())

    def _sign_at(self, at: Offset | None) -> int:
        """Return the way that the sign at that point scrolls, or 0 if there is none."""
        is_beside = at is not None and self._bar_at.x - _SIGN <= at.x < self._bar_at.x
        return self._signs.get(at.y, 0) if at and is_beside and self.length > self.room else 0

    def _open_at(self, at: Offset | None) -> int | None:
        if at is None or self.top + at.y >= len(self._owners):
            return None
        on_the_bar = self.length > self.room and at.x == self._bar_at.x
        index = self._owners[self.top + at.y]
        return index if index in self._open and not on_the_bar else None

    def hover(self, at: Offset | None) -> bool:
        self._hovered = None if self._sign_at(at) else self._open_at(at)
        return self._hovered is not None or bool(self._sign_at(at))

    def click(self, at: Offset) -> None:
        if way := self._sign_at(at):
            self.scroll(way * max(1, self.room - 1))
            self.canvas.redraw()
        elif (index := self._open_at(at)) is not None:
            self._choose(self._listed[index])
