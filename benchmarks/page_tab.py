"""A published page in a tab of Playwright's, for its benchmark and its tests."""

import os
import shutil
from pathlib import Path
from time import monotonic

from playwright.sync_api import Browser, BrowserContext, Playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_SCREEN = """() => Array.from({ length: gravelight.terminal.rows }, (_, row) =>
    gravelight.terminal.buffer.active.getLine(row).translateToString(true)).join("\\n")"""
_COME_TO_REST = """async () => {
    const began = Date.now();
    do {
        await new Promise((resolve) => setTimeout(resolve, 5));
        if (Date.now() - began > 120_000) throw new Error("the app never came to rest");
    } while (gravelight.app.is_taking_input && !isStopped() || store.writing);
}"""
_FINISH_DRAWING = 'new Promise((resolve) => gravelight.terminal.write("", resolve))'


def launch_chromium(playwright: Playwright) -> Browser:
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "this needs Chromium: install it, or name it in $CHROMIUM"
    return playwright.chromium.launch(executable_path=program)


class Tab:
    def __init__(self, profile: BrowserContext, file: Path, seed: int = 1) -> None:
        """Open the file, and wait until it plays or has said that it cannot."""
        self.page, self.errors, self.requests = profile.new_page(), [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
        # From the start: Playwright may miss a chooser that opens just after it is asked to watch.
        self.page.on("filechooser", lambda _: None)
        self.page.goto(f"{file.as_uri()}#seed={seed}")
        self.wait_for_the_start()

    def wait_for_the_start(self) -> None:
        self.page.wait_for_selector("body:not([data-state=starting])")

    def reload(self) -> None:
        self.page.reload()
        self.wait_for_the_start()

    def come_to_rest(self) -> None:
        self.page.evaluate(_COME_TO_REST)
        assert not self.errors

    @property
    def screen(self) -> str:
        self.come_to_rest()
        self.page.evaluate(_FINISH_DRAWING)
        return self.page.evaluate(_SCREEN)

    def until(self, words: str) -> str:
        """Return the screen once it has these words."""
        began = monotonic()
        while True:
            if words in (screen := self.screen):
                return screen
            assert monotonic() < began + 30, f"'{words}' never came:\n{screen}"
            self.page.wait_for_timeout(100)

    def press(self, key: str, until: str = "") -> str:
        self.page.keyboard.press(key)
        return self.until(until)

    def begin(self, key: str = "1") -> str:
        """Begin a line of the library, with the party that it suggests."""
        self.press(key, "Begin")
        return self.press("Enter", "Sheet")

    def answer(self, typed: str) -> str:
        """Turn any pages before the prompt, and give a key, or a line that ends in a return."""
        while "Space: go on" in self.screen:
            self.page.keyboard.press("Space")
        self.page.keyboard.type(typed)
        return self.screen

    def download(self, key: str, folder: Path) -> Path:
        with self.page.expect_download() as expected:
            self.page.keyboard.press(key)
        expected.value.save_as(path := folder / expected.value.suggested_filename)
        return path

    def python(self, code: str) -> object:
        """Run Python in the page, and return its last expression."""
        return self.page.evaluate("(code) => gravelight.python.runPython(code)", code)
