"""The app as it runs in a published page."""

import json
from asyncio import Task
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.driver import Driver
from textual.widgets import Input

from gravelight.browser.in_page.driver import PageDriver
from gravelight.browser.in_page.loop import PageLoop
from gravelight.browser.in_page.page import Page
from gravelight.core.dice import LARGEST_SEED
from gravelight.core.errors import GravelightError
from gravelight.play.saves import Saves
from gravelight.storage.folders import saves_folder
from gravelight.tui.app import GravelightApp
from gravelight.tui.themes import INKS

_NOT_STORED = "This browser did not store it, so it lasts only while this tab is open."


class PageApp(GravelightApp):
    """start.js calls `begin`, and then `turn` after each `take_` method and whenever it is due."""

    _BASE_PATH = str(Path(__file__).parents[2] / "tui/app.py")  # for the style sheet
    _page_driver: PageDriver | None = None
    _is_uncovered = _is_typing = False
    _read_out: tuple[object, object] = (None, None)  # the game, and its position

    def __init__(self, page: Page, is_whole_game: bool, seed: str) -> None:
        super().__init__(Saves(saves_folder()), seed=_as_a_seed(seed))
        self.page, self.is_whole_game = page, is_whole_game
        self._page_loop = PageLoop()
        self._take_chosen: Callable[[Path], None] = self.bring_in
        self._to_say: deque[tuple[str, float | None]] = deque()  # once their saves are stored

    @property
    def has_a_keyboard(self) -> bool:
        """Held keys need not be guessed at: the browser marks them, and terminal.js drops them."""
        return False

    def _build_driver(
        self, headless: bool, inline: bool, mouse: bool, size: tuple[int, int] | None
    ) -> Driver:
        self._driver = self._page_driver = PageDriver(self, self.page, size)
        return self._driver

    def get_driver_class(self) -> type[Driver]:
        return PageDriver  # the usual one cannot be imported here

    def begin(self, columns: int, rows: int) -> None:
        running = self._page_loop.create_task(self.run_async(size=(columns, rows)))
        running.add_done_callback(self._has_closed)

    def _has_closed(self, running: "Task[None]") -> None:
        error = running.exception()
        self.page.closed(self._last_words or (f"Gravelight has failed: {error!r}" if error else ""))

    def turn(self) -> float | None:
        return self._page_loop.turn()

    def take_keys(self, data: str) -> None:
        if self._page_driver:
            self._page_driver.feed(data)

    def take_size(self, columns: int, rows: int) -> None:
        if self._page_driver:
            self._page_driver.resize(columns, rows)

    def take_file(self, path: str, was_asked_for: bool) -> None:
        """Take a file from the chooser, or else one that was dropped, which should be a save."""
        take = self._take_chosen if was_asked_for else self.bring_in
        self._page_loop.call_soon(self.call_later, self._take_if_text, take, Path(path))

    def _take_if_text(self, take: Callable[[Path], None], path: Path) -> None:
        """A page has no chardet, to read any encoding but the one that Gravelight writes."""
        with self.guarded():
            if _is_utf8(path):
                take(path)
            else:
                why = GravelightError(f"{path.name} is not one of Gravelight's files")
                self.report("Cannot bring this in", why)

    def on_mount(self) -> None:
        self.settings_changed.subscribe(self, lambda _: self._colour_the_page())
        self._colour_the_page()

    def _colour_the_page(self) -> None:
        self.page.set_colours(json.dumps(INKS[self.theme]._asdict()))

    def has_come_to_rest(self) -> None:
        if not self._is_uncovered and len(self.screen_stack) > 1:
            self._is_uncovered = True
            self.page.ready()
        if self._is_typing != (is_typing := isinstance(self.focused, Input)):
            self._is_typing = is_typing
            self.page.set_typing(is_typing)
        self._tell_the_screen_reader()

    def _tell_the_screen_reader(self) -> None:
        (was, position), playthrough = self._read_out, self._in_play
        self._read_out = playthrough, playthrough and playthrough.game.position
        if playthrough and (playthrough is not was or playthrough.game.position is not position):
            from gravelight.browser.in_page.reading import asked, told

            in_full, is_opening = self.settings.full_view, playthrough is not was
            news = told(playthrough, in_full=in_full, is_opening=is_opening)
            self.page.read_out(json.dumps(news), json.dumps([*asked(playthrough)]))
        elif was and not playthrough:
            self.page.read_out("[]", "[]")

    def say_saved(self, message: str, timeout: float | None = None) -> None:
        self._to_say.append((message, timeout))
        self.page.ask_if_stored()

    def take_stored(self, is_stored: bool) -> None:
        message, timeout = self._to_say.popleft()
        if is_stored:
            say = partial(super().say_saved, message, timeout)
        else:
            say = partial(self.notify, _NOT_STORED, title="Not saved", severity="error")
        self._page_loop.call_soon(self.call_later, say)

    def _account_of(self, error: Exception, *, leaving: bool) -> str:
        """Download the report's files. Whether the game is stored is for the page to say."""
        lines = []
        for line in super()._account_of(error, leaving=False).splitlines():
            if (path := Path(line.strip())).parent == self.saves.folder:
                self.download(path.name, path.read_bytes())
                lines.append(f"  {path.name}, from your browser's downloads")
            elif not line.startswith("Your game is"):
                lines.append(line)
        return "\n".join(lines)

    def download(self, name: str, content: bytes) -> None:
        self.page.download(name, content)

    def ask_for_a_file(self, heading: str, question: str, take: Callable[[Path], None]) -> None:
        self._take_chosen = take
        self.page.choose_file()

    def copy_to_clipboard(self, text: str) -> None:
        self._clipboard = text
        self.page.copy(text)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "folders"

    def action_folders(self) -> None:
        self.notify("A web page cannot read your folders. Gravelight in a terminal can.")


def _is_utf8(path: Path) -> bool:
    with suppress(UnicodeError):
        return "\0" not in path.read_text("utf-8")
    return False


def _as_a_seed(text: str) -> int | None:
    with suppress(ValueError):
        return int(text) if abs(int(text)) <= LARGEST_SEED else None
    return None
