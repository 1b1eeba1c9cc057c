"""What the server runs for each tab: the app, whose terminal is at the far end of a socket."""

import json
import os
import sys
from base64 import b64encode
from pathlib import Path

from gravelight.play.saves import Saves
from gravelight.tui.app import GravelightApp
from gravelight.tui.themes import INKS

_REQUEST = 7770  # the escape code that carries a request, as in serve.js
_PART = 2**20  # bytes of a download at a time; xterm.js drops a code of over 10 MB


class ServedApp(GravelightApp):
    """The app, with what it asks of the page around its terminal."""

    CSS_PATH = "../tui/app.tcss"  # Textual looks beside the subclass

    def on_mount(self) -> None:
        self.watch(self, "theme", self._colour_the_page)
        self._request("size")  # Textual may lose one that is sent while it starts

    def _colour_the_page(self) -> None:
        inks = INKS[self.theme]
        self._request("colour", inks.page, inks.prose, inks.key)

    def download(self, name: str, content: bytes) -> None:
        """Send it with the screen's output. Textual's way opens a window, which may be blocked."""
        for start in range(0, len(content), _PART):
            self._request("part", b64encode(content[start : start + _PART]).decode())
        self._request("download", name)

    def _request(self, *words: str) -> None:
        if self._driver:
            self._driver.write(f"\x1b]{_REQUEST};{json.dumps(words)}\x07")


def run(saves: Saves, messages: Path) -> None:
    """Run the app. What a closed tab cannot be told waits in `messages` for the next."""
    waiting = []
    for path in sorted(messages.glob("*.txt")):
        waiting.append(path.read_text("utf-8"))
        path.unlink(missing_ok=True)
    last_words = ""
    try:
        ServedApp(saves, news="\n\n".join(waiting)).run()
    except SystemExit as stop:  # after an internal error
        last_words = str(stop)
    finally:
        unsaved = saves.close()
        if news := "\n".join(filter(None, (last_words, unsaved and f"Not autosaved: {unsaved}"))):
            (messages / f"{os.getpid()}.txt").write_text(news, "utf-8")


if __name__ == "__main__":
    run(Saves(Path(sys.argv[1])), Path(sys.argv[2]))
