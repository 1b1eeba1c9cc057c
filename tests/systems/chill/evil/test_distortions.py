"""The Distortions that do all their work at once."""

import pytest

from tests.systems.chill.evil.adept import (
    DAY,
    FAILS,
    HOUR,
    MINUTE,
    WORKS,
    adept,
    sight,
    sure,
    use,
    victim,
    wait,
)
from tests.systems.chill.fight.table import MISS, armed

GUNMAN = victim(**armed("revolver"))
BRAVE = 1  # a fear check
DARK = {"light": "dark"}


@pytest.mark.parametrize(
    ("discipline", "keys", "cost", "seconds"),
    [
        ("create-a-feast", {}, 5, DAY),
        ("darken", {"lasts": "30s"}, 12, 30),
        ("ghostly-lights", {"count": 3}, 6, 10 * MINUTE),
        ("haywire", {"lasts": "3m"}, 15, 3 * MINUTE),
        ("purified-shell", {"lasts": "3h"}, 3, 3 * HOUR),
        ("putrified-shell", {"lasts": "150m"}, 3, 3 * HOUR),
        ("quiet", {"lasts": "4m"}, 8, 4 * MINUTE),
        ("second-light", {"count": 4}, 4, HOUR),
    ],
)
def test_it_hangs_in_the_air_for_the_time_paid_for(haunt, discipline, keys, cost, seconds):
    ask = {"say": f"{{stage('{discipline}')}} {{1 if witnessed('{discipline}') else 0}}"}
    seen = haunt(ask, use(discipline, **keys), wait(seconds - 1), ask, wait(1), ask, dice=[WORKS])
    assert (seen.told, seen.spent) == (["0 0", "1 1", "0 1"], cost)


def corpses(table):
    return [id for id, each in table.world.fight.stances.items() if each.servant_of and each.square]


@pytest.mark.parametrize(("score", "raised"), [(104, 1), (105, 10), (134, 10), (135, 12)])
def test_the_dead_rise_in_1d10_rounds_and_as_many_as_the_score_allows(duel, score, raised):
    foe = adept("animation-of-the-dead", evil_way=score, willpower=25)
    table = duel(foe, corpses=12, map=">@.._!<\n#..._..").rest([WORKS, 2])
    assert (corpses(table), table.spent) == ([], 5)
    assert len(corpses(table.play("other", "rest", dice=[BRAVE], exact=False))) == raised


def test_the_dead_go_back_when_the_time_paid_for_runs_out(duel):
    before = [use("animation-of-the-dead", lasts="1m", sure=True), wait(45)]
    table = duel({}, map=">@.._!<", before=before, opening=[1]).rest([BRAVE])
    assert len(corpses(table.rest())) == 1
    assert corpses(table.rest()) == []


def test_a_corpse_that_its_master_cannot_see_stands_still(duel):
    def approach(map):
        before = [use("animation-of-the-dead", sure=True)]
        table = duel({}, map=map, before=before, opening=[1]).rest([BRAVE])
        start = table.x(corpses(table)[0])
        return start - table.rest().x(corpses(table)[0])

    assert approach(">@..........<_!") > 0
    assert approach(">@..........<#!") == 0


def test_playing_dead_wins_the_fight_but_earns_nothing(duel):
    table = duel(
        adept("appear-dead-self", abilities={"stamina": 8}, initiative="last"), GUNMAN, feet=25
    )
    table.play("shoot-revolver", dice=[46, 2, 3]).rest([WORKS])
    assert (table.game.node, table.world.awards, table.world.destroyed) == ("won", (), ())
    assert ([check.what for check in table.checks], table.spent) == (["Chance"], 6)


def test_blindness_cuts_a_score_of_80_to_16(duel):
    table = duel(adept("blind"), victim({"dexterity": 80}, **armed("revolver")), feet=25)
    table.play("shoot-revolver", dice=[WORKS, MISS])
    assert (table.modifiers("ann")["blind"], table.spent) == (16 - 80, 50)


def test_blindness_cuts_perception_and_never_wears_off(haunt):
    seen = haunt(use("blind"), wait(99 * DAY), {"check": "perception"}, dice=[WORKS, 13])
    assert (seen.checks[-1].score, seen.checks[-1].passed) == (12, False)


def test_blindness_cuts_movement_to_a_fifth(duel):
    def run(*before):
        table = duel({}, map=">" + "." * 70 + "@._!", before=before)
        return 71 - table.play("flee", exact=False).x("ann")

    assert run(use("blind", sure=True)) == run() // 5 > 0


@pytest.mark.parametrize(("roll", "sees"), [(40, True), (41, False)])
def test_a_luck_check_brings_sight_back_and_costs_a_point(haunt, roll, sees):
    seen = haunt(use("blind"), dice=[WORKS], choices={"a": [wait(1)]})
    seen.play("party:strain", dice=[roll])
    assert ("blind" not in seen.has(), seen.being("ann").abilities.luck) == (sees, 39)


def test_blur_takes_25_from_three_abilities_while_it_lasts(haunt):
    checks = [{"check": each} for each in ("perception", "dexterity", "agility", "strength")]
    steps = use("blur-vision", lasts="15s"), wait(14), *checks, wait(1), checks[0]
    seen = haunt(*steps, dice=[1] * 6)
    assert ([check.score for check in seen.by("ann")], seen.spent) == ([35, 41, 29, 60, 60], 3)


def test_blur_spoils_their_aim(duel):
    table = duel(adept("blur-vision"), GUNMAN, feet=25).play("shoot-revolver", dice=[WORKS, MISS])
    assert table.modifiers("ann")["blurred"] == -25


def test_in_another_shape_it_attacks_as_that_and_is_no_easier_to_harm(duel):
    foe = adept("change-self", attack=20, attack_name="Slap", shapes="wolf", woundless=True)
    table = duel(foe).rest([WORKS]).play("other", "rest", dice=[MISS], exact=False)
    thing = table.being("thing")
    assert (table.by("thing")[0].base, table.spent) == (60, 5)  # the wolf's Strength and Agility
    assert (thing.traits.woundless, thing.body.full, thing.abilities.willpower) == (True, 200, 200)


@pytest.mark.parametrize(("seconds", "score"), [(2 * MINUTE - 1, 60), (2 * MINUTE, 20)])
def test_a_shape_lasts_a_minute_for_each_point(duel, seconds, score):
    before = [use("change-self", shape="wolf", lasts="2m"), wait(seconds)]
    table = duel(adept("change-self", attack=20), before=before, opening=[WORKS])
    assert (table.being("thing").traits.attack, table.spent) == (score, 2)


def test_it_loses_the_shape_when_it_is_knocked_out(duel):
    foe = adept("change-self", attack=20, shapes="wolf", rises="1d10", abilities={"stamina": 2})
    table = duel(foe, GUNMAN, feet=25).play("shoot-revolver", dice=[WORKS, 46, 2, 1, 9])
    assert (table.spent, table.being("thing").traits.attack) == (5, 20)


def test_darken_puts_out_every_light_but_the_suns(duel):
    lamp = {"give": "flashlight"}
    assert sight(duel, lamp, arena=DARK) == 75
    assert sight(duel, lamp, sure("darken"), arena=DARK) == 0
    assert sight(duel, sure("darken"), setting="sunlight") == 100
    assert sight(duel, sure("darken"), setting="outdoors") == 100


def test_darken_hinders_a_search(haunt):
    assert haunt(use("darken"), {"check": "perception"}, dice=[WORKS, 1]).checks[-1].score == 20


def test_haywire_kills_a_flashlight_but_not_a_torch(duel):
    gifts = {"give": "flashlight"}, {"give": "torch"}
    assert sight(duel, *gifts, sure("haywire"), arena=DARK) == 30


def test_second_light_burns_where_no_lamp_will(duel):
    assert sight(duel, arena=DARK) == 0
    assert sight(duel, sure("second-light"), arena=DARK) == 30
    steps = {"give": "flashlight"}, sure("haywire"), sure("second-light")
    assert sight(duel, *steps, arena=DARK) == 75


def test_enormity_frightens_and_lasts_3d10_minutes(haunt):
    grow, dice = use("enormity", who="ann"), [WORKS, 2, 3, 4, BRAVE]
    seen = haunt(grow, wait(9 * MINUTE - 1), dice=dice)
    assert (seen.has(), seen.checks[-1].column, seen.spent) == ({"enormous"}, 3, 20)
    assert seen.being("ann").abilities.strength == 60
    assert haunt(grow, wait(9 * MINUTE), dice=dice).has() == set()


def test_the_enormous_cannot_leave_by_the_door(duel):
    table = duel({}, feet=25, before=[sure("enormity", who="ann")], opening=[1, 1, 1, BRAVE])
    assert "flee" not in table.options


def test_flight_carries_it_over_a_gap(duel):
    table = duel(adept("flight"), feet=15).rest([WORKS]).play("other", "rest", exact=False)
    assert (table.x("thing"), table.spent, table.until("flying", "thing")) == (2, 12, MINUTE)


def test_gnarl_goes_for_the_stake_and_ruins_it_for_good(duel):
    foe = adept("gnarl", rites={"stake": {"text": "Stake {}", "needs": "stake"}})
    table = duel(foe, feet=100, before=[{"give": "cane"}, {"give": "stake"}])
    table.play("flee", dice=[WORKS])
    assert (table.carries("stake"), table.carries("cane"), table.spent) == (False, True, 5)


@pytest.mark.parametrize(("roll", "kept"), [(85, False), (86, True)])
def test_gnarl_takes_the_thing_that_the_story_names(haunt, roll, kept):
    seen = haunt({"give": "stake"}, {"give": "cane"}, use("gnarl", item="cane"), dice=[roll])
    assert (seen.carries("stake"), seen.carries("cane")) == (True, kept)


def test_gnarl_fails_with_no_wood_to_work_on(haunt):
    seen = haunt({"give": "flashlight"}, use("gnarl", on={"failure": [{"say": "No."}]}))
    assert (seen.told, seen.carries("flashlight"), seen.spent) == (["No."], True, 0)


@pytest.mark.parametrize(("keys", "penalty"), [({}, -40), ({"weapons": "club"}, -10)])
def test_the_invisible_are_hard_to_hit(duel, keys, penalty):
    table = duel(adept("invisibility", **keys)).play("punch", dice=[WORKS, MISS])
    assert list(table.modifiers("ann").values()) == [penalty]
    assert (table.spent, table.until("invisible", "thing")) == (5, MINUTE)


def test_lightning_strays_three_times_in_a_hundred(haunt):
    seen = haunt(use("lightning-call"), dice=[WORKS, 3, 1, 1, 1])
    assert (seen.body("ann").wounds, seen.spent) == (("heavy",), 2)


@pytest.mark.parametrize(("perception", "shots"), [(60, 1), (61, 0)])
def test_lightning_that_only_startles_can_cost_a_turn(duel, perception, shots):
    table = duel(adept("lightning-call"), GUNMAN, feet=25, setting="outdoors")
    table.play("shoot-revolver", dice=[WORKS, 4, perception, *[MISS] * shots])
    assert (len(table.by("ann")) - 1, table.body("ann").wounds) == (shots, ())


def test_a_ghost_shows_itself_with_no_roll_for_1_willpower(duel):
    table = duel({}, foes=["ghost"])
    ghost = table.being("ghost")
    assert (ghost.traits.visibility, ghost.willpower) == ("visible", 104)


def test_a_purified_shell_hides_it_until_the_first_blow(duel):
    foe = adept("purified-shell", fear=5)
    table = duel(foe, fear=True, before=[use("purified-shell")], opening=[WORKS])
    assert table.by("ann") == []
    table.rest([60, 1, BRAVE])
    assert (table.by("ann")[0].column, table.stage("purified-shell")) == (5, 0)


def test_one_shell_takes_the_place_of_the_other(haunt):
    seen = haunt(use("purified-shell"), use("putrified-shell"), dice=[WORKS, WORKS])
    assert (seen.stage("purified-shell"), seen.stage("putrified-shell")) == (0, 1)


def test_quiet_stops_a_spoken_rite_and_is_used_against_one(duel):
    rite = {"text": "Read", "spoken": True, "afar": True, "rounds": 3}
    table = duel(adept("quiet", rites={"words": rite}), feet=25, before=[{"learn": "thing"}])
    assert table.play("rite-words").spent == 0
    table.play("rite-words", dice=[WORKS])
    assert (table.spent, "rite-words" in table.options) == (2, False)


def test_telekinesis_carries_a_gun_off_at_5_feet_a_round(duel):
    table = duel(adept("telekinesis"), GUNMAN, feet=25).play("shoot-revolver", dice=[WORKS])
    assert (table.stance("ann").lying, table.spent) == ({"revolver": (3, 0)}, 4)


def test_teleport_takes_two_rounds_and_it_can_do_nothing_in_the_second(duel):
    table = duel(adept("teleport"), feet=50).rest([WORKS])
    assert (table.stance("thing").square, table.spent) == (None, 10)
    assert (abs(table.rest().x("thing") - table.x("ann")), table.checks) == (1, [])
    assert table.rest([MISS]).checks[0].what == "The thing attacks Ann"


def test_teleport_gets_it_out_of_a_room_with_no_door(duel):
    table = duel(adept("teleport", gives_up_at=100), map="@!").rest([WORKS])
    assert (table.game.node, table.spent) == ("won", 10)


@pytest.mark.parametrize(("keys", "column"), [({}, 3), ({"shape": "banshee"}, 10)])
def test_an_illusion_calls_for_a_fear_check(haunt, keys, column):
    seen = haunt(use("total-illusion", lasts="15s", **keys), dice=[WORKS, 100, 2, 3])
    assert (seen.checks[-1].column, seen.being("ann").willpower, seen.spent) == (column, 75, 15)


def test_an_illusion_can_rout_them_from_a_fight(duel):
    table = duel(adept("total-illusion"), feet=25)
    assert table.rest([FAILS]).rest([WORKS, 100, 1, 1]).game.node == "fled"
