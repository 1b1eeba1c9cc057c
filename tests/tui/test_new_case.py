"""A new case, from the library."""

import pytest

from gravelight.storage.roster import Roster

pytestmark = pytest.mark.usefixtures("four_towns")


def test_from_the_library_to_the_briefing_and_back(at_the_app, saves_folder):
    async def script(player):
        await player.press("enter")
        assert "A new case · Who goes?" in player.screen
        await player.press("enter", "down")
        letter = player.screen
        await player.press("enter")
        (file,) = Roster(saves_folder).read().cases
        assert f"{file.place} · {file.begins.day} {file.begins:%B %Y}" in letter
        assert f"{file.title} · From S.A.V.E." in player.screen
        await player.press("q")
        assert player.screen.count(file.title) == 2  # on Continue's line, and below
        await player.press("enter")
        assert player.app.stage.game.adventure.header.id == file.id

    at_the_app(script)


def test_a_case_that_cannot_be_kept_is_reported(at_the_app, saves_folder):
    saves_folder.mkdir()
    (saves_folder / "cases").write_text("in the way")

    async def script(player):
        await player.press("n", "enter", "1")
        assert "This case cannot be written" in player.screen
        await player.press("escape")
        assert "From S.A.V.E." in player.screen

    at_the_app(script)
    assert not Roster(saves_folder).read().cases


def test_an_old_case_is_in_the_case_files(at_the_app, saves_folder):
    async def script(player):
        await player.press("n", "enter", "1")
        await player.press("q")
        await player.press("c")
        (file,) = Roster(saves_folder).read().cases
        assert f"{file.title}  open" in player.screen
        await player.press("p")
        assert f"{file.title} · Who goes?" in player.screen

    at_the_app(script)


def test_an_envoy_is_given_a_loss_and_a_fear(at_the_app, saves_folder):
    async def script(player):
        await player.press("r", "r", "b", "enter", "down", "enter", *"Al", "enter")
        assert "Loss: Al, a brother" in player.screen
        await player.press("down", "enter", "enter", "escape")

    at_the_app(script)
    (envoy,) = Roster(saves_folder).read().living.values()
    assert envoy.member.background["fear"] == "the dark"
