"""Reaching a rule system other than the usual one."""

from gravelight.play.saves import Saves


def test_the_roster_makes_characters_for_the_rules_that_are_chosen(at_the_app, saves_folder):
    async def script(player):
        await player.press("r", "r", "s")
        await player.click_on("Unisystem")
        assert "new characters are for Cinematic Unisystem" in player.screen
        await player.press("r")

    at_the_app(script)
    made = Saves(saves_folder).roster.read().living.values()
    assert sorted(each.system for each in made) == ["chill", "unisystem"]


def test_the_guide_turns_to_other_rules(at_the_app):
    async def script(player):
        await player.press("?", "g", "s")
        await player.click_on("Unisystem")
        assert "A guide to Cinematic Unisystem" in player.screen

    at_the_app(script)


def test_plain_mode_names_the_rules_after_the_command(gravelight, saves_folder):
    result = gravelight("--plain", typed="/roster\n/random\n/random UniSystem\n/random unisistem\n")
    made = Saves(saves_folder).roster.read().living.values()
    assert sorted(each.system for each in made) == ["chill", "unisystem"]
    assert "did you mean 'unisystem'" in result.output
