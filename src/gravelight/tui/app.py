"""The app, which only moves between screens. Each is imported when it is first opened, so that
the title page does not wait for the engine."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from os.path import expanduser
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.screen import Screen

from gravelight.core.errors import GravelightError
from gravelight.storage.settings import Settings, SettingsFile
from gravelight.tui.app_base import BaseApp
from gravelight.tui.screens.library import LibraryScreen
from gravelight.tui.sizes import TALL, TOWERING, VAST, WIDE
from gravelight.tui.toasts import let_late_toasts_expire

if TYPE_CHECKING:
    from gravelight.play.drafts import Draft
    from gravelight.play.playthrough import Playthrough
    from gravelight.play.preview import Preview
    from gravelight.play.saves import Saves
    from gravelight.storage.characters import Character
    from gravelight.storage.save_index import SaveEntry
    from gravelight.story.adventure import Adventure


class GravelightApp(BaseApp):
    TITLE = "Gravelight"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # for one of our own, which is made from the keys
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+p", "commands", "Commands", show=False, priority=True),
        Binding("f9", "settings", "Settings", show=False, priority=True),
        Binding("ctrl+q", "quit", "Quit", show=False, priority=True),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide"), (VAST, "-vast")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (TALL, "-tall"), (TOWERING, "-towering")]  # noqa: RUF012

    def __init__(
        self,
        saves: Saves,
        playthrough: Playthrough | None = None,
        seed: int | None = None,
        draft: Draft | None = None,
        settings: Settings | None = None,
        resumed: bool = False,
        news: str = "",
    ) -> None:
        """`seed` is for games begun from the library. With a `draft`, the app does only that.
        `settings` stand in for the remembered ones. A `resumed` game opens on its leads.
        `news` is bad news to begin with."""
        super().__init__(SettingsFile(saves.folder), settings)
        let_late_toasts_expire()
        self.saves = saves
        self.seed = seed
        self._opening_game = playthrough
        self._resumed = resumed
        self._draft, self._news = draft, news
        self._in_play: Playthrough | None = None
        self._closing_down = Event()

    @property
    def stage(self) -> object:
        wizards = (getattr(screen, "wizard", None) for screen in reversed(self.screen_stack))
        return next(filter(None, wizards), self._draft.wizard if self._draft else self._in_play)

    def on_mount(self) -> None:
        if self._draft:
            from gravelight.tui.screens.wizard import WizardScreen

            self.push_screen(WizardScreen(self._draft, self.exit))
        elif self._opening_game:
            self._open(self._opening_game)
        else:
            self.action_library()
        if self._news:
            self.report("When Gravelight last closed", GravelightError(self._news))

    def _open(self, playthrough: Playthrough) -> None:
        from gravelight.play.preview import Preview

        self.play(playthrough)
        if isinstance(playthrough, Preview):
            self.run_worker(partial(self._follow_edits, playthrough), thread=True)
        elif self._resumed:
            self._remind(playthrough)

    def on_unmount(self) -> None:
        self._closing_down.set()

    def _follow_edits(self, preview: Preview) -> None:
        from gravelight.storage.watching import edits

        for _ in edits(preview.game.adventure.path, self._closing_down):
            self.call_from_thread(self._reload, preview)

    def _reload(self, preview: Preview) -> None:
        from gravelight.tui.screens.game import GameScreen

        games = (each.playthrough for each in self.screen_stack if isinstance(each, GameScreen))
        if preview in games:
            told = preview.reload()
            self.play(preview)
            self.clear_notifications()
            if not preview.fault:
                self.notify(told, markup=False, timeout=2)

    def _go_to(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def action_library(self) -> None:
        self._in_play = None
        self._go_to(LibraryScreen())
        if news := self.saves.close():
            self.report("Not autosaved", GravelightError(news))

    async def action_quit(self) -> None:
        """Quit. A browser shows nothing once the app has closed, so any bad news comes first."""
        if self.is_web and (news := self.saves.close()):
            self.report("Not autosaved", GravelightError(news), then=self.exit)
        else:
            self.exit()

    def choose_party(self, adventure: Adventure) -> None:
        from gravelight.tui.screens.party import PartyScreen

        self.push_screen(PartyScreen(adventure))

    def new_case(self, *, sealed: bool = False) -> None:
        from gravelight.cases.party import blank_case
        from gravelight.tui.screens.new_case import NewCasePartyScreen

        screen = NewCasePartyScreen(blank_case())
        screen.choice.sealed = sealed
        self.push_screen(screen)

    def action_roster(self) -> None:
        from gravelight.tui.screens.roster import RosterScreen

        self.push_screen(RosterScreen())

    def action_case_files(self) -> None:
        from gravelight.tui.screens.case_files import CaseFilesScreen

        try:
            contents = self.saves.roster.read()
        except GravelightError as error:
            self.report("The roster cannot be read", error)
            return
        if contents.cases or contents.bestiary:
            self.push_screen(CaseFilesScreen(contents))
        else:
            self.notify("There are no case files yet.")

    def between_cases(
        self, party: Sequence[Character], then: Callable[[], object], news: str = ""
    ) -> None:
        from gravelight.engine.wizard import dice_apart
        from gravelight.play.drafts import Draft

        draft = Draft.between_cases(self.saves.folder, party, dice_apart(self.seed))
        self.see_through(draft, lambda _: then(), news)

    def see_through(
        self, draft: Draft, then: Callable[[list[Character]], object], news: str = ""
    ) -> None:
        from gravelight.tui.screens.wizard import WizardScreen

        def finish() -> None:
            try:
                made = [] if draft.wizard.prompt else draft.finish(self.saves.roster)
            except GravelightError as error:
                then([])
                self.report("Not on the roster", error)
            else:
                then(made)

        if draft.wizard.prompt:
            self.push_screen(WizardScreen(draft, finish, news))
        else:
            finish()

    def resume_draft(self, path: Path) -> None:
        from gravelight.play.drafts import Draft

        try:
            self.see_through(Draft.read(path), lambda made: self.action_roster() if made else None)
        except GravelightError as error:
            self.report("Cannot go on with this", error)

    def play(self, playthrough: Playthrough) -> None:
        from gravelight.tui.screens.ending import EndingScreen
        from gravelight.tui.screens.story import StoryScreen

        self._in_play = playthrough
        self._go_to((EndingScreen if playthrough.game.ending else StoryScreen)(playthrough))
        if playthrough.is_new:
            self.autosave(playthrough)

    def autosave(self, playthrough: Playthrough) -> None:
        try:
            if news := self.saves.autosave(playthrough):
                self.notify(news, markup=False, timeout=10)
        except GravelightError as error:
            self.clear_notifications()
            told = f"{error}\nPlay goes on, and each answer tries again."
            self.notify(told, title="Not autosaved", severity="error", markup=False)

    def resume(self, save: SaveEntry | None) -> None:
        try:
            if save:
                self.play(loaded := self.saves.load(self.saves.read(save)))
                self._remind(loaded)
        except GravelightError as error:
            self.report("Cannot load this save", error)

    def _remind(self, playthrough: Playthrough) -> None:
        from gravelight.tui.screens.leads import LeadsPanel

        if leads := playthrough.leads():
            panel = LeadsPanel(leads, partial(self.saves.hint, playthrough))
            # Not at once: the story must first be laid out for this size of screen.
            self.screen.call_after_refresh(self.push_screen, panel)

    def report(
        self, heading: str, error: GravelightError, then: Callable[[], None] = lambda: None
    ) -> None:
        from gravelight.tui.screens.panels import ErrorPanel

        self.clear_notifications()  # they would cover it
        self.push_screen(ErrorPanel(heading, error), lambda _: then())

    def action_load(self) -> None:
        from gravelight.tui.screens.load import LoadPanel

        self.push_screen(LoadPanel(self.saves), self.resume)

    def ask_for_a_file(self, heading: str, question: str, take: Callable[[Path], None]) -> None:
        from gravelight.tui.screens.panels import LinePanel

        def typed(path: str | None) -> None:
            if path:  # a file that is dragged into a terminal has quotes
                take(Path(expanduser(path.strip("'\""))))  # noqa: PTH111 (Path's can raise)

        self.push_screen(LinePanel(heading, question), typed)

    def action_settings(self) -> None:
        from gravelight.tui.screens.settings import SettingsPanel

        if isinstance(self.screen, SettingsPanel):
            self.screen.close()
        elif not any(isinstance(each, SettingsPanel) for each in self.screen_stack):
            self.push_screen(SettingsPanel())

    def action_folders(self) -> None:
        from gravelight.tui.screens.settings import FoldersPanel

        self.push_screen(FoldersPanel())

    def action_commands(self) -> None:
        from gravelight.tui.commands import Command, keyed_commands
        from gravelight.tui.screens.commands import CommandPanel
        from gravelight.tui.screens.settings import setting_commands
        from gravelight.tui.widgets.key_bar import KeyBar
        from gravelight.tui.widgets.prompt_view import PromptView

        def chosen(command: Command | None) -> None:
            if command:
                self.call_later(command.run)

        if isinstance(screen := self.screen, CommandPanel):
            screen.close()
            return
        in_the_bar = {each.binding for bar in screen.query(KeyBar) for each in bar.shown}
        keyed = [each for each in keyed_commands(screen) if each.name != "Commands"]
        keyed.sort(key=lambda each: each.binding in in_the_bar)
        listed = [
            Command(f"Answer: {option.label}", partial(view.answer, option))
            for view in screen.query(PromptView)
            for option in (view.prompt.options if view.prompt else ())
        ]
        if isinstance(screen, LibraryScreen):
            listed += screen.listing.commands()
        self.push_screen(CommandPanel([*keyed, *setting_commands(self), *listed]), chosen)

    def action_help(self) -> None:
        from gravelight.tui.screens.help import HelpPanel

        self.push_screen(HelpPanel())
