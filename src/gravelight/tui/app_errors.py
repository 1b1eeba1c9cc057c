"""The part of the app that answers for an internal error, and for being told to stop."""

import asyncio
import os
import select
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import TYPE_CHECKING, Any

from gravelight.core.errors import GravelightError
from gravelight.storage.host import IN_A_PAGE
from gravelight.tui.app_settings import SettingsApp

if TYPE_CHECKING:
    from gravelight.play.saves import Saves


class GuardedApp(SettingsApp):
    saves: "Saves"
    _last_words = ""
    _was_stopped = False

    @property
    def stage(self) -> object:
        """The game or the wizard that is before the player."""
        raise NotImplementedError

    def report(self, heading: str, error: GravelightError) -> None:
        """Show the error in a panel."""
        raise NotImplementedError

    def run(self, **options: Any) -> None:
        super().run(**options)
        if self._last_words:
            sys.exit(f"{self._last_words}\nIf the app meets it again, --plain may not.")
        if self._was_stopped:
            raise KeyboardInterrupt

    def on_mount(self) -> None:
        if sys.platform != "win32" and not (self.is_headless or IN_A_PAGE):
            for each in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(each, self._stop)
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, self._hang_up)
            if os.isatty(0):
                Thread(target=self._go_with_the_terminal, daemon=True).start()

    def _go_with_the_terminal(self) -> None:
        """Exit when the terminal closes. If no SIGHUP came, Textual would spin for ever."""
        watch = select.poll()
        watch.register(0, select.POLLHUP)
        if any(events & select.POLLHUP for _, events in watch.poll()):
            self._hang_up()

    def _hang_up(self) -> None:
        try:
            self.saves.close()
        finally:
            os._exit(1)

    def _stop(self) -> None:
        """Exit between keys, with the terminal put back as it was."""
        self._was_stopped = True
        self.exit()

    async def run_action(self, *action: Any, **options: Any) -> bool:
        with self.guarded():
            return await super().run_action(*action, **options)
        return True

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Report an internal error in the block, and let play go on."""
        try:
            yield
        except Exception as error:
            told = GravelightError(self._account_of(error, leaving=False))
            self.report("Something has gone wrong", told)
            self._exception = self._exception or error  # for `run_test` to raise

    def _handle_exception(self, error: Exception) -> None:
        """Write a report before Textual closes the app. It has no public hook for this."""
        self._last_words = self._last_words or self._account_of(error, leaving=True)
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        self.panic()  # with no traceback

    def _account_of(self, error: Exception, *, leaving: bool) -> str:
        from gravelight.play.error_reports import report

        return report(error, self.saves, self.stage, leaving=leaving)
