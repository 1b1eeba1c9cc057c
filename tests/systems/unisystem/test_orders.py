"""What the player decides in a fight. At Dexterity 7, Ada has three actions and punches at +10."""

import pytest

from gravelight.authoring.playtest.bots import RandomBot
from gravelight.systems.unisystem.system import UNISYSTEM
from tests.systems.unisystem.table import MENUS, ada, dummy

QUICK = ada(dex=7)
FRAIL = dummy(name="wisp", life=1, undead=True)


def test_actions_left_when_a_foe_falls_go_to_the_next_at_the_usual_penalty(fight):
    table = fight(FRAIL, dummy(), hero=QUICK, dice=[5]).do("punch")
    assert table.totals == [15, 13, 11]
    assert table.foe(1).body.damage == (6 + 3) + (6 + 2)


def test_they_do_not_go_unasked_to_an_innocent(fight):
    table = fight(FRAIL, dummy(innocent=True), hero=QUICK, dice=[5]).do("punch")
    assert table.totals == [15]


def test_they_do_not_go_to_a_foe_who_is_out_of_reach(fight):
    rusher, archer = FRAIL | {"speed": 90}, dummy(attacks=[{"weapon": "bow"}])
    table = fight(rusher, archer, hero=QUICK, distance=40, dice=[5]).do("defend", "punch")
    assert (table.totals, table.foe(0).standing) == ([15], False)


def test_attacks_can_be_split_between_foes_who_both_stand(fight):
    table = fight(dummy(), dummy(name="other"), hero=QUICK, dice=[5]).do("split:foe:foe1")
    assert table.game.prompt.text == "Ada, against the dummy, then the other"
    table.do("punch")
    assert [table.foe(at).body.damage for at in (0, 1)] == [6 + 4, (6 + 3) + (6 + 2)]


def test_a_hero_with_one_action_has_nothing_to_split(fight):
    assert not [id for id in fight(dummy(), dummy()).all_offers if id.startswith("split")]


# Unarmed, Ada dodges with Getting Medieval 4 and parries with Kung Fu 3.
@pytest.mark.parametrize(
    ("orders", "attack", "defence", "total"),
    [
        ([], {"damage": 1}, "Ada dodges", 4 + 4 + 5),
        (["orders", "guard:parry"], {"damage": 1}, "Ada parries", 4 + 3 + 5),
        (["orders", "guard:parry"], {"weapon": "sword"}, "Ada dodges", 4 + 4 + 5),
    ],
)
def test_she_defends_as_ordered_where_she_can(fight, orders, attack, defence, total):
    table = fight(dummy(combat=12, attacks=[attack]), dice=[1, 5]).do(*orders, "punch")
    assert (table.checks[-1].what, table.totals[-1]) == (defence, total)


def test_orders_given_between_scenes_hold_in_the_fight(scene):
    step = {"fight": {"foes": "foe", "distance": 0, "initiative": "party"}}
    foe, hero = dummy(combat=12, attacks=[{"damage": 1}]), ada(weapons=["sword"])
    table = scene(step, party=[hero], creatures={"foe": foe}, dice=[1, 5])
    table.do("/do", "party:orders", "guard:dodge", "back", "Go", "strike:sword")
    assert table.checks[-1].what == "Ada dodges"  # she would otherwise parry, which is as good


@pytest.mark.parametrize(("orders", "is_armed"), [([], False), (["ready:sword"], True)])
def test_a_drawn_weapon_is_in_hand_in_an_ambush(scene, orders, is_armed):
    step = {"fight": {"foes": "foe", "distance": 0, "surprise": "party"}}
    table = scene(step, party=[ada(weapons=["sword"])], creatures={"foe": dummy()})
    table.do("/do", "party:orders", *orders, "back", "Go")
    assert ("strike:sword" in table.all_offers) == is_armed


def locked(table, menu):
    table.game.answer(menu)
    return {
        each.id: each.locked for each in table.game.prompt.with_extras().all_options if each.locked
    }


def test_an_order_that_cannot_be_carried_out_says_why(fight):
    armed = ada(weapons=["sword", "crossbow"])
    assert locked(fight(hero=armed, distance=40), "attack") == {"strike:sword": "out of reach"}
    assert locked(fight(cornered=True), "more") == {"flee": "Ada is cornered"}
    assert locked(fight(hero=armed).do("shoot:crossbow"), "attack") == {
        "strike:sword": "it must be drawn first",
        "shoot:crossbow": "it is not loaded",
    }


def test_an_order_is_summed_up_by_its_odds_and_damage(fight):
    table = fight(dummy(combat=11))
    table.game.answer("attack")
    punch = next(each for each in table.game.prompt.options if each.id == "punch")
    assert punch.summary == "60% to hit · 8–11 damage"


def test_the_sensible_order_is_never_a_spell_that_may_hit_a_friend(fight):
    witch = ada(spells=["wildfire"], qualities={"sorcery": 5}, skills={"occultism": 7})
    alone, beside = fight(hero=witch), fight(party=[witch, ada(name="Ben")])
    assert alone.game.prompt.with_extras().sensible.id == "cast:wildfire"
    spell = next(each for each in beside.game.prompt.options if each.id == "cast:wildfire")
    assert spell.summary == "a spell: 90% to cast cleanly · may hit a friend"
    assert beside.game.prompt.with_extras().sensible.id not in ("cast:wildfire", "spell")


def test_every_submenu_has_a_way_back_and_a_sensible_order(fight):
    witch = ada(spells=["shove"], qualities={"sorcery": 4}, drama=3)
    game = fight(dummy(), dummy(), hero=witch).game
    for path in (*([each] for each in MENUS), ["more", "orders"]):
        for answer in path:
            game.answer(answer)
        only_switches = path[0] in ("more", "drama", "target")
        assert (game.prompt.with_extras().sensible.id == "back") == only_switches, path
        for _ in path:  # each Back undoes one step
            assert "auto-turn" not in game.prompt.ids
            game.answer("back")
        assert "auto-turn" in game.prompt.ids


@pytest.mark.parametrize(("damage", "is_near"), [(43, False), (44, True)])
def test_she_is_near_death_when_one_blow_could_bring_her_to_minus_ten(fight, damage, is_near):
    table = fight(dummy(attacks=[{"damage": damage}]))
    assert [each.is_near_death for each in UNISYSTEM.statuses(table.game._halt.run)] == [is_near]


def test_a_random_bot_passes_over_splitting_and_standing_orders(fight):
    game, bot = fight(dummy(), dummy(), hero=QUICK).game, RandomBot(1)
    for menu, extra in (("target", "split:foe:foe1"), ("more", "orders")):
        game.answer(menu)
        assert game.prompt.with_extras().ids - {bot(game.prompt, []) for _ in range(200)} == {extra}
        game.answer("back")
