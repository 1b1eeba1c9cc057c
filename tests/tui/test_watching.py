import asyncio

from gravelight.play.preview import Preview

STORY = """
    [vars]
    lit = false
    steps = 0
    [nodes.start]
    text = "A door."
    choices = [{ text = "Open it", goto = "hall" }]
    [nodes.hall]
    text = "A hall, {steps} paces long."
    choices = [{ text = "Heave", check = "STR", on.failure = "vault" }]
    [nodes.vault]
    text = "A vault."
    ending = "victory"
"""


def test_the_game_follows_its_file(at_the_app, start, write_story):
    async def script(player):
        async def save_until(story, words):
            for _ in range(100):  # saved again and again, in case the watch has yet to begin
                write_story(story)
                await asyncio.sleep(0.3)
                await player.settle()
                if words in player.screen:
                    return
            raise AssertionError(f"{words!r} never appeared")

        await player.press("1")
        await save_until(STORY.replace('= "vault"', '= "valt"'), "'valt'")
        assert "A hall, 0 paces long." in player.screen
        await save_until(STORY.replace("A hall", "A nave"), "A nave, 0 paces long.")
        assert "'valt'" not in player.screen

    at_the_app(script, Preview.begin(start(STORY)))


def test_the_authors_panel(at_the_app, start):
    preview = Preview.begin(start(STORY))

    async def script(player):
        await player.press("f2")
        assert "start · " in player.screen
        await player.press("enter")
        await player.press("f2", "down", "enter", "7", "enter")
        assert preview.game.vars == {"lit": True, "steps": 7}
        await player.press("f2", "j", "h", "enter")
        assert "A hall, 7 paces long." in player.screen
        await player.press("f2", "o", *"fail", "enter")
        await player.press("1")
        assert "V I C T O R Y" in player.screen
        await player.press("f2", "r")
        assert "A door." in player.screen

    at_the_app(script, preview)
