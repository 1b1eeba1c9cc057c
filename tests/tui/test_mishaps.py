import os
import pty
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from gravelight.engine.game import Game
from gravelight.engine.party import creation
from gravelight.engine.steps.telling import Add
from gravelight.engine.wizard import dice_apart
from gravelight.play.drafts import Draft
from gravelight.play.flows.runner import run_flow
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.settings import STILL
from gravelight.systems.chill.careers import creation as chill_creation
from gravelight.tui.app import GravelightApp
from gravelight.tui.widgets.canvas import Canvas

HALL = """
    [vars]
    rings = 0
    [nodes.start]
    text = "A hall."
    choices = [{ text = "Wait", say = "Nothing." }, { text = "Ring", add.rings = 1 }]
"""


def bug(*arguments):
    raise KeyError("bug")


@pytest.fixture
def hall(start):
    return Playthrough.begin(start(HALL))


def test_play_goes_on_after_an_error_in_the_rules_a_panel_or_a_sitting(
    at_the_app, hall, monkeypatch, saves_folder
):
    monkeypatch.setattr(Add, "run", bug)
    monkeypatch.setattr(Game, "sheets", bug)
    monkeypatch.setattr(chill_creation, "_assign", bug)
    screens = []

    async def script(player):
        for keys in (["2"], ["escape", "1", "c"]):
            await player.press(*keys)
            screens.append(player.screen)
        wizard = creation(hall.game.system, dice_apart(1))
        player.app.see_through(Draft.of_new_characters(saves_folder, "chill", wizard, ()), print)
        await player.settle()
        await player.press("1")
        screens.append(player.screen)

    with pytest.raises(KeyError):  # a test is still told
        at_the_app(script, hall)
    assert ["internal error (KeyError: 'bug')" in each for each in screens] == [True] * 3
    assert "saved, as it was before that answer" in screens[0]
    assert Saves(saves_folder).find("autosave").progress.turn == 1
    for number in (1, 3):
        with pytest.raises(KeyError, match="bug"):
            run_flow(saves_folder / f"error-{number}.flow.toml")


def test_an_error_while_painting_closes_the_app_with_the_game_kept(
    hall, monkeypatch, saves_folder, capsys
):
    hall.answer("Ring")
    monkeypatch.setattr(Canvas, "_draw", bug)
    with pytest.raises(SystemExit, match=r"(?s)internal error.*game is saved.*error-1\.flow"):
        GravelightApp(Saves(saves_folder), hall, settings=STILL).run(headless=True)
    assert "".join(capsys.readouterr()) == ""
    assert Saves(saves_folder).find("autosave").progress.turn == 1
    assert run_flow(saves_folder / "error-1.flow.toml").answered == 1


def test_a_game_that_cannot_be_autosaved_says_so_and_is_rescued_on_leaving(
    at_the_app, hall, monkeypatch, saves_folder, tmp_path
):
    saves_folder.write_text("a file is in the way")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    async def script(player):
        await player.press("1")
        assert "Not autosaved" in player.screen
        await player.press("q")
        assert "saved among the temporary files" in player.screen

    at_the_app(script, hall)
    [rescued] = tmp_path.glob("gravelight-*")
    assert Saves(rescued).find("autosave").progress.turn == 1


def test_the_app_goes_when_its_terminal_does_though_no_signal_comes(write_story):
    ours, its = pty.openpty()
    command = [Path(sys.executable).with_name("gravelight"), "play", write_story(HALL)]
    app = subprocess.Popen(command, stdin=its, stdout=its, stderr=its)
    os.close(its)
    try:
        shown = b""
        while b"Ring" not in shown:
            shown += os.read(ours, 4096)
        os.close(ours)
        assert app.wait(timeout=60) == 1
    finally:
        app.kill()
