"""Fights and rolls, as the story view tells them."""

import re
from pathlib import Path
from textwrap import wrap

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.events import Check, Roll
from gravelight.core.retelling.story import Retelling
from gravelight.engine.story_view import story_view
from gravelight.systems.unisystem.system import UNISYSTEM
from tests.systems.unisystem.table import ada, dummy


def retellings(adventure, events):
    return [each for each in story_view(adventure, events) if isinstance(each, Retelling)]


def last_told(table):
    return retellings(table.game.adventure, table.events)[-1].text


@pytest.mark.parametrize("seed", range(2))
def test_no_roll_is_left_as_arithmetic(seed):
    game = Game.start(load_adventure(Path(__file__).with_name("gauntlet.toml")), seed=seed)
    bot, events = RandomBot(seed), list(game.opening)
    while game.prompt:
        events += game.answer(bot(game.prompt, []))
    rolls = [each for each in events if isinstance(each, Check | Roll) and each.topic != "lots"]
    assert [each for each in rolls if not each.beat] == []
    assert [e.text for e in retellings(game.adventure, events) if " + " in e.text] == []


def test_a_fear_test_for_four_is_one_short_sentence(play):
    party = [ada(name=name) for name in ("Ada", "Ben", "Cy", "Di")]
    text = last_told(play({"fear": -5}, party=party, dice=[10, 1, 9, 3]))
    clauses = text.split("; ")
    assert [each.split()[0] for each in clauses] == ["Ada", "Ben", "Di"]
    assert (clauses[0].startswith("Ada and Cy "), text.count(".")) == (True, 1)
    assert len(wrap(text, 73)) <= 2


def test_an_authors_words_are_used_for_a_creature_its_attack_and_an_item(fight):
    wolf = dummy(combat=20, attacks=[{"name": "long teeth", "damage": 4}])
    tables = {
        "items": {"cane": {"name": "A cane", "weapon": "small-club"}},
        "words": {"cane": {"miss": "Swish."}, "long-teeth": {"hit": "{whom} is bitten."}},
    }
    table = fight(wolf, before=[{"give": "cane"}], tables=tables, dice=[1, 1])
    assert last_told(table.do("strike:item-cane")).endswith("Ada is bitten (−4 Life).")
    tables["words"]["foe0"] = {"hit": "It bites."}
    table = fight(wolf | {"combat": 12}, before=[{"give": "cane"}], tables=tables, dice=[1, 1])
    assert "It bites (−4 Life)." in last_told(table.do("strike:item-cane"))
    table = fight(before=[{"give": "cane"}], tables=tables, hero=ada(dex=1), dice=[1])
    assert last_told(table.do("strike:item-cane")).startswith("Swish.")


@pytest.mark.parametrize(
    ("nature", "words"), [({"armour": 50}, "armoured"), ({"immune": "bash"}, "immune")]
)
def test_a_blow_that_does_nothing_says_why(fight, nature, words):
    text = last_told(fight(dummy(**nature), dice=[10]).do("punch"))
    wordings = UNISYSTEM.words()[words]["harmless"]
    assert any(text.startswith(each.format(who="Ada", whom="the dummy")) for each in wordings)


def test_a_plot_twist_has_words_a_price_and_a_result(fight):
    goals = {"roof": {"text": "The roof falls", "twist": True, "damage": 40, "ends": False}}
    table = fight(hero=ada(drama=1), goals=goals).do("goal:roof")
    cost = "Ada: −1 Drama Point; the dummy: −40 Life"
    assert last_told(table) == f"A Plot Twist: The roof falls ({cost})."


def test_a_foes_modifiers_are_itemised(fight):
    table = fight(dummy(combat=14, life=10), dice=[1]).do("punch")
    rows = UNISYSTEM.tutor.explain(table.checks[0]).rows
    assert ("Against", "The foe's score is 14.") in rows
    assert dict(rows)["−2"].startswith("hurt: ")


def test_a_foe_who_is_out_cold_is_given_a_reason(fight):
    assert "(badly hurt but alive, with no Life Points left)" in last_told(
        fight(dummy(life=5, muscle=10), dice=[10]).do("punch")
    )
    table = fight(dummy(muscle=1, life=200), dice=[10]).do("aimed").do("knockout")
    assert "(from the knockout blow)" in last_told(table)


def test_a_spell_says_why_it_has_a_new_target_and_whom_it_strays_to(fight):
    witch = ada(
        name="Bea", dex=1, qualities={"sorcery": 1}, spells=["shove"], skills={"occultism": 6}
    )
    foes = dummy(life=1, undead=True), dummy(name="ogre")
    table = fight(*foes, party=[ada(), witch], dice=[10, 10]).do("punch", "cast:shove")
    assert "the ogre" in (text := last_told(table))
    assert "Turning from a fallen foe, Bea casts Shove" in text
    novice = ada(qualities={"sorcery": 1}, spells=["big"], skills={"occultism": 0})
    spells = {"big": {"name": "Big", "power": 6, "effect": "harm", "amount": 2}}
    table = fight(hero=novice, tables={"spells": spells}, dice=[6, 8]).do("cast:big")
    assert "It falls on Ada (−2 Life)." in last_told(table)


def test_a_startled_hero_is_told_what_it_costs(fight):
    table = fight(dummy(fear=0), fear=True, initiative=None, dice=[2, 10])
    assert last_told(table).endswith("Ada is startled, and will be last to act.")
    assert "Late from fright, Ada " in last_told(table.do("punch"))


def test_one_who_is_knocked_flat_is_told_to_get_up(fight):
    table = fight(dummy(life=200, combat=12), dice=[10]).do("wrestle").do("takedown")
    assert "The dummy spends the Turn getting up." in last_told(table)


def test_a_try_at_a_goal_says_how_far_it_has_got(fight):
    goals = {"bell": {"text": "Ring", "check": "strength", "levels": 13}}
    table = fight(goals=goals, dice=[9]).do("goal:bell")
    (entry,) = (each for each in table.game.prompt.options if each.id == "goal:bell")
    assert f"{re.search(r'Ring [(]([1-9] of 13)', last_told(table))[1]} done" in entry.summary


def test_auto_says_why_it_runs(fight):
    life = fight().game.statuses()[0].gauges[0].value
    table = fight(hero=ada(drama=0), before=[{"hurt": {"life": life - 1}}]).do("auto")
    assert "(Auto's choice: badly hurt, with no Drama Points)" in last_told(table)
