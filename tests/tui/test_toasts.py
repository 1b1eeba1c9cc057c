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
