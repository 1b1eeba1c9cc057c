"""Pages of a game: their rolls open at a click, their dice land, and the guide writes in them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import cast

from rich.segment import Segment
from textual.geometry import Offset
from textual.timer import Timer

from gravelight.core.events import AnyRoll, Event, Heading
from gravelight.core.narration import rolls_told
from gravelight.core.retelling.story import Retelling
from gravelight.core.views import Lesson
from gravelight.engine.guide import lessons_due, offer
from gravelight.engine.system import System
from gravelight.play.history import History
from gravelight.play.page import before_the_page
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import Reteller
from gravelight.tui import palette
from gravelight.tui.app_base import BaseApp
from gravelight.tui.panes.page import Entry, Page
from gravelight.tui.panes.pane import Line

OpenRolls = Callable[[Sequence[AnyRoll], int], object]  # all on the page, and which to start at
TUMBLES = 4
TUMBLE_SECONDS = 0.07
_HOW = "Press t, or click a roll, to see why. Press ? then g for the whole guide, or for no notes."
_HOW_FREE = "Keys go to your line until you press Esc."
_HOW_RETOLD = (
    "Press →, or click a line marked ▸, for its dice and their notes. "
    "Press ? then g for the whole guide."
)


class RollPage(Page):
    """A click opens a retold line to its rolls, and a roll to its explanation."""

    def __init__(self, open_rolls: OpenRolls, *, framed: bool = True) -> None:
        super().__init__(framed=framed)
        self._open_rolls = open_rolls
        self._reteller = Reteller()
        self._page: Sequence[Entry] = ()  # with every retold line closed
        self._page_new_from = 0
        self._opened: list[Retelling] = []
        self._game: Playthrough | None = None
        self._in_full = True
        self._earlier: tuple[Event, ...] = ()  # from the log, for a player who has read back

    def show_game(self, playthrough: Playthrough, *, in_full: bool) -> None:
        self._game, self._in_full, self._earlier = playthrough, in_full, ()
        self._show_events(playthrough)

    def _show_events(self, playthrough: Playthrough) -> None:
        earlier = self._earlier
        if self._in_full:
            self.show(earlier + playthrough.page, len(earlier) + playthrough.new_from)
        else:
            page = self._reteller.page_of(playthrough, earlier).compacted()
            self.show(page.entries, page.new_from, to_the_end=not page.is_news)

    def scroll(self, lines: int) -> bool:
        if lines < 0 and not self.top:
            self._read_back()
        return super().scroll(lines)

    def _read_back(self) -> None:
        """Put more of the story above the page, and keep the same lines in sight."""
        game, size, length = self._game, self._laid_out_for, self.length
        if not (game and size):
            return
        if more := before_the_page(History(game.log).story(), self._earlier + game.page):
            self._earlier, was_read = more + self._earlier, self.all_read
            self._show_events(game)
            self.fit(*size)
            self.top, self.all_read = max(0, self.length - length), was_read

    def show(self, page: Sequence[Entry], new_from: int = 0, *, to_the_end: bool = False) -> None:
        self._page, self._page_new_from, self._opened = page, new_from, []
        super().show(*self._arranged(), to_the_end=to_the_end)

    def _arranged(self) -> tuple[list[Entry], int]:
        """Return all that is to be drawn, and where the new part of it starts."""
        page, new_from = self._page, self._page_new_from
        old, new = ([*self._spread(part)] for part in (page[:new_from], page[new_from:]))
        return [*old, *new], len(old)

    def _spread(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        for entry in entries:
            yield entry
            if isinstance(entry, Retelling) and self._is_open(entry):
                yield from entry.events

    def _is_open(self, retelling: Retelling) -> bool:
        return any(each is retelling for each in self._opened)

    def _turn_over(self, retelling: Retelling) -> None:
        """Open a retold line, or close it."""
        others = [each for each in self._opened if each is not retelling]
        self._opened = others if self._is_open(retelling) else [*others, retelling]
        entries, new_from = self._arranged()
        first = next(index for index, each in enumerate(entries) if each is retelling)
        last = first + len([*self._spread([retelling])]) - 1
        self.rearrange(entries, new_from, first, last)
        self.canvas.redraw()

    def open_a_line(self) -> None:
        """Open the last retold line that is closed, and not below the edge of the page."""
        for entry in reversed(self._entries[: self._last_in_sight + 1]):
            if isinstance(entry, Retelling) and not self._is_open(entry):
                self._turn_over(entry)
                return

    def close_a_line(self) -> None:
        if self._opened:
            self._turn_over(self._opened[-1])

    def _opens_at(self, at: Offset | None) -> int | None:
        """Return the index among the entries of the roll or retold line at that point, if any."""
        index = None if at is None else self.entry_at(at)
        opens = index is not None and isinstance(self._entries[index], AnyRoll | Retelling)
        return index if opens else None

    def hover(self, at: Offset | None) -> bool:
        return self._opens_at(at) is not None

    def click(self, at: Offset) -> None:
        if (index := self._opens_at(at)) is None:
            return
        if isinstance(entry := self._entries[index], Retelling):
            self._turn_over(entry)
        else:
            self._explain(len(_rolls(self._entries[:index])))

    @property
    def _last_in_sight(self) -> int:
        bottom = self.top + self.room
        return max((index for index in self._entry_on[:bottom] if index is not None), default=0)

    def explain_the_roll_in_sight(self) -> None:
        """Explain the last roll that is not below the edge of the page."""
        self._explain(max(0, len(_rolls(self._entries[: self._last_in_sight + 1])) - 1))

    def _explain(self, start: int) -> None:
        self._open_rolls(_rolls(self._entries), start)


def _rolls(entries: Sequence[Entry]) -> list[AnyRoll]:
    return rolls_told(each for each in entries if not isinstance(each, Lesson | Retelling))


class StoryPage(RollPage):
    def __init__(self, system: System, open_rolls: OpenRolls) -> None:
        super().__init__(open_rolls)
        self.system = system
        self._events: Sequence[Event] = ()
        self._is_free = False
        self._notes: list[tuple[Entry, Lesson]] = []  # each after the event that it follows
        self._tumbles_left = 0

    @property
    def gravelight(self) -> BaseApp:
        return cast(BaseApp, self.canvas.app)

    @cached_property
    def _tumbling(self) -> Timer:
        return self.canvas.set_interval(TUMBLE_SECONDS, self.tumble, pause=True)

    def show_game(self, playthrough: Playthrough, *, in_full: bool) -> None:
        self._is_free = playthrough.game.is_free
        if playthrough.page is not self._events:
            new = playthrough.page[playthrough.new_from :]
            self._teach(new)
            lands = in_full and self._events and self.gravelight.settings.motion and _rolls(new)
            self._events, self._tumbles_left = playthrough.page, TUMBLES if lands else 0
            if lands:
                self._tumbling.reset()
        super().show_game(playthrough, in_full=in_full)

    def _teach(self, events: Sequence[Event]) -> None:
        """Add the guide's notes for new events. One that was never in sight waits for another."""
        settings = self.gravelight.settings
        self._notes = [note for note in self._notes if note[1].id in settings.taught]
        if events and not settings.guide_seen:
            due = lessons_due(self.system, events, settings.taught)
            self._notes += [(events[index], lesson) for index, lesson in due]

    def _arranged(self) -> tuple[list[Entry], int]:
        (entries, new_from), settings = super()._arranged(), self.gravelight.settings
        if not settings.guide_seen:
            how = _HOW if self._in_full else _HOW_RETOLD
            how = f"{_HOW_FREE} {how}" if self._is_free else how
            entries[new_from:new_from] = offer(
                self.system, how, settings.taught, is_free=self._is_free
            )
        if not self._in_full and self._events and isinstance(last := self._events[-1], Heading):
            entries += self._notes_on(last)  # on the round to come, whose heading is held back
        return entries, new_from

    def _spread(self, entries: Sequence[Entry]) -> Iterator[Entry]:
        """Set in the guide's notes. One on a roll is seen only where the roll is."""
        for entry in super()._spread(entries):
            yield entry
            if self._in_full or not isinstance(entry, Heading):
                yield from self._notes_on(entry)

    def _notes_on(self, entry: Entry) -> list[Lesson]:
        return [lesson for after, lesson in self._notes if after is entry]

    def painted(self) -> None:
        if not self.gravelight.settings.guide_seen:
            self.canvas.call_later(self._remember_notes_read)

    def _remember_notes_read(self) -> None:
        """Mark as taught the notes whose last line is in sight."""
        top, taught = self.top, self.gravelight.settings.taught
        bottom = top + self.room
        ended = set(self._entry_on[top:bottom]) - set(self._entry_on[bottom : bottom + 1])
        read = [
            entry.id
            for index, entry in enumerate(self._entries)
            if index in ended and isinstance(entry, Lesson) and entry.id not in taught
        ]
        if read:
            self.gravelight.remember(taught=(*taught, *read))

    def tumble(self) -> None:
        self._tumbles_left = max(0, self._tumbles_left - 1)
        if not self._tumbles_left:
            self._tumbling.pause()
        self.canvas.redraw()

    def line(self, number: int) -> Line:
        line = super().line(number)
        is_landing = self._tumbles_left and number >= self._first_new_line
        return [self._in_the_air(segment) for segment in line] if is_landing else line

    def _in_the_air(self, segment: Segment) -> Segment:
        """Show a die as it tumbles. The faces are counted on from the real one, and not rolled."""
        text, style, _ = segment
        if not (style and style.meta.get("die")):
            return segment
        turned = (  # from 1 to 6, which any die can show
            str((int(each) - 1 + self._tumbles_left * (1 + 4 * place)) % 6 + 1)
            if each.isdigit()
            else each
            for place, each in enumerate(text)
        )
        return Segment("".join(turned), style + palette.LIT)
