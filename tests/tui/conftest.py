import asyncio
import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from gravelight.storage.saves import Saves
from gravelight.tui.app import GravelightApp


class ScreenText(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture
def screen_snapshot(snapshot):
    return snapshot.use_extension(ScreenText)


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.settle()

    async def click_on(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(line.index(words) + 1, y))
        await self.settle()

    async def settle(self):
        """A new screen takes a few turns of the event loop to lay out."""
        before = None
        for _ in range(50):
            await self.pilot.pause()
            if before == (before := self.screen) and before.strip():
                return
        raise AssertionError("the screen never came to rest")

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return re.sub(r"\d\d \w\w\w \d\d:\d\d", "01 Jan 00:00", "\n".join(self.lines)) + "\n"


@pytest.fixture
def at_the_app(saves_folder):
    """Runs `script(player)` against the app."""

    def run(script, playthrough=None, size=(80, 24)):
        async def main():
            app = GravelightApp(Saves(saves_folder), playthrough, seed=1)
            async with app.run_test(size=size, notifications=True) as pilot:
                player = Player(pilot)
                await player.settle()
                await script(player)

        asyncio.run(main())

    return run
