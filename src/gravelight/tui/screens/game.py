"""What the story page and the ending page share: the page itself, and the panels."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from gravelight.core.errors import GravelightError
from gravelight.core.events import AnyRoll
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.game import Game
from gravelight.engine.tutor import rolls_at_hand
from gravelight.play.casebook import Casebook
from gravelight.play.flows.writer import write_game
from gravelight.play.named_saves import ONE_SAVE
from gravelight.play.own_files import make_folders
from gravelight.play.playthrough import Playthrough
from gravelight.play.preview import Preview
from gravelight.storage.settings import Settings
from gravelight.tui.panes.story_page import RollPage
from gravelight.tui.screens.atlas import MapPanel
from gravelight.tui.screens.author import AuthorPanel
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.screens.casebook import Bookmark, CasebookPanel
from gravelight.tui.screens.debrief import DebriefPanel
from gravelight.tui.screens.help import HelpPanel
from gravelight.tui.screens.journal import JournalPanel, export_and_tell
from gravelight.tui.screens.leads import LeadsPanel
from gravelight.tui.screens.save import SavePanel
from gravelight.tui.screens.sheet import BestiaryPanel, SheetPanel
from gravelight.tui.screens.table import TablePanel
from gravelight.tui.screens.undo import UndoPanel

_AT_WILL = "Something else, such as readying a weapon"
_VIEWS = "The full view, with every roll; or the story view"


class GameScreen(AppScreen):
    page: RollPage
    in_full: bool | None = None  # which view it is drawn in, once it is
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space,pagedown", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup", "turn(-1)", "Read back", show=False, priority=True),
        Binding("right", "open_line", "Open a line to its dice", show=False),
        Binding("left", "close_line", "Close it again", show=False),
        Binding("b", "casebook", "Casebook", tooltip="The casebook: questions and clues"),
        Binding("c", "sheet", "Sheet", tooltip="The characters' sheets", priority=True),
        Binding("j", "journal", "Journal", tooltip="Papers, notes, the story", priority=True),
        Binding("slash", "do", "Do", key_display="/", tooltip=_AT_WILL),
        Binding("equals_sign", "view", "Dice", key_display="=", tooltip=_VIEWS, priority=True),
        Binding("u", "undo", "Undo", tooltip="Take back the last answer", priority=True),
        Binding("m", "map", "Map", priority=True),
        Binding("n", "leads", "Leads", tooltip="Open leads, and hints", priority=True),
        Binding("t", "table", "Table", tooltip="A roll explained; odds", priority=True),
        Binding("k", "bestiary", "Bestiary", show=False, priority=True),
        Binding("U", "go_back", "Go back to an earlier prompt", show=False, priority=True),
        Binding("s", "save", "Save under a name", show=False, priority=True),
        Binding("w", "write_flow", "Write this game as a flow", show=False, priority=True),
        Binding("l", "app.load", "Load", show=False, priority=True),
        Binding("question_mark", "help", "Help", priority=True),
        Binding("f2", "author", "Author", priority=True),
        Binding("q", "app.library", "Library", priority=True),
    ]

    def __init__(self, playthrough: Playthrough) -> None:
        super().__init__()
        self.playthrough = playthrough
        self._bookmark = Bookmark()

    @property
    def game(self) -> Game:
        return self.playthrough.game

    def on_mount(self) -> None:
        self.gravelight.settings_changed.subscribe(self, self._follow_the_view)
        self._follow_the_view(self.gravelight.settings)

    def _follow_the_view(self, settings: Settings) -> None:
        if settings.full_view != self.in_full:
            self.in_full = settings.full_view
            self.draw()

    def draw(self) -> None:
        self.page.show_game(self.playthrough, in_full=bool(self.in_full))
        self.page.canvas.redraw()

    def action_view(self) -> None:
        self.gravelight.remember(full_view=not self.in_full)

    def action_open_line(self) -> None:
        self.page.open_a_line()

    def action_close_line(self) -> None:
        self.page.close_a_line()

    def undone(self) -> None:
        """Show the earlier prompt that the game has gone back to."""
        self.gravelight.play(self.playthrough)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "do":
            return isinstance(self.game.prompt, OptionPrompt | LinePrompt)
        if action == "casebook":  # an option that has its key, such as Back, keeps it
            options = self.game.prompt.options if self.game.prompt else ()
            return self.game.has_a_casebook and all(each.key != "b" for each in options)
        return action != "author" or isinstance(self.playthrough, Preview)

    def banner(self) -> Static:
        """Return a banner with any fault in the files that are being watched."""
        fault = self.playthrough.fault if isinstance(self.playthrough, Preview) else ""
        return Static(Content(fault), id="banner", classes="" if fault else "-empty")

    def action_author(self) -> None:
        def closed(changed: bool | None) -> None:
            if changed:
                self.gravelight.play(self.playthrough)

        assert isinstance(self.playthrough, Preview)
        self.app.push_screen(AuthorPanel(self.playthrough), closed)

    def action_turn(self, pages: int) -> None:
        self.page.turn(pages)

    def action_sheet(self) -> None:
        self.app.push_screen(SheetPanel(self.game.sheets()))

    def action_bestiary(self) -> None:
        self.app.push_screen(BestiaryPanel(self.game.bestiary()))

    def action_map(self) -> None:
        self.app.push_screen(MapPanel(self.playthrough.atlas()))

    def action_leads(self) -> None:
        hint = partial(self.gravelight.saves.hint, self.playthrough)
        self.app.push_screen(LeadsPanel(self.playthrough.leads(), hint))

    def action_casebook(self) -> None:
        with self._warning():
            panel = CasebookPanel(Casebook(self.playthrough), self._bookmark)
            self.app.push_screen(panel, self.casebook_closed)

    def casebook_closed(self, attempt: str | None) -> None:
        """Follow the player's marks, and make the attempt at will that they chose, if any."""

    def action_debrief(self) -> None:
        with self._warning():
            self.app.push_screen(DebriefPanel(self.game.debrief()))

    def action_table(self) -> None:
        self.open_rolls(rolls_at_hand(self.playthrough.page, self.playthrough.last_check))

    def open_rolls(self, rolls: Sequence[AnyRoll], start: int | None = None) -> None:
        self.app.push_screen(TablePanel(self.game.system, rolls, start))

    def action_save(self) -> None:
        def saved(name: str | None) -> None:
            if name:
                self.gravelight.say_saved(f"Saved as “{name}”", timeout=2)

        with self._warning():
            self.playthrough.case.refuse_if_ironman(ONE_SAVE)
            self.app.push_screen(SavePanel(self.gravelight.saves, self.playthrough), saved)

    def action_undo(self, turn: int | None = None) -> None:
        with self._warning():
            done = self.gravelight.saves.undo(self.playthrough, turn)
            if turn is not None or not self.gravelight.saves.autosaves.latest:
                self.gravelight.say_saved(done)
            self.undone()
            self.gravelight.saves.autosave(self.playthrough)

    def action_go_back(self) -> None:
        def chosen(turn: int | None) -> None:
            if turn is not None:
                self.action_undo(turn)

        with self._warning():
            self.app.push_screen(
                UndoPanel(self.playthrough.earlier_prompts(), self.playthrough.turns_asked()),
                chosen,
            )

    @contextmanager
    def _warning(self) -> Iterator[None]:
        try:
            yield
        except GravelightError as error:
            self.app.clear_notifications()
            self.app.notify(str(error), severity="warning", markup=False)

    def action_write_flow(self) -> None:
        path = self.gravelight.saves.free_flow_path(self.playthrough)
        try:
            write_game(self.playthrough, path)
        except GravelightError as error:
            self.notify(str(error), title="No flow written", severity="error", markup=False)
        else:
            self.gravelight.hand_over(path, "This game is written as a flow")

    def action_export(self) -> None:
        export_and_tell(self.gravelight, self.playthrough)

    def action_files(self) -> None:
        with self._warning():
            places = "\n".join(make_folders(self.gravelight.saves.folder))
            self.notify(places, title="Your files", markup=False, timeout=60)

    def action_journal(self) -> None:
        self.app.push_screen(JournalPanel(self.playthrough, self.gravelight.saves))

    def action_help(self) -> None:
        self.app.push_screen(HelpPanel(self.game.system))
