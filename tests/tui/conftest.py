import asyncio
import re
from dataclasses import replace

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from gravelight.play.saves import Saves
from gravelight.storage.settings import STILL
from gravelight.tui.app import GravelightApp
from gravelight.tui.capture import screen_at_rest

FULL_VIEW = replace(STILL, full_view=True)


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

    def place_of(self, words):
        assert words in self.screen, self.screen
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if words in line)
        return line.index(words) + 1, y

    async def click_on(self, words):
        await self.pilot.click(offset=self.place_of(words))
        await self.settle()

    async def settle(self):
        text = await screen_at_rest(self.pilot)
        self.screen = re.sub(r"\d\d \w\w\w \d\d:\d\d", "01 Jan 00:00", text)


@pytest.fixture
def at_the_app(saves_folder, monkeypatch):
    """Runs `script(player)` against the app. With `settings=None` it reads the remembered ones."""
    # It would keep every earlier app in memory. The tests through a terminal leave it on.
    monkeypatch.setattr("gravelight.tui.screens.story.collect_little_and_often", lambda: None)

    def run(script, playthrough=None, size=(80, 24), settings=STILL):
        async def main():
            app = GravelightApp(Saves(saves_folder), playthrough, seed=1, settings=settings)
            async with app.run_test(size=size, notifications=True) as pilot:
                player = Player(pilot)
                await player.settle()
                await script(player)

        asyncio.run(main())

    return run
