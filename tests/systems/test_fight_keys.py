"""The letters that mean the same in every rule system's fights."""

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import CarefulBot
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.fight_menu import AUTO
from tests.systems.test_fight_menus import ADVENTURES

# By system: each shared letter, and the id of the submenu that it opens.
KEYS = {
    "chill": {"h": "called", "p": "art", "z": "other"},
    "cryptcrawl": {"z": "more"},
    "harn": {"h": "aimed", "g": "grapple", "p": "work", "z": "more"},
    "unisystem": {"h": "aimed", "g": "wrestle", "p": "spell", "z": "more"},
}


def at_a_menu_with(system, id):
    """Plays on, with random orders in fights, until that option is offered."""
    game, bot = Game.start(load_adventure(ADVENTURES[system]), seed=1), CarefulBot(1)
    told = game.opening
    while not (AUTO in game.prompt.options and id in game.prompt.ids):
        answer = bot(game.prompt, list(told))
        if AUTO in game.prompt.options:
            answer = bot.pick([each for each in game.prompt.options if not each.key] or [AUTO])
        told = game.answer(answer)
    return game


@pytest.mark.parametrize(("system", "key"), [(each, key) for each in KEYS for key in KEYS[each]])
def test_a_shared_letter_belongs_to_one_option(system, key):
    options = at_a_menu_with(system, KEYS[system][key]).prompt.options
    assert [e.id for e in options if key in (e.key, e.other_key)] == [KEYS[system][key]]


def test_a_typed_letter_is_the_start_of_a_label_before_it_is_an_other_key():
    called = Option("called", "Called shot…", key="d", other_key="h")
    assert OptionPrompt("", (called, Option("run", "Run"))).accept("h").value == "called"
    assert OptionPrompt("", (called, Option("ward", "Hold it up"))).accept("h").value == "ward"
