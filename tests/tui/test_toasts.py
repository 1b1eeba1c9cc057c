from textual.notifications import Notification
from textual.widgets._toast import Toast


def test_a_toast_whose_time_is_up_goes_and_the_app_goes_on(at_the_app):
    async def script(player):
        toast = Toast(Notification("Saved", timeout=-1))
        await player.app.screen.mount(toast)
        while toast.is_attached:
            await player.pilot.pause(0.01)
        await player.press("r")
        assert "No one is here yet" in player.screen

    at_the_app(script)


def test_a_toast_ends_when_its_screen_is_left_or_covered(at_the_app):
    async def script(player):
        await player.press("r", "r", "x")
        assert "Exported" in player.screen
        await player.press("down")
        assert "Exported" in player.screen
        await player.press("i")
        assert "Exported" not in player.screen
        await player.press("escape", "x", "escape")
        assert "Exported" not in player.screen

    at_the_app(script)


def test_a_toast_that_comes_as_a_panel_closes_is_shown(at_the_app):
    async def script(player):
        await player.press("r", "r", "d", "y")
        assert "Retired to a file" in player.screen

    at_the_app(script)
