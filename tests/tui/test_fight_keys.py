"""An option's second letter, in the app."""

from gravelight.play.playthrough import Playthrough
from tests.systems.test_fight_keys import at_a_menu_with


def test_the_second_letter_is_on_the_help_page_and_opens_its_menu(at_the_app):
    playthrough = Playthrough.begin(at_a_menu_with("harn", "grapple"))

    async def script(player):
        await player.press("question_mark")
        assert "r g" in player.screen
        await player.press("escape", "g")
        assert playthrough.game.last_answer == "grapple"

    at_the_app(script, playthrough, size=(120, 70))
