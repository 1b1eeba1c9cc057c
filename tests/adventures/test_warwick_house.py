"""What the adventure promises, whatever its wording."""

import random
import re

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Note
from gravelight.play.flows.runner import run_flow

WARWICK = load_adventure("warwick-house")
UPSTAIRS = ("in", "hall", "kitchen", "hall", "back", "stairs", "enter", "north", "on")
NEVER_FAILS, ALWAYS_FAILS = 1, 100


def walk(*answers, dice=()):
    game = Game.start(WARWICK, ["robert-samuels"], seed=1, dice=dice)
    for answer in answers:
        game.answer(answer)
    return game


def offered(game):
    return " ".join(option.label for option in game.prompt.all_options).lower()


def test_a_full_win_earns_the_printed_insight_points():
    played = run_flow(WARWICK.path.parent / "flows/laid-to-rest.flow.toml")
    assert Note("Insight Points: 2,390, shared by 4: 597 each.", "good") in played.events


def test_the_head_shot_is_named_only_once_it_is_earned():
    kitchen, holding_fast = ("in", "hall", "kitchen"), [NEVER_FAILS] * 3
    assert "head" not in offered(walk(*kitchen, "touch", dice=holding_fast))
    assert "head" in offered(walk(*kitchen, "look", "think", "head", "touch", dice=holding_fast))


def test_failing_every_roll_does_not_lock_the_attic():
    game = walk(*UPSTAIRS, "search", dice=[ALWAYS_FAILS] * 3)
    assert (game.unused_dice, "wall" in offered(game)) == ((), False)
    for answer in ("south", "pace", "back", "wall", "attic"):
        game.answer(answer)
    assert game.node == "attic"


def test_the_beam_is_named_only_once_it_is_earned():
    to_the_attic = ("south", "pace", "back", "wall", "attic")
    ignorant = walk(*UPSTAIRS, *to_the_attic, dice=[NEVER_FAILS] * 3)
    before_the_fight = offered(ignorant)
    ignorant.answer("wait")
    assert not re.search("beam|timber|keel|noose", before_the_fight + offered(ignorant))
    read = walk(*UPSTAIRS, "search", "diary", *to_the_attic, dice=[ALWAYS_FAILS] * 3)
    assert "beam" in offered(read)


@pytest.mark.parametrize("size", [1, 2, 8])
def test_a_party_that_blunders_about_always_comes_to_an_ending(size):
    for seed in range(6):
        chooser = random.Random(seed)
        party = chooser.sample(list(WARWICK.context.names["characters"].ids), size)
        game = Game.start(WARWICK, party, seed=seed)
        for turn in range(3000):
            if game.prompt is None:
                break
            options = [each for each in game.prompt.options if turn > 150 or each.id != "give-up"]
            game.answer(chooser.choice(options) if options else "beam")
        assert game.ending
