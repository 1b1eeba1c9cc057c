"""Bots meet everything in the bestiary and every discipline, in all sorts of places."""

from random import Random

import pytest
import tomli
import tomli_w

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import CarefulBot, RandomBot
from gravelight.engine.party import gather
from gravelight.storage.plain_data import dump_state, restore_state
from gravelight.systems.chill.catalog import EVIL_WAY
from tests.systems.chill.menagerie import CREATURES, story

CASES = {id: ([id], ()) for id in CREATURES} | {id: (["adept"], [id]) for id in EVIL_WAY}


@pytest.fixture(params=CASES)
def adventure(request, write_story):
    foes, disciplines = CASES[request.param]
    return load_adventure(write_story(story(foes, request.param, disciplines)))


def test_bots_play_it_to_an_end_without_a_fault(adventure):
    trials = [
        BotGame(adventure, gather(adventure, None), seed).play(bot(seed))
        for bot in (RandomBot, CarefulBot)
        for seed in range(2)
    ]
    assert [trial.error for trial in trials] == [""] * 4
    assert all(trial.run.state.ending for trial in trials)


def test_every_prompt_can_be_drawn_saved_and_loaded(adventure):
    game, rng = Game.start(adventure, seed=1), Random(1)
    for _ in range(15):
        if game.prompt is None:
            break
        assert all(isinstance(option.detail, str) for option in game.prompt.all_options)
        assert len(game.sheets()) == len(game.statuses())
        assert len(game.bestiary()) <= 4
        game.board()
        state = game.position.state
        saved = tomli_w.dumps(dump_state(state, game.system))
        assert restore_state(tomli.loads(saved), game.system) == state
        game.answer(
            rng.choice(
                [each for each in game.prompt.options if each.id != "Go home"]
                or game.prompt.options
            )
        )
