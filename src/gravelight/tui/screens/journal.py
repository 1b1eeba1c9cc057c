"""The journal: handouts and facts, the player's notes, and the story so far."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from gravelight.core.errors import GravelightError
from gravelight.core.events import AnyRoll, Event, Note
from gravelight.play.journal import TITLES, Journal, Mention, Part
from gravelight.play.markdown import export
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.tui import palette
from gravelight.tui.app_base import BaseApp
from gravelight.tui.panes.story_page import RollPage
from gravelight.tui.screens.base import Panel
from gravelight.tui.screens.panels import ChoicePanel, LinePanel
from gravelight.tui.screens.search import SearchPanel
from gravelight.tui.screens.table import TablePanel
from gravelight.tui.widgets.canvas import Canvas

_LEAF = 60  # events laid out at a time, so that a long story is no slower than a short one
_PARTS = tuple(TITLES)
_EMPTY = {
    "papers": "Papers that you find, and facts that you learn, are kept here.",
    "notes": "Press a to write a note. Notes are saved with the game, and outlast an undo.",
    "story": "Nothing has happened yet.",
}


class JournalPanel(Panel[None]):
    DEFAULT_CSS = """
    JournalPanel #parts { padding: 0 1; margin-bottom: 1; link-style: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "dismiss", "Close", show=False),
        Binding("right,tab", "shift(1)", "Next part", priority=True),
        Binding("left,shift+tab", "shift(-1)", "Previous part", show=False, priority=True),
        Binding("space,pagedown,down", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup,up", "turn(-1)", "Read back", show=False, priority=True),
        Binding("home", "first", "To the start", show=False, priority=True),
        Binding("end", "last", "To the end", show=False, priority=True),
        Binding("t", "explain", "Explain the last roll in sight", show=False),
        Binding("slash", "search", "Search"),
        Binding("a", "add_note", "Add a note"),
        Binding("d", "delete_note", "Delete"),
        Binding("e", "export", "Export"),
    ]
    heading = "Journal"

    def __init__(self, playthrough: Playthrough, saves: Saves) -> None:
        super().__init__()
        self.playthrough, self.saves, self.journal = playthrough, saves, Journal(playthrough)
        self.part: Part = "papers"
        self.events: Sequence[Event] = ()
        self.start = self.end = 0  # of the events that are on the page
        self.sought = ""
        self.page = RollPage(self._open_rolls, framed=False)

    def _open_rolls(self, rolls: Sequence[AnyRoll], start: int) -> None:
        self.app.push_screen(TablePanel(self.playthrough.game.system, rolls, start))

    def contents(self) -> ComposeResult:
        yield Static(id="parts")
        yield Canvas(self.page)

    def on_mount(self) -> None:
        self.action_open("papers")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "delete_note" or (self.part == "notes" and bool(self.playthrough.notes))

    def action_open(self, part: Part) -> None:
        self.part, self.events = part, self.journal[part] or (Note(_EMPTY[part]),)
        self.query_one("#parts", Static).update(Text("  ").join(map(self._tab, _PARTS)))
        self.refresh_bindings()
        (self.action_first if part == "papers" else self.action_last)()

    def _tab(self, part: Part) -> Text:
        if part == self.part:
            return Text.assemble((f"[{TITLES[part]}]", palette.TITLE))
        click = Style(meta={"@click": f"screen.open('{part}')"})
        return Text.assemble((f" {TITLES[part]} ", palette.QUIET + click))

    def action_shift(self, step: int) -> None:
        self.action_open(_PARTS[(_PARTS.index(self.part) + step) % len(_PARTS)])

    def action_first(self) -> None:
        self._show(0, _LEAF)

    def action_last(self) -> None:
        self._show(len(self.events) - _LEAF, len(self.events), to_the_end=True)

    def _show(self, start: int, end: int, at: int = 0, *, to_the_end: bool = False) -> None:
        """Lay out a stretch of the events, with those before `at` dimmed."""
        self.start, self.end = max(0, start), min(end, len(self.events))
        leaf = self.events[self.start : self.end]
        self.page.show(leaf, max(0, at - self.start), to_the_end=to_the_end)
        self.page.canvas.redraw()
        sides = ["PgUp: earlier"] if self.start else []
        sides += ["PgDn: later"] if self.end < len(self.events) else []
        self.query_one(".panel").border_subtitle = " · ".join(sides)

    def action_turn(self, pages: int) -> None:
        if not self._turn_the_leaf(pages):
            self.page.turn(pages)

    def _turn_the_leaf(self, pages: int) -> bool:
        """Lay out the next stretch, if this one is read to its edge. Return whether it did."""
        page = self.page
        if pages > 0 and not page.has_more and self.end < len(self.events):
            self._show(self.end, self.end + _LEAF)
        elif pages < 0 and not page.top and self.start:
            self._show(self.start - _LEAF, self.start, to_the_end=True)
        else:
            return False
        return True

    def on_mouse_scroll_down(self) -> None:
        self._turn_the_leaf(1)

    def on_mouse_scroll_up(self) -> None:
        self._turn_the_leaf(-1)

    def action_explain(self) -> None:
        self.page.explain_the_roll_in_sight()

    def action_search(self) -> None:
        def go_to(mention: Mention | None) -> None:
            self.sought = panel.sought
            if mention:
                self.action_open(mention.part)
                self._show(mention.index - _LEAF // 4, mention.index + _LEAF, mention.index)

        panel = SearchPanel(self.journal, self.sought)
        self.app.push_screen(panel, go_to)

    def action_add_note(self) -> None:
        def add(text: str | None) -> None:
            if text:
                self.playthrough.add_note(text)
                self._keep_notes()

        self.app.push_screen(LinePanel("A note", "Write it, then press Enter:"), add)

    def action_delete_note(self) -> None:
        def delete(index: int | None) -> None:
            if index is not None:
                self.playthrough.delete_note(index)
                self._keep_notes()

        notes = [note.text for note in self.playthrough.notes]
        self.app.push_screen(ChoicePanel("Delete which note?", notes), delete)

    def _keep_notes(self) -> None:
        self.action_open("notes")
        self.gravelight.autosave(self.playthrough)

    def action_export(self) -> None:
        export_and_tell(self.gravelight, self.playthrough)


def export_and_tell(app: BaseApp, playthrough: Playthrough) -> None:
    try:
        path = export(playthrough, app.saves, in_full=app.settings.full_view)
    except GravelightError as error:
        app.notify(str(error), title="Not exported", severity="error", markup=False)
    else:
        app.hand_over(path, "Exported as Markdown")
