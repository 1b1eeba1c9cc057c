"""The system's table: with a roll explained and lit in it, or as a calculator."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Key
from textual.widgets import Static

from gravelight.core.events import AnyRoll, Check
from gravelight.core.grammar import capitalised
from gravelight.core.narration import verdict
from gravelight.core.odds import percent
from gravelight.core.views import Query
from gravelight.engine.system import System
from gravelight.engine.tutor import explanation, query_after, within_dials
from gravelight.tui import palette
from gravelight.tui.screens.base import PagedPanel, Panel, PanelPage
from gravelight.tui.tables import glossary, odds_table, reference_grid

_CELL_WIDTH = 6
_FEWEST_ROWS = 3
_WIDEST = 79  # inside the panel, with room for a scrollbar
_STEADY_HEIGHT = 33  # so that the panel does not jump from one roll to the next
_FRAME = 3  # lines of border and footer


class TablePanel(PagedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "dismiss", "Close", show=False),
        Binding("left", "turn(-1)", "Earlier roll", priority=True),
        Binding("right", "turn(1)", "Later roll", priority=True),
        Binding("o", "odds", "Odds calculator"),
    ]

    def __init__(self, system: System, rolls: Sequence[AnyRoll], start: int | None = None) -> None:
        """Unless told where to start, it opens at the last check that was made in the open."""
        if start is None:
            checks = (n for n, e in enumerate(rolls) if isinstance(e, Check) and not e.secret)
            start = max(checks, default=-1)
        super().__init__(max(1, len(rolls)), start)
        self.system, self.rolls = system, rolls

    @property
    def roll(self) -> AnyRoll | None:
        return self.rolls[self.index] if self.rolls else None

    def on_resize(self) -> None:
        self.query_one(".panel").styles.min_height = min(_STEADY_HEIGHT, self.size.height - 1)
        self.action_turn(0)

    def leaf(self, index: int) -> PanelPage:
        roll = self.roll
        check = roll if isinstance(roll, Check) and not roll.secret else None
        reference = self.system.reference(check)
        title = reference.title + (
            f" · roll {index + 1} of {self.leaves}" if self.leaves > 1 else ""
        )
        words = self._explained(roll)
        if roll and not check:
            return title, words
        # The lit cell stays in sight under the words, though other rows may have to give way.
        room = self.app.size.height - _FRAME - self._height(words) - len(reference.corner) - 1
        rows = max(_FEWEST_ROWS, room) if reference.lit_cell else None
        grid = reference_grid(reference, _CELL_WIDTH, rows)
        key = glossary(reference.key, reference.lit_codes)
        return title, Group(words, Text(), grid, Text(), key)

    def _explained(self, roll: AnyRoll | None) -> RenderableType:
        if roll is None:
            return Text("Nothing has been rolled yet.", palette.QUIET)
        heading = Text.assemble((roll.what, palette.PROSE + Style(bold=True)))
        if isinstance(roll, Check) and not roll.secret:
            heading.append(f" → {verdict(roll)}", palette.TONES[roll.tone] + Style(bold=True))
        return Group(heading, glossary(explanation(self.system.tutor, roll), titled=False))

    def _height(self, words: RenderableType) -> int:
        console, width = self.app.console, min(_WIDEST, self.app.size.width - 5)
        return len(console.render_lines(words, console.options.update_width(width)))

    def action_odds(self) -> None:
        self.app.switch_screen(OddsPanel(self.system, query_after(self.system.tutor, self.roll)))


class OddsPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "dismiss", "Close", show=False),
        Binding("up", "score(1)", "Score +", key_display="0-9 ↑", priority=True),
        Binding("down", "score(-1)", "Score −", priority=True),
        Binding("backspace", "erase", "Erase a digit", show=False),
        Binding("minus", "negate", "Change the score's sign", show=False),
        Binding("right", "against(1)", "Against +", priority=True),
        Binding("left", "against(-1)", "Against −", priority=True),
        Binding("k", "key", "Kind of check"),
    ]
    heading = "Odds"

    def __init__(self, system: System, asked: Query) -> None:
        super().__init__()
        self.tutor, self.asked = system.tutor, asked
        self._typing = False  # then a digit adds to the score; else it begins another

    def contents(self) -> ComposeResult:
        yield Static(self._worked_out(), id="odds")

    def _worked_out(self) -> RenderableType:
        odds = self.tutor.odds(self.asked)
        score, against = self.tutor.dials(self.asked.key)
        question = Text.assemble(
            f" {capitalised(score.name)} ",
            (f" {self.asked.score} ", palette.LIT),
            f", {against.name} ",
            (f" {self.asked.against} ", palette.LIT),
            ": ",
            (f"{percent(odds.success)} to succeed", palette.INK + Style(bold=True)),
        )
        gap = (
            [Text()] if self.app.size.height > _STEADY_HEIGHT else []
        )  # a short screen has none to spare
        grid = reference_grid(odds.reference, _CELL_WIDTH)
        return Group(question, *gap, odds_table(odds), *gap, grid)

    def _ask(self, asked: Query, *, typing: bool = False) -> None:
        if asked == within_dials(self.tutor, asked):
            self.asked, self._typing = asked, typing
            self.query_one("#odds", Static).update(self._worked_out())

    def on_key(self, event: Key) -> None:
        if event.key.isdecimal() and event.key.isascii():
            longer = int(f"{self.asked.score}{event.key}")
            fits = self._typing and longer in self.tutor.dials(self.asked.key)[0].values
            self._ask(replace(self.asked, score=longer if fits else int(event.key)), typing=True)

    def on_mouse_scroll_up(self) -> None:
        self.action_score(1)

    def on_mouse_scroll_down(self) -> None:
        self.action_score(-1)

    def action_erase(self) -> None:
        self._ask(replace(self.asked, score=int(self.asked.score / 10)), typing=True)

    def action_negate(self) -> None:
        self._ask(replace(self.asked, score=-self.asked.score), typing=self._typing)

    def action_score(self, step: int) -> None:
        self._ask(replace(self.asked, score=self.asked.score + step))

    def action_against(self, step: int) -> None:
        self._ask(replace(self.asked, against=self.asked.against + step))

    def action_key(self) -> None:
        keys = self.tutor.keys
        key = keys[(keys.index(self.asked.key) + 1) % len(keys)]
        self._ask(within_dials(self.tutor, replace(self.asked, key=key)))
