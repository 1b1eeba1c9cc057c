"""Whatever a case has done to them, envoys can be written down, rested and sent out again."""

from random import Random

import pytest
import tomli
import tomli_w

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.dice import Dice
from gravelight.engine.party import between_cases, creation
from gravelight.storage.characters import Character
from gravelight.systems.chill.rules.careers.homecoming import can_rest
from gravelight.systems.chill.system import CHILL
from tests.systems.chill.menagerie import story

FOES = ("werewolf", "vampire", "mummy", "changeling", "mamba", "ghoul", "fetch")
WAYS = ("evil-eye", "hound", "influence", "blind")
CASES = {id: ([id], ()) for id in FOES} | {id: (["adept"], [id]) for id in WAYS}


def through_a_file(envoy):
    text = tomli_w.dumps(Character("chill", envoy).table)
    return Character.of(tomli.loads(text), "chill").member


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("seed", range(2))
def test_a_party_goes_on_from_wherever_it_is(write_story, name, seed):
    rng, (foes, ways) = Random(f"{name} {seed}"), CASES[name]
    first = load_adventure(write_story(story(foes, f"{name} {seed}", ways)))
    made = creation(CHILL, Dice(seed), at_random=True).result
    game = Game.start(first, [made, *first.header.party], seed=seed)
    for _ in range(rng.randint(5, 40)):
        if game.prompt:
            game.answer(rng.choice(game.prompt.options))
    party = list(game.homecoming())
    assert list(map(through_a_file, party)) == party

    living = [each for each in party if each.alive]
    sitting = between_cases(CHILL, living, Dice(seed))
    if any(map(can_rest, living)):
        sitting.answer("rest")
    sitting.answer("done")
    assert not any(map(can_rest, sitting.result))
    assert list(map(through_a_file, sitting.result)) == sitting.result

    second = load_adventure(write_story(story(["wolf"], seed)))
    for going in (living, [each for each in sitting.result if each.alive]):
        if any(each.standing for each in going):
            assert BotGame(second, going, seed).play(RandomBot(seed)).error == ""
