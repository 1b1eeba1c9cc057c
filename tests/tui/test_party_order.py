"""Who leads, and the order of the party, in the app and in plain mode."""

import io

import pytest

from gravelight.core.dice import Dice
from gravelight.engine.party import creation, suggested_party
from gravelight.engine.registry import find_system
from gravelight.plain.dialogue import Dialogue
from gravelight.plain.party import PlainParty
from gravelight.play.party_choice import PartyChoice
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character
from gravelight.storage.library import load_adventure


@pytest.fixture
def own(saves_folder):
    made = creation(find_system("chill"), Dice(1), at_random=True).result
    return Saves(saves_folder).roster.enlist(Character("chill", made)).member.id


@pytest.fixture
def adventure(write_story):
    return load_adventure(write_story('[nodes.start]\ntext = "Dawn."\nending = "victory"'))


@pytest.fixture
def chosen(adventure, saves_folder):
    def typing(lines, *, at_a_terminal=True):
        keyboard = io.StringIO(lines)
        keyboard.isatty = lambda: at_a_terminal
        within = Dialogue(Saves(saves_folder), keyboard, io.StringIO())
        return [each.id for each in PlainParty(adventure, within).choose().game.party]

    return typing


def test_in_the_app_your_own_character_leads_until_you_move_another_up(at_the_app, own):
    async def script(player):
        await player.press("1")
        first, second, third, *rest = player.app.screen.choice.party
        assert first == own
        index = list(player.app.screen.choice.candidates).index(third)
        await player.press(*["down"] * index)
        await player.click_on("u Up")
        assert player.app.screen.choice.party == [own, third, second, *rest]
        await player.click_on("l Lead")
        await player.click_on("⏎ Begin")
        assert [each.id for each in player.app.screen.game.party] == [third, own, second, *rest]

    at_the_app(script)


def test_your_own_character_leads_when_taken_again(adventure, own, saves_folder):
    (choice := PartyChoice(adventure)).read(Saves(saves_folder).roster)
    first, *rest = suggested_party(adventure)
    for id in (first, own, first):
        choice.take_or_leave(id)
    assert choice.party == [own, *rest, first]


def test_plain_mode_does_the_same_but_not_for_a_pipe(adventure, own, chosen):
    first, *rest = suggested_party(adventure)
    assert chosen("\n") == [own, first, *rest]
    assert chosen("/move 1 9\n/move 1 2\n\n") == [first, own, *rest]
    assert chosen("/move 1\n\n", at_a_terminal=False) == [first, *rest]
