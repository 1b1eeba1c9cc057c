"""`gravelight serve`, as its player sees it."""

import os
import select
import socket
import socketserver
import subprocess
import sys
from pathlib import Path
from threading import Thread

import pytest

from gravelight.storage.save_file import SaveFile

LOOPBACK = "127.0.0.1"
SCREEN = """Array.from({ length: terminal?.rows ?? 0 }, (_, row) =>
    terminal.buffer.active.getLine(row).translateToString(true)).join("\\n")"""
# The share of a picture's outermost pixels that are dark.
DARK_AT_THE_EDGES = """async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture, pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    const edges = [[0, 0, width, 1], [0, height - 1, width, 1], [0, 0, 1, height],
        [width - 1, 0, 1, height]];
    const pixels = edges.flatMap((edge) => [...pen.getImageData(...edge).data]);
    const reds = pixels.filter((_, at) => at % 4 == 0);
    return reds.filter((red) => red < 128).length / reds.length;
}"""


@pytest.fixture
def port(tmp_path):
    """Runs the command, and gives its port."""
    with socket.create_server((LOOPBACK, 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", "gravelight", "serve", "--port", str(port)]
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert f"http://{LOOPBACK}:{port}" in server.stdout.readline()
            yield port
        finally:
            server.terminate()


@pytest.fixture
def tunnel(port):
    """Forwards another port to the server's, byte for byte, as `ssh -L` does."""

    class Forward(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection((LOOPBACK, port)) as far:
                other = {far: self.request, self.request: far}
                while sent := (end := select.select(other, [], [])[0][0]).recv(65536):
                    other[end].sendall(sent)

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Forward) as forwarder:
        forwarder.daemon_threads = True
        Thread(target=forwarder.serve_forever, daemon=True).start()
        yield forwarder.server_address[1]
        forwarder.shutdown()


class Tab:
    def __init__(self, profile, address):
        self.page, self.errors = profile.new_page(), []
        self.page.on("pageerror", self.errors.append)
        self.page.goto(f"http://{address}")
        self.until("Warwick")

    def until(self, words):
        """Return the screen once it has these words."""
        for _ in range(600):
            if words in (screen := self.page.evaluate(SCREEN)):
                assert not self.errors
                return screen
            self.page.wait_for_timeout(100)
        raise AssertionError(f"'{words}' never came:\n{screen}")

    def press(self, key, until):
        self.page.wait_for_timeout(300)  # or the app would take it for a key held down
        self.page.keyboard.press(key)
        return self.until(until)

    def begin(self, until="The front door"):
        self.press("1", "Who goes?")
        return self.press("Enter", until)

    def download(self, key):
        with self.page.expect_download() as expected:
            self.press(key, "Sent to your browser's downloads")
        return expected.value.suggested_filename, Path(expected.value.path())

    def is_all_in_sight(self):
        drawn, window = self.page.locator(".xterm-screen").bounding_box(), self.page.viewport_size
        return all(
            0 <= drawn[start] <= window[length] - drawn[length]
            for start, length in (("x", "width"), ("y", "height"))
        )

    def dark_at_the_edges(self):
        self.page.wait_for_timeout(300)  # for the terminal to paint what it has
        return self.page.evaluate(DARK_AT_THE_EDGES, list(self.page.screenshot()))


def test_a_window_of_640_pixels_holds_the_whole_app_and_it_follows_a_change(new_profile, port):
    tab = Tab(new_profile(640, 720), f"{LOOPBACK}:{port}")
    assert tab.page.evaluate("terminal.cols") >= 80
    assert tab.is_all_in_sight()
    assert "┗━┛╹┗╸╹ ╹┗┛ ┗━╸┗━╸╹┗━┛╹ ╹ ╹" in (library := tab.until("q Quit"))
    assert "Too small" not in library
    key_bar = "".join(tab.press("r", "esc Back").split("\n")[-2:])  # the roster's has two lines
    assert ("esc Back" in key_bar, "Too small" in key_bar) == (True, False)
    tab.press("Escape", "q Quit")
    assert "Revolver 6/6" not in tab.begin()
    tab.page.set_viewport_size({"width": 1400, "height": 900})
    tab.until("Revolver 6/6")  # the party, beside the story
    assert tab.is_all_in_sight()


def test_the_page_around_the_terminal_takes_the_colour_of_the_theme(new_profile, port):
    tab = Tab(new_profile(1003, 707), f"{LOOPBACK}:{port}")
    assert tab.dark_at_the_edges() > 0.99
    tab.press("s", "Theme")
    tab.press("1", " light")
    assert tab.dark_at_the_edges() < 0.01  # a letter may touch the edge
    tab.page.reload()
    tab.until("Warwick")
    assert tab.dark_at_the_edges() < 0.01


def test_a_flow_a_journal_and_a_save_are_downloaded_through_a_tunnel(
    new_profile, tunnel, gravelight
):
    tab = Tab(new_profile(), f"localhost:{tunnel}")
    tab.begin()
    name, flow = tab.download("w")
    assert name.endswith(".flow.toml")
    assert "Severn, Massachusetts" in gravelight("run", flow).output
    tab.press("j", "e Export")
    name, journal = tab.download("e")
    assert name.endswith(".md")
    assert "Smythe's briefing" in journal.read_text("utf-8")
    tab.press("Escape", "q Library")
    tab.press("l", "Rename")
    name, save = tab.download("e")
    assert name.endswith(".save.toml")
    assert SaveFile.read(save).label.adventure == "warwick-house"
    assert tab.page.context.pages == [tab.page]  # a new window might have been blocked


def test_quitting_after_a_failed_save_says_where_the_game_is_before_it_closes(
    new_profile, port, saves_folder, tmp_path
):
    saves_folder.touch()  # so it cannot be made a folder
    tab = Tab(new_profile(640, 720), f"{LOOPBACK}:{port}")
    tab.begin(until="Not autosaved")
    tab.press("Control+q", "temporary files")
    closed = tab.page.get_by_text("Gravelight has closed")
    assert not closed.is_visible()
    (rescued,) = tmp_path.glob("gravelight-*/*.save.toml")
    assert SaveFile.read(rescued).label.adventure == "warwick-house"
    tab.press("Escape", "")
    closed.wait_for()
