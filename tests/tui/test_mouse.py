"""The app with the mouse alone, at the smallest size."""

from gravelight.play.playthrough import Playthrough
from gravelight.storage.roster import Roster

DOOR = """
    [vars]
    word = ""
    [nodes.start]
    text = "A voice wants a word."
    ask = "Which word?"
    into = "word"
    goto = "hall"
    [nodes.hall]
    text = "The door opens to '{word}'."
    choices = [{ text = "Go home", goto = "home" }]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""


def test_the_roster_shows_every_key_and_the_way_back(at_the_app, saves_folder):
    async def script(player):
        for words in ("r Roster", "r Random", "x Export"):
            await player.click_on(words)
        assert "d Retire" in player.screen
        await player.click_on("esc Back")
        assert "r Roster" in player.screen

    at_the_app(script)
    assert list(Roster(saves_folder).exports.glob("*.toml"))


def test_a_crowded_bar_keeps_the_way_out_and_the_menu_has_the_rest(at_the_app):
    async def script(player):
        assert player.screen.endswith("? Help  q Quit  ^p Menu\n")
        assert "s Settings" not in player.screen
        await player.click_on("^p Menu")
        assert player.screen.index("s      Settings") < player.screen.index("q      Quit")

    at_the_app(script, size=(60, 24))


def test_a_typed_prompt_keeps_its_key_bar(at_the_app, start):
    async def script(player):
        await player.press(*"cat")
        assert "c Sheet" not in player.screen  # since c would be typed
        for words in ("Sheet", "esc Close", "⏎ OK"):
            await player.click_on(words)
        assert "opens to 'cat'" in player.screen

    at_the_app(script, Playthrough.begin(start(DOOR)))


def test_saving_and_loading(at_the_app, start):
    async def script(player):
        await player.press("enter")
        for words in ("^p Menu", "Save under a name"):
            await player.click_on(words)
        await player.press(*"hall")
        for words in ("⏎ OK", "Go home", "^p Menu", "Load", "hall"):
            await player.click_on(words)
        assert "1  Go home" in player.screen

    at_the_app(script, Playthrough.begin(start(DOOR)))
