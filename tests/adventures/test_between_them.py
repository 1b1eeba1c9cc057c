"""What Low Water and All Hands Out promise together, and to any party."""

import re
from functools import cache

import pytest

from gravelight import load_adventure
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import CarefulBot
from gravelight.cli.parties import made_at_random, party_from_option
from gravelight.engine.party import gather
from gravelight.engine.registry import find_system
from gravelight.story.validation.steps import walk

IDS = ("low-water", "all-hands-out")
load = cache(load_adventure)
ENVOYS = find_system("chill").ready_made(load(IDS[0]))


def steps():
    return [step for id in IDS for each in load(id).owners.values() for step in walk(each.steps)]


def can_win(adventure, party):
    games = (BotGame(adventure, party, seed).play(CarefulBot(seed)) for seed in range(200))
    return any(game.run.state.ending == "victory" for game in games)


@pytest.mark.parametrize("id", ENVOYS)
def test_every_envoy_has_a_choice_that_only_their_own_skill_opens(id):
    choices = [c for each in IDS for node in load(each).nodes.values() for c in node.choices]
    conditions = " ".join(choice.when.source for choice in choices if choice.when)
    asked_for = re.findall(r"has_skill\('([^']+)'\)", conditions)
    holders = [[each.id for each in ENVOYS.values() if each.skill(skill)] for skill in asked_for]
    assert [id] in holders


def test_their_scenes_use_a_dozen_disciplines_of_the_evil_way():
    assert len({step.evil_way for step in steps() if step.keyword == "evil_way"}) >= 12


def test_they_use_research_talk_travel_hazards_the_art_and_mapped_fights():
    used = {step.keyword for step in steps()}
    assert used >= {"research", "persuade", "travel", "fall", "fire", "exposure", "art"}
    assert all(step.fight.arena for step in steps() if step.keyword == "fight")


@pytest.mark.parametrize("envoy", ENVOYS)
@pytest.mark.parametrize("id", IDS)
def test_each_envoy_can_win_alone(id, envoy):
    assert can_win(load(id), gather(load(id), [envoy]))


@pytest.mark.parametrize("id", IDS)
def test_a_party_of_the_players_own_making_can_win(id):
    made = made_at_random(load(id), party_from_option(load(id), "create,create"), seed=1)
    assert can_win(load(id), gather(load(id), made))
