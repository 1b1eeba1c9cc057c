"""The app, which only moves between screens."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

from textual.app import App
from textual.screen import Screen

from gravelight.core.errors import GravelightError
from gravelight.engine.party import between_cases
from gravelight.engine.sitting import Sitting, dice_apart
from gravelight.storage.characters import Character
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.rehearsal import Rehearsal
from gravelight.storage.save_file import SaveFile
from gravelight.storage.saves import Saves
from gravelight.storage.settings import Settings, SettingsFile
from gravelight.story.adventure import Adventure
from gravelight.tui.palette import THEME
from gravelight.tui.screens.ending import EndingScreen
from gravelight.tui.screens.game import GameScreen
from gravelight.tui.screens.leads import LeadsPanel
from gravelight.tui.screens.library import LibraryScreen
from gravelight.tui.screens.panels import ErrorPanel, HelpPanel
from gravelight.tui.screens.party import PartyScreen
from gravelight.tui.screens.roster import RosterScreen
from gravelight.tui.screens.saving import LoadPanel
from gravelight.tui.screens.sitting import SittingScreen
from gravelight.tui.screens.story import StoryScreen


class GravelightApp(App[None]):
    TITLE = "Gravelight"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide"), (156, "-vast")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-short"), (32, "-tall"), (46, "-towering")]  # noqa: RUF012

    def __init__(
        self,
        saves: Saves,
        playthrough: Playthrough | None = None,
        seed: int | None = None,
        sitting: Sitting[Any] | None = None,
        settings: Settings | None = None,
    ) -> None:
        """`seed` is for games begun from the library. With a `sitting`, the app does only that.
        `settings` stand in for the remembered ones."""
        super().__init__()
        self.saves = saves
        self.seed = seed
        self._opening_game = playthrough
        self._sitting = sitting
        self._closing_down = Event()
        self.settings_file = SettingsFile(saves.folder)
        self.settings_fault: GravelightError | None = None
        try:
            self.settings = settings or self.settings_file.read()
        except GravelightError as error:
            self.settings, self.settings_fault = Settings(), error
        self.register_theme(THEME)
        self.theme = THEME.name

    def on_mount(self) -> None:
        if self._sitting:
            self.push_screen(SittingScreen(self._sitting, self.exit))
        elif self._opening_game:
            self.play(self._opening_game)
        else:
            self.action_library()
        if isinstance(self._opening_game, Rehearsal):
            self.run_worker(partial(self._follow_edits, self._opening_game), thread=True)

    def remember(self, **changes: Any) -> None:
        """The changes hold for this sitting even if they cannot be written."""
        self.settings = replace(self.settings, **changes)
        try:
            self.settings_file.change(**changes)
        except GravelightError as error:
            self.notify(str(error), title="Not remembered", severity="error", markup=False)

    def on_unmount(self) -> None:
        self._closing_down.set()

    def _follow_edits(self, rehearsal: Rehearsal) -> None:
        for _ in rehearsal.edits(self._closing_down):
            self.call_from_thread(self._reload, rehearsal)

    def _reload(self, rehearsal: Rehearsal) -> None:
        games = (each.playthrough for each in self.screen_stack if isinstance(each, GameScreen))
        if rehearsal in games:
            told = rehearsal.reload()
            self.play(rehearsal)
            self.clear_notifications()
            if not rehearsal.fault:
                self.notify(told, markup=False, timeout=2)

    def _go_to(self, screen: Screen[None]) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        self.push_screen(screen)

    def action_library(self) -> None:
        self._go_to(LibraryScreen())

    def choose_party(self, adventure: Adventure) -> None:
        self.push_screen(PartyScreen(adventure))

    def action_roster(self) -> None:
        self.push_screen(RosterScreen())

    def between_cases(
        self, party: Sequence[Character], then: Callable[[], object], news: str = ""
    ) -> None:
        def keep() -> None:
            try:
                if sitting.prompt is None:
                    self.saves.roster.update(party, sitting.result)
            except GravelightError as error:
                self.notify(
                    str(error), title="Not kept", severity="error", markup=False, timeout=15
                )
            then()

        members = [each.member for each in party]
        sitting = between_cases(party[0].rules, members, dice_apart(self.seed))
        self.push_screen(SittingScreen(sitting, keep, news))

    def play(self, playthrough: Playthrough) -> None:
        self._go_to((EndingScreen if playthrough.game.ending else StoryScreen)(playthrough))

    def resume(self, save: SaveFile | None) -> None:
        try:
            if save:
                self.play(loaded := self.saves.load(save))
                if leads := loaded.leads():
                    # Not at once: the story must first be laid out for this size of screen.
                    self.screen.call_after_refresh(self.push_screen, LeadsPanel(leads, loaded.hint))
        except GravelightError as error:
            self.report("Cannot load this save", error)

    def report(self, heading: str, error: GravelightError) -> None:
        self.push_screen(ErrorPanel(heading, error))

    def action_load(self) -> None:
        self.push_screen(LoadPanel(self.saves), self.resume)

    def action_help(self) -> None:
        self.push_screen(HelpPanel())
