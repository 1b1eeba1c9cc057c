"""Pages of a game: their rolls open at a click, their dice land, and the guide writes in them."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import cast

from rich.segment import Segment
from textual.geometry import Offset
from textual.timer import Timer

from gravelight.core.events import AnyRoll, Event
from gravelight.core.narration import rolls_told
from gravelight.core.views import Lesson
from gravelight.engine.guide import lessons_due, offer
from gravelight.engine.system import System
from gravelight.tui import palette
from gravelight.tui.app_base import BaseApp
from gravelight.tui.panes.page import Entry, Page
from gravelight.tui.panes.pane import Line

OpenRolls = Callable[[Sequence[AnyRoll], int], object]  # all on the page, and which to start at
TUMBLES = 4
TUMBLE_SECONDS = 0.07
_HOW = "Press t, or click a roll, to see why. Press ? then g for the whole guide, or for no notes."


class RollPage(Page):
    """A click on a roll opens its explanation."""

    def __init__(self, open_rolls: OpenRolls, *, framed: bool = True) -> None:
        super().__init__(framed=framed)
        self._open_rolls = open_rolls

    def _roll_at(self, at: Offset | None) -> int | None:
        """Return the index among the entries of the roll at that point, if any."""
        index = None if at is None else self.entry_at(at)
        return index if index is not None and isinstance(self._entries[index], AnyRoll) else None

    def hover(self, at: Offset | None) -> bool:
        return self._roll_at(at) is not None

    def click(self, at: Offset) -> None:
        if (index := self._roll_at(at)) is not None:
            self._explain(len(_rolls(self._entries[:index])))

    def explain_the_roll_in_sight(self) -> None:
        """Explain the last roll that is not below the edge of the page."""
        bottom = self.top + self.room
        last = max((index for index in self._entry_on[:bottom] if index is not None), default=0)
        self._explain(max(0, len(_rolls(self._entries[: last + 1])) - 1))

    def _explain(self, start: int) -> None:
        self._open_rolls(_rolls(self._entries), start)


def _rolls(entries: Sequence[Entry]) -> list[AnyRoll]:
    return rolls_told(_events(entries))


def _events(entries: Sequence[Entry]) -> list[Event]:
    return [each for each in entries if not isinstance(each, Lesson)]


class StoryPage(RollPage):
    def __init__(self, system: System, open_rolls: OpenRolls) -> None:
        super().__init__(open_rolls)
        self.system = system
        self._page: Sequence[Entry] = ()
        self._notes: list[tuple[Entry, Lesson]] = []  # each after the event that it follows
        self._tumbles_left = 0

    @property
    def gravelight(self) -> BaseApp:
        return cast(BaseApp, self.canvas.app)

    @cached_property
    def _tumbling(self) -> Timer:
        return self.canvas.set_interval(TUMBLE_SECONDS, self.tumble, pause=True)

    def show(self, page: Sequence[Entry], new_from: int = 0, *, to_the_end: bool = False) -> None:
        if page is not self._page:
            self._teach(page[new_from:])
            lands = self._page and self.gravelight.settings.motion and _rolls(page[new_from:])
            self._page, self._tumbles_left = page, TUMBLES if lands else 0
            if lands:
                self._tumbling.reset()
        old, new = ([*self._with_notes(part)] for part in (page[:new_from], page[new_from:]))
        settings = self.gravelight.settings
        if not settings.guide_seen:
            new[:0] = offer(self.system, _HOW, settings.taught)
        super().show([*old, *new], len(old), to_the_end=to_the_end)

    def _teach(self, new: Sequence[Entry]) -> None:
        """Add the guide's notes for new events. One that was never in sight waits for another."""
        settings, events = self.gravelight.settings, _events(new)
        self._notes = [note for note in self._notes if note[1].id in settings.taught]
        if events and not settings.guide_seen:
            due = lessons_due(self.system, events, settings.taught)
            self._notes += [(events[index], lesson) for index, lesson in due]

    def _with_notes(self, events: Sequence[Entry]) -> Iterator[Entry]:
        for event in events:
            yield event
            yield from (lesson for after, lesson in self._notes if after is event)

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
