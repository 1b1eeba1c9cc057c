"""The player's finer choices in a fight, standing orders, and the advice beside each order."""

import pytest

from gravelight.authoring.playtest.bots import RandomBot
from gravelight.core.dice import Dice
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.engine.run import Run
from gravelight.systems.harn.fight import advice, auto_play
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.fight.spec import FightSpec
from gravelight.systems.harn.rules.body import Wound
from gravelight.systems.harn.rules.fight.battle import Battle, Setting
from gravelight.systems.harn.rules.fight.missiles import in_harms_way
from gravelight.systems.harn.sheet import is_near_death

CF, MF, MS, CS = 100, 99, 1, 5
ARMED = {"weapons": ["broadsword", "dagger"]}
ARCHER = {"weapons": ["spear", "shortbow"]}


def sensible(scene):
    return scene.game.prompt.with_extras().sensible.label


def option(scene, label):
    return next(
        each for each in scene.game.prompt.with_extras().all_options if each.label.startswith(label)
    )


def test_a_weapon_and_an_aspect_can_be_picked_for_one_blow(fight):
    scene = fight(ada=ARMED, spec='surprise = "foes"').choose("Weapon and aspect")
    assert sensible(scene) == "Broadsword, edge"
    scene.choose("Dagger, point", dice=[MF, 1, 33])  # 1d6 against no defence, on the upper arm
    assert (scene.emls, scene.dice[0]) == ([50 + 5], "1d6+5")
    assert "minor puncture" in scene.notes


def test_standing_orders_set_the_plain_strike_and_take_no_turn(fight):
    scene = fight(ada=ARMED).choose("Standing orders", "Weapon", "Dagger", "Aspect", "Edge")
    scene.choose("Blows at", "Arms")
    assert scene.options[:3] == ["Weapon: dagger", "Aspect: edge", "Blows at: arms"]
    assert scene.choose("Back").detail("Strike").startswith(f"dagger, edge +2 · EML {50 + 5 - 15}")
    assert (scene.world.fight.round, scene.world.fight.turn) == (1, 0)


def test_standing_orders_given_between_scenes_hold_in_the_next_fight(play):
    begin = '{ text = "Fight", fight = { foes = "foe", distance = 5 } },'
    scene = play(ada=ARMED | {"skills": {"initiative": 99}}, choices=begin)
    scene.choose("/do", "Standing orders", "Ada", "Weapon", "Dagger", "Back", "Back", "Fight")
    assert scene.detail("Strike").startswith("dagger, point")
    assert scene.fighter("1").in_hand == "dagger"


def test_an_aspect_that_the_weapon_lacks_is_passed_over(fight):
    scene = fight(ada={"weapons": ["mace"]})
    scene.choose("Standing orders", "Weapon", "Mace", "Aspect", "Point", "Back")
    assert scene.detail("Strike").startswith("mace, blunt")


@pytest.mark.parametrize(
    ("aim", "modifier", "place"), [("Body", 0, "face"), ("Head", -10, "skull")]
)
def test_a_shot_can_be_aimed(fight, aim, modifier, place):
    scene = fight(ada={"weapons": ["shortbow"]}, distance=150, spec='surprise = "foes"')
    scene.choose("Aiming point", aim, dice=[MS, 1, 1, 6, 1, 1])
    assert scene.emls == [50 + modifier]
    assert f"to the {place}" in scene.notes


def test_waiting_readies_the_bow_so_that_a_charge_can_be_shot_at(fight):
    keys = {"ada": ARCHER, "foe": {"attributes": "{ AGL = 18 }"}, "distance": 30}
    assert "Shoot, with no guard" not in fight(**keys).choose("Rest").options
    assert "Shoot, with no guard" in fight(**keys).choose("Wait for the charge").options


def test_auto_waits_if_told_to_but_not_for_an_archer(fight):
    orders = "Standing orders", "Charge", "Wait for it", "Back"
    assert sensible(fight(ada=ARMED, distance=25)) == "Close with the foe"
    assert sensible(fight(ada=ARMED, distance=25).choose(*orders)) == "Wait for the charge"
    shot_at = fight(ada=ARMED, distance=25, foe={"weapons": ["shortbow"]})
    assert sensible(shot_at.choose(*orders)) == "Close with the foe"


def test_a_shot_that_could_hit_a_friend_says_so_and_is_not_the_default(fight):
    for order, at_risk in (("Close with", True), ("Rest", False)):
        scene = fight("bob", ada={"weapons": ["shortbow"]}, bob={}, distance=25).choose(order)
        assert ("may hit Bob" in option(scene, "Shoot").summary) is at_risk
        assert option(scene, "Shoot").sensible is not at_risk
        assert scene.game.prompt.with_extras().sensible


@pytest.mark.parametrize(("hexes", "at_risk"), [(4, False), (5, True), (6, True), (7, False)])
def test_a_wild_shot_endangers_those_five_or_six_hexes_from_the_mark(fight, hexes, at_risk):
    scene = fight(bob={}, distance=100)
    battle = Battle(Referee(Dice(0)), scene.world.fight, Setting())
    battle.change("foe/A", at=(20, 0))
    battle.change("bob", at=(20 - hexes, hexes))
    assert bool(in_harms_way(battle, "ada", "foe/A")) is at_risk


def test_the_summary_of_a_blow_is_its_chance_and_its_weapon(fight):
    # With no defence, only a critical failure misses: 7 rolls in 100 at an EML of 65.
    scene = fight(ada=ARMED, spec='surprise = "foes"')
    assert option(scene, "Strike").summary == "93% to hit · broadsword, edge"


def test_a_random_bot_passes_over_the_finer_entries(fight):
    prompt, bot = fight(ada=ARMED).game.prompt, RandomBot(1)
    assert prompt.with_extras().ids - {bot(prompt, []) for _ in range(200)} == {
        "weapon",
        "party:orders",
    }


def test_the_safest_defence_is_the_default(fight):
    scene = fight("foe", ada={"weapons": ["round-shield"]})
    assert sensible(scene) == "Block with the round shield"


def test_what_cannot_be_done_says_why(fight):
    scene = fight(ada=ARCHER, spec="escape = false")
    assert option(scene, "Shoot").locked == "an enemy is too close"
    assert option(scene, "Run").locked == "there is no way out"
    assert option(fight(ada=ARCHER, distance=700), "Shoot").locked == "no foe is in range"


@pytest.mark.parametrize(
    ("body", "near"),
    [
        ({"wounds": (Wound("thigh", "left", "blunt", 3, 24),)}, False),
        ({"wounds": (Wound("thigh", "left", "blunt", 3, 25),)}, True),
        ({"wounds": (Wound("neck", "", "edge", 4, 13, bleeding=True),)}, True),
        ({"shock": 5}, True),
        ({"state": "dead", "wounds": (Wound("neck", "", "edge", 5, 30),)}, False),
    ],
)
def test_who_is_near_death(play, body, near):
    assert is_near_death(play().ada.with_body(**body)) is near


def test_the_party_panel_is_told_who_is_near_death(play):
    scene = play("{ hurt = { dice = 1, plus = 8 } }," * 3, dice=[1, 30, 1, 1] * 3, bob={})
    assert [each.is_near_death for each in scene.game.statuses()] == [True, False]


def test_the_default_is_no_shot_that_could_go_wild_into_a_friend(play):
    # Auto minds only those beside the mark. Here Bob is five hexes from it, in a straight line.
    step = '{ fight = { foes = "foe", distance = 25 } }'
    scene = play(step, ada={"weapons": ["shortbow"], "skills": {"initiative": 99}}, bob={})
    assert option(scene, "Shoot").sensible
    state = scene.game.position.state
    fight = state.world.fight
    moved = tuple(replace(e, at=(0, 8)) if e.id == "bob" else e for e in fight.fighters)
    world = replace(state.world, fight=replace(fight, fighters=moved))
    run = Run(scene.game.adventure, scene.game.system, replace(state, world=world))
    combat = Combat(run, FightSpec.model_construct(foes=["foe"]))
    assert auto_play.order_for(combat, "ada").act == "shoot"
    assert advice.sensible_order(combat, "ada").act == "engage"
