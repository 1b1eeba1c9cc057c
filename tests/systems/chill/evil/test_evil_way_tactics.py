"""How the program plays a creature."""

import pytest

from tests.systems.chill.evil.adept import FAILS, HOUR, ROLL, WORKS, adept, victim, wait, will
from tests.systems.chill.fight.table import MISS, armed

GUNMAN = victim(**armed("revolver"))
SHOT_FOR_6 = [46, 2, 3]


def test_it_goes_for_the_weakest_will(duel):
    table = duel(adept("wound"), others={"bob": will(76)}, feet=25).rest([99, 1], envoys=2)
    assert (table.has("ann"), table.has("bob")) == (set(), {"scarred"})


def test_it_blinds_whoever_is_armed(duel):
    table = duel(adept("blind"), will(30), {"bob": GUNMAN}, feet=25).rest([WORKS], envoys=2)
    assert (table.has("ann"), table.has("bob")) == (set(), {"blind"})


def test_a_hunter_of_the_weak_goes_for_the_least_stamina(duel):
    table = duel({"hunts": "weakest"}, others={"bob": victim({"stamina": 40})}, distance=20)
    assert table.intent("The thing") == "goes for Bob"


def test_it_does_not_pay_twice_for_the_same_thing(duel):
    table = duel(adept("blind", "darken"), feet=25).rest([WORKS]).rest([WORKS]).rest()
    assert table.spent == 50 + 12


@pytest.mark.parametrize(
    ("discipline", "keys"),
    [
        ("gnarl", {}),
        ("white-heat", {}),
        ("telekinesis", {}),
        ("haywire", {}),
        ("animation-of-the-dead", {}),
        ("lightning-call", {}),
        ("darken", {"setting": "outdoors"}),
        ("darken", {"setting": "sunlight"}),
        ("chill", {}),
    ],
)
def test_it_spends_nothing_on_what_could_not_help(duel, discipline, keys):
    assert duel(adept(discipline), feet=25, **keys).rest().spent == 0


@pytest.mark.parametrize(("willpower", "dice"), [(69, []), (70, [WORKS])])
def test_it_keeps_its_last_20(duel, willpower, dice):
    table = duel(adept("blind", willpower=willpower), feet=25).rest(dice)
    assert table.being("thing").willpower == (20 if dice else 69)


def test_it_keeps_its_last_20_from_a_long_taunt_too(duel):
    foe = adept("write", willpower=29, teases=1, says={"taunt": "You are mine"})
    assert duel(foe).rest().spent == 0


def test_with_one_attack_it_takes_turns_at_disciplines_and_blows(duel):
    table = duel(adept("wound"))
    turns = [table.rest([100]).checks[0].what for _ in range(3)]
    assert turns == ["The thing uses Wound", "The thing attacks Ann", "The thing uses Wound"]


def test_with_one_attack_it_sees_through_what_it_is_building(duel):
    table = duel(adept("white-heat"), GUNMAN).rest([WORKS]).rest([WORKS]).rest([WORKS, 1])
    assert "revolver" in table.stance("ann").lying


def test_it_does_not_give_up_a_blow_for_a_trifle(duel):
    assert duel(adept("wave-of-fog", attacks=2)).rest([MISS, MISS]).spent == 0


def test_it_does_not_maul_the_one_whom_it_is_winning_over(duel):
    table = duel(adept("influence", attacks=2), will(30), {"bob": victim()}, target="ann")
    table.rest([ROLL["S"], MISS], envoys=2)
    assert (table.has("bob"), table.checks[-1].what) == ({"influenced"}, "The thing attacks Ann")


def test_with_everyone_in_thrall_it_leaves_unbeaten(duel):
    table = duel(adept("influence")).rest([ROLL["M"]])
    assert (table.game.node, table.world.awards) == ("fled", ())


def test_it_teases_before_it_strikes(duel):
    table = duel(adept("throw-voice", "wound", teases=1, says={"taunt": "Poor Ann"}))
    assert (table.rest([WORKS]).used, table.said("Poor Ann")) == (["Throw Voice"], True)
    assert table.rest([MISS]).checks[0].what == "The thing attacks Ann"


def test_a_hit_ends_the_teasing(duel):
    table = duel(adept("wound", teases=5), GUNMAN, feet=25).rest()
    assert table.play("shoot-revolver", dice=SHOT_FOR_6).rest([FAILS]).used == ["Wound"]


def test_one_that_came_only_to_tease_leaves_unbeaten(duel):
    table = duel(adept("second-light", teases=1), tease=1).rest([WORKS]).rest()
    assert (table.game.node, table.world.awards) == ("fled", ())


def beaten(*disciplines, **keys):
    return adept(*disciplines, gives_up_at=100, **keys)


def test_beaten_it_leaves_a_parting_gift(duel):
    table = duel(beaten("hound", "teleport", attacks=2)).rest([ROLL["M"], WORKS])
    assert (table.game.node, table.has(), table.spent) == ("won", {"hounded"}, 60)


def test_the_gift_never_costs_it_its_escape(duel):
    table = duel(beaten("hound", "teleport", attacks=2, willpower=59), map="@!").rest([WORKS])
    assert (table.game.node, table.has()) == ("won", set())


def test_a_spirit_leaves_a_gift_as_it_fades(duel):
    table = duel(beaten("steal-memory", incorporeal=True)).rest([ROLL["S"]])
    assert (table.game.node, table.has(), table.game.bestiary()) == ("won", {"amnesia"}, [])


def test_it_turns_to_mist_to_get_away(duel):
    table = duel(beaten("change-self", shapes=["wolf", "mist"]), map="@!" + "." * 60 + "<")
    assert table.rest([WORKS]).being("thing").traits.incorporeal


def test_cornered_it_uses_chill(duel):
    table = duel(beaten("chill"), map="@!").rest([FAILS, 1])
    assert (table.game.node, table.spent) == ("won", 20)


def test_nearly_destroyed_it_uses_chill_though_it_would_never_run(duel):
    foe = adept("chill", abilities={"stamina": 8}, initiative="last")
    table = duel(foe, GUNMAN, feet=25).play("shoot-revolver", dice=SHOT_FOR_6)
    assert table.rest([FAILS, 1]).used == ["Chill"]


@pytest.mark.parametrize(("away", "stamina", "willpower"), [(1, 18, 190), (6 * HOUR, 24, 200)])
def test_it_flees_to_fight_again_with_what_it_has_left(duel, away, stamina, willpower):
    foe = adept("teleport", abilities={"stamina": 24}, gives_up_at=75, teases=1)
    again = {"fight": {"foes": ["thing"], "fear": False, "surprise": False}}
    tables = {"nodes": {"won": {"text": "Later.", "do": [wait(away), again], "ending": "other"}}}
    table = duel(foe, GUNMAN, feet=25, tables=tables).play("shoot-revolver", dice=SHOT_FOR_6)
    thing = table.rest([WORKS]).being("thing")
    assert (table.game.node, thing.body.stamina, thing.willpower) == ("won", stamina, willpower)


def test_the_banshee_keens_once_and_is_gone(duel):
    table = duel({}, foes=["banshee"], distance=25)
    table.play("other", "rest", dice=[10, 1, ROLL["L"], 1, 1]).rest([10, 1])
    assert (table.game.node, table.has()) == ("fled", {"keened"})
