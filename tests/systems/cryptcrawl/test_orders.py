"""Standing orders, and what the fight's menus advise and refuse."""

import pytest

from tests.systems.cryptcrawl.table import warrior

FIGHT = '{ text = "Fight", fight = { foes = "post", distance = 5, surprise = "party" } }'


def locked(table):
    return {
        each.label: each.locked
        for each in table.game.prompt.with_extras().all_options
        if each.locked
    }


@pytest.mark.parametrize(
    ("order", "armour", "actions"), [("Warm Up by armouring", 5, 2), ("Skip Warm Up", 0, 3)]
)
def test_only_the_first_warm_up_need_be_asked(fight, order, armour, actions):
    table = fight("post", distance=30).play("Standing orders", order)
    assert table.asked == "Warm Up"
    table.play("Begin", 9, 3, "Hold", 9, 3)
    assert (table.stance("Hero").armour, table.stance("Hero").actions) == (armour, actions)
    assert table.play("More", "Standing orders", "Ask at every", "Hold").asked == "Warm Up"


def test_recovery_can_be_put_off_by_an_order_given_between_scenes(story):
    table = story(choices=FIGHT).play("/do", "Standing orders", "Choose when", "Fight")
    assert "Try to recover" in table.options
    table.play("Begin", 9, 3)
    assert table.asked == "Go Time: Hero has 3 Actions"
    assert table.play("Try to recover", 3, 9).asked == "Go Time: Hero has 2 Actions"
    assert not table.play("Try to recover", 9, 3).stance("Hero").surprised


def test_without_that_order_recovery_is_rolled_unasked(story):
    assert story(choices=FIGHT).play("Fight").wants_a_roll


def test_the_orders_in_force_are_shown_and_back_changes_none(story):
    table = story().play("/do", "Standing orders")
    assert list(locked(table)) == ["Ask at every Warm Up", "Roll to recover at once"]
    before = table.world
    assert table.play("Back").world == before


def test_what_auto_would_do_is_highlighted(fight):
    table = fight("brute", warrior(aces=["hard-swing 2"]))
    assert table.game.prompt.with_extras().sensible.label == "Armour up, and begin"
    assert table.game.prompt.with_extras().sensible.summary.startswith("this round only: ")
    sensible = table.play("Armour up", 9, 3).game.prompt.with_extras().sensible
    assert sensible.label == "Attack Brute + Hard Swing 2"
    assert sensible.detail.startswith(f"{sensible.summary}, mean")


def test_an_engaged_archer_is_told_why_they_cannot_shoot(fight):
    table = fight("brute", warrior(gear="{ bow = 1, arrows = 9 }"), distance=20, escape="false")
    assert locked(table.play(3, 9, "Free defence", 3, 9)) == {"Shoot": "engaged by Brute"}
    assert locked(table.play("More"))["Run for the way out"] == "there is none"


def test_a_goal_says_how_many_actions_it_needs(fight):
    table = fight("post", goals='{ bell = { text = "Ring", actions = 3 } }')
    assert locked(table.play("Armour up", 9, 3)) == {"Ring": "needs 3 Actions"}


def test_auto_keeps_its_last_action_when_no_one_else_can_fight(fight):
    table = fight("brute brute", before="{ hurt.normal = 30 }, ", escape="false")
    table.play("Begin", 3, 9, "Auto: this round", *[3, 9] * 4)
    assert (table.told.count(" parry"), table.asked[:13]) == (1, "Hero's attack")


def test_auto_keeps_an_action_to_run_with(fight):
    table = fight("brute brute", warrior(base='"rover"'), before="{ hurt.normal = 30 }, ")
    table.play("Begin", 3, 9, "Auto: this round", *[3, 9] * 4)
    assert "Hero gets out" in table.told


@pytest.mark.parametrize(("weapon", "answer"), [("dagger", "Trick Ghoul"), ("sword", "Free")])
def test_a_warrior_with_no_good_parry_is_advised_to_try_a_trick(fight, weapon, answer):
    table = fight("ghoul", warrior(gear=f"{{ {weapon} = 1 }}")).play("Begin", 3, 9)
    assert table.game.prompt.with_extras().sensible.label.startswith(answer)
