"""Textual's driver for a terminal that is in the same page, and needs no thread."""

from collections.abc import Iterable
from typing import Any

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.driver import Driver
from textual.events import Resize
from textual.geometry import Size
from textual.message import Message

from gravelight.browser.in_page.page import Page

# No cursor; report the mouse's buttons and moves; mark what is pasted.
_APPLICATION_MODE = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"


class PageDriver(Driver):
    def __init__(self, app: App[Any], page: Page, size: tuple[int, int] | None) -> None:
        super().__init__(app, size=size)
        self._page, self._parser = page, XTermParser()

    @property
    def is_web(self) -> bool:
        return True

    def write(self, data: str) -> None:
        self._page.write(data)

    def start_application_mode(self) -> None:
        self.write(_APPLICATION_MODE)
        if self._size:
            self.resize(*self._size)

    def disable_input(self) -> None:
        """The page stops passing it on."""

    def stop_application_mode(self) -> None:
        """The page's cover hides the terminal."""

    def resize(self, columns: int, rows: int) -> None:
        self._size = size = Size(columns, rows)
        self.send_message(Resize(size, size))

    def feed(self, data: str) -> None:
        self._send(self._parser.feed(data))
        if data.endswith("\x1b"):  # the parser waits to see if it begins a sequence
            self._loop.call_later(ESCAPE_DELAY * 1.1, lambda: self._send(self._parser.tick()))

    def _send(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.process_message(message)
