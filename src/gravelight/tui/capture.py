"""The app's screen as text, with no terminal."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.pilot import Pilot

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.settings import STILL
from gravelight.tui.app import GravelightApp
from gravelight.tui.screens.library import LibraryScreen

_MOST_TURNS = 100


async def screen_at_rest(pilot: Pilot[None]) -> str:
    """Return the screen's text once it has stopped changing."""
    before = ""
    for _ in range(_MOST_TURNS):
        await pilot.pause()
        while (
            isinstance(app := pilot.app, GravelightApp) and app.is_taking_input and app.is_running
        ):
            await pilot.pause()
        screen = pilot.app.screen
        strips = screen._compositor.render_strips()  # the public way gives only SVG
        text = "".join(strip.text.rstrip() + "\n" for strip in strips)
        is_reading = isinstance(screen, LibraryScreen) and screen.is_busy
        if text == before and text.strip() and not is_reading:
            return text
        before = text
    raise TimeoutError("the screen never came to rest")


def capture(playthrough: Playthrough, size: tuple[int, int], keys: Sequence[str]) -> str:
    """Return the screen after pressing the keys in a copy of the game."""

    async def show(folder: Path) -> str:
        app = GravelightApp(Saves(folder), playthrough.copy(), settings=STILL)
        async with app.run_test(size=size) as pilot:
            screen = await screen_at_rest(pilot)
            for key in keys:
                await pilot.press(key)
                screen = await screen_at_rest(pilot)
            return screen

    with TemporaryDirectory() as folder:
        return asyncio.run(show(Path(folder)))
