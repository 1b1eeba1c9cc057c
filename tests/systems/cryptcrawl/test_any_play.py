"""Whatever is chosen, the books balance and the game goes on."""

from random import Random

import pytest

from gravelight import load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.engine.party import gather
from gravelight.storage.plain_data import dump_state, restore_state
from gravelight.systems.cryptcrawl.catalog import STOCK
from tests.systems.cryptcrawl.table import warrior

ACES = [f"{id} 2" for id in STOCK.aces]
EVERYTHING = "{ " + ", ".join(f"{id} = 2" for id in STOCK.gear) + " }"
STORY = f"""
lost = "end"

[creatures.adept]
base = "tomb-knight"
lurks = true
ranged = 3
parry = 2
aces = {ACES}

[nodes.start]
text = "Here."
do = [
  {{ temple = "shop" }}, {{ temple = "locker" }}, {{ temple = "training" }},
  {{ fight = {{ foes = ["adept", "ghoul", "crypt-rat"], surprise = "contest", cover = 1 }} }},
  {{ hurt.poison = "4d6", who = "random" }}, {{ temple = "bath" }},
]
goto = "end"

[nodes.end]
text = "Over."
ending = "other"

{warrior(aces=ACES, gear=EVERYTHING, rp=200)}
"""


@pytest.mark.parametrize("seed", range(8))
def test_random_play(write_story, seed):
    adventure, random = load_adventure(write_story(STORY, "cryptcrawl")), Random(seed).random
    trial = BotGame(adventure, gather(adventure, ["hero", "tam"]), seed)
    run = trial.run

    def player(prompt, told):
        world = run.state.world
        assert all(each.purse >= 0 and each.rp >= 0 for each in world.party)
        assert all(
            each.actions >= 0 for each in (world.fight.stances.values() if world.fight else ())
        )
        if not prompt.options:
            return str(prompt.highest)
        assert prompt.advise() in prompt.ids
        assert len(prompt.ids) == len(prompt.options)
        options = [each for each in prompt.options if not each.id.startswith("auto")]
        chosen = options[int(random() * len(options))]
        assert "\n" not in chosen.detail
        return chosen.id

    assert (trial.play(player).error, run.state.ending) == ("", "other")
    assert restore_state(dump_state(run.state, run.system), run.system) == run.state
