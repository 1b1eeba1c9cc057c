"""Times a published page in Chromium, beside bare Pyodide. Needs Playwright, as `make browser`."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from app import random_game, report
from measuring import measure
from page_tab import Tab, launch_chromium
from playwright.sync_api import Browser, CDPSession, sync_playwright

from gravelight.browser.publishing import npm
from gravelight.browser.publishing.pins import NPM
from gravelight.storage.library import bundled

REPEATS, SAMPLE = 5, 200
BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
window.startedAt = performance.now();
</script>"""
NOTE_THE_START = """new MutationObserver(() => {
  if (document.body.dataset.state === "playing") window.startedAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] })"""
FIRST_PAINT = 'performance.getEntriesByName("first-contentful-paint")[0].startTime'
# The terminal draws in an animation frame, so a task that is queued then follows the paint.
NOTE_EACH_KEY = """() => {
  addEventListener("keydown", (key) => (window.pressedAt = key.timeStamp), true);
  gravelight.terminal.onRender(() => setTimeout(() => (window.paintedAt = performance.now())));
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def publish(folder: Path, *adventures: str) -> Path:
    file = folder / f"{'-'.join(adventures) or 'the whole game'}.html"
    measure(sys.executable, "-m", "gravelight", "publish", *adventures, "-o", file)
    print(f"  {file.stem:30} {file.stat().st_size / 1e6:.2f} MB")
    return file


def time_of(tab: Tab, key: str, tools: CDPSession) -> tuple[float, float]:
    """Press a key. Return the seconds until its last paint, and those of the page's CPU time."""

    def work() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    tab.page.wait_for_timeout(100)  # for the paint that comes of reading the screen
    before = work()
    tab.page.keyboard.press(key)
    tab.come_to_rest()
    for _ in range(300):
        tab.page.wait_for_timeout(100)
        if tab.page.evaluate("window.paintedAt > pressedAt"):
            break
    else:
        sys.exit(f"nothing was painted for the key {key!r}")
    return tab.page.evaluate("paintedAt - pressedAt") / 1000, work() - before


def starts(chromium: Browser, file: Path, folder: Path) -> None:
    for name, content in npm.package("pyodide", NPM["pyodide"], print).items():
        (folder / name).write_bytes(content)
    (folder / "index.html").write_text(BARE)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(folder)))
    Thread(target=server.serve_forever, daemon=True).start()

    def bare() -> float:
        with chromium.new_page() as page:
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            return page.wait_for_function("window.startedAt", polling=200, timeout=0).json_value()

    def ours() -> tuple[float, float, float]:
        with chromium.new_context() as profile:
            profile.set_default_timeout(0)
            profile.add_init_script(NOTE_THE_START)
            page = (tab := Tab(profile, file)).page
            title, choice = page.evaluate(FIRST_PAINT), page.evaluate("startedAt")
            tab.begin()
            return title, choice, page.evaluate("performance.now()")

    # In turn, so that a busy spell slows both. Each has a new profile, with nothing cached.
    times = [*map(median, zip(*[(bare(), *ours()) for _ in range(REPEATS)], strict=True))]
    names = ("bare Pyodide", "the title", "the first choice", "the story, with keys at once")
    print(
        f"Start, median of {REPEATS} (the aims: the title in 1 s; a choice in twice bare Pyodide's)"
    )
    for name, time in zip(names, times, strict=True):
        print(f"  {name:30} {time:5.0f} ms  ratio {time / times[0]:.2f}")
    server.shutdown()


def answers(chromium: Browser, file: Path) -> None:
    times: list[tuple[float, float]] = []
    for seed in count():
        keys, turn = random_game(seed)
        with chromium.new_context() as profile:
            profile.set_default_timeout(0)
            tab = Tab(profile, file, seed)
            tab.page.evaluate(NOTE_EACH_KEY)
            tools = profile.new_cdp_session(tab.page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            tab.press(
                "Control+p"
            )  # motion draws on after an answer, which would hide when that was
            tab.answer("motion\r")
            tab.begin()
            for typed, _ in keys:
                tab.answer(typed[:-1])
                times.append(time_of(tab, typed[-1], tools))
            if tab.page.evaluate("gravelight.app.stage.turn") != turn:
                sys.exit("not every key was taken as an answer")
        if len(times) >= SAMPLE:
            break
    print("Answer to paint, with the autosave (the aim is under 150 ms at the 95th percentile)")
    report("Warwick House, 1280 by 720", [whole for whole, _ in times])
    report("  the page's CPU time", [work for _, work in times])


if __name__ == "__main__":
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        print("Size (the aim is under 12 MB for one adventure)")
        pages = {id: publish(Path(name), id) for id in bundled()}
        publish(Path(name))
        starts(browser := launch_chromium(playwright), pages["warwick-house"], Path(name))
        answers(browser, pages["warwick-house"])
