"""What the prose of these adventures promises, whatever its wording and whoever plays."""

import re
from functools import cache
from itertools import pairwise

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Paragraph, Scene
from gravelight.engine.party import on_offer
from gravelight.play.flows.runner import run_flow
from gravelight.story.validation.steps import walk

load = cache(load_adventure)
pytestmark = pytest.mark.parametrize("id", ["warwick-house", "low-water", "all-hands-out"])


@cache
def played(id):
    flows = sorted((load(id).path.parent / "flows").glob("*.flow.toml"))
    return [run_flow(flow) for flow in flows]


def prose(events):
    return " ".join(each.text for each in events if isinstance(each, Paragraph))


def test_every_foe_and_goal_has_words_of_its_own(id):
    adventure = load(id)
    steps = (step for owner in adventure.owners.values() for step in walk(owner.steps))
    fights = [step.fight for step in steps if step.keyword == "fight"]
    for foe in {*adventure.system_tables["creatures"]} & {e for f in fights for e in f.foes}:
        assert len(adventure.words[foe].hit) > 1, foe
    goals = [pair for fight in fights for pair in fight.goals.items()]
    assert goals
    for name, goal in goals:
        words = adventure.words[name]
        assert words.tries, name
        assert words.succeeds, name
        assert len(words.fails) > 1 or not goal.check, name


def test_no_heading_follows_itself_without_a_choice_between(id):
    for flow in played(id):
        marks = [e for e in flow.events if e.type == "answer" or (isinstance(e, Scene) and e.title)]
        assert any(each.type == "answer" for each in marks)
        for first, second in pairwise(marks):
            if isinstance(first, Scene) and isinstance(second, Scene):
                assert first.title != second.title


def test_no_one_has_a_line_who_is_not_of_the_party(id):
    everyone = on_offer(load(id))
    lines = 0
    for flow in played(id):
        party = {each.short_name for each in flow.playthrough.game.statuses()}
        for member in everyone.values():
            said = re.findall(rf"says {member.short_name}\b", prose(flow.events))
            assert member.short_name in party or not said
            lines += len(said)
    assert lines


def scenes_with_lines(id, party):
    adventure = load(id)
    for name, node in adventure.nodes.items():
        if re.search(r"lead\.is_with|other\.", node.text.source):
            yield prose(Game.start(adventure, party, seed=1).alter(name))


def test_each_ready_made_character_speaks_when_they_follow_and_not_when_they_lead(id):
    everyone = list(on_offer(load(id)).values())
    for lead, follower in pairwise([*everyone, everyone[0]]):
        text = " ".join(scenes_with_lines(id, [lead.id, follower.id]))
        assert f"says {follower.short_name}" in text
        assert f"says {lead.short_name}" not in text
        if load(id).party_size[0] == 1:
            assert f"says {lead.short_name}" not in " ".join(scenes_with_lines(id, [lead.id]))
