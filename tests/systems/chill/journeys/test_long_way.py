"""One adventure with every step of the chapter in it."""

import json
from pathlib import Path

import pytest
import tomli
import tomli_w

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.storage.plain_data import dump_state, restore_state

LONG_WAY = Path(__file__).with_name("long-way.toml")


def test_the_deep_check_proves_it(gravelight):
    result = gravelight("check", LONG_WAY, "--deep", "--strict")
    assert (result.exit_code, "proved" in result.output) == (0, True)


@pytest.mark.parametrize("policy", ["random", "careful"])
def test_bots_finish_it(gravelight, policy):
    options = ("--runs", 20, "--jobs", 1, "--policy", policy, "--json")
    report = json.loads(gravelight("playtest", LONG_WAY, *options).output)
    assert (report["stuck"], report["unvisited"], sum(report["endings"].values())) == (0, [], 20)


@pytest.mark.parametrize("seed", range(8))
def test_time_never_runs_backward_and_every_prompt_can_be_saved(seed):
    game, bot, then = Game.start(load_adventure(LONG_WAY), seed=seed), RandomBot(seed), 0
    while game.prompt:
        state = game.position.state
        assert state.clock >= then
        kept = tomli.loads(tomli_w.dumps(dump_state(state, game.system)))
        assert restore_state(kept, game.system) == state
        then = state.clock
        game.answer(bot(game.prompt, []))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "step",
    [
        'vigil = "40h"',
        'exposure = "2d", every = "12h"',
        'travel = { by = "ship", from = "London", to = "Dublin" }',
        'bed_rest = "until healed"',
    ],
)
def test_a_trigger_that_stops_a_wait_changes_nothing(start, step, seed):
    story = f"""
        [nodes.start]
        text = "Here."
        do = [{{ hurt = {{ wound = "light", willpower = 20 }} }}, {{ {step} }}]
        ending = "other"
    """
    chime = '[triggers.chime]\nevery = "97m"\ndo = [{ say = "Bong." }]'
    party = ["paul-wysocki", "teri-yih"]
    whole, cut = (start(story + more, party, seed).position.state for more in ("", chime))
    assert (cut.clock, cut.dice, cut.world.party) == (whole.clock, whole.dice, whole.world.party)
