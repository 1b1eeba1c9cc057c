"""Fear Tests, and what panic does in a fight. Ada adds 6."""

import pytest

from tests.systems.unisystem.table import ada, dummy, told

RESULTS = ("held", "startled", "freak_out", "run_away", "total_terror")
BRUISER = dummy(combat=12, fear=-5, attacks=[{"damage": 1}])


@pytest.mark.parametrize(
    ("total", "result"), {9: 0, 8: 1, 7: 1, 6: 2, 5: 2, 4: 3, 3: 3, 2: 4, 1: 4}.items()
)
def test_the_panic_table(play, total, result):
    table = play({"fear": total - 7, "on": told(*RESULTS)}, dice=[1])
    assert f"<{RESULTS[result]}>" in table.text


def test_a_panic_that_is_not_listed_falls_to_a_milder_one(play):
    assert "<startled>" in play({"fear": -9, "on": told("held", "startled")}, dice=[1]).text


@pytest.mark.parametrize(
    ("keys", "modifier"),
    [
        ({"fear": "young-vampire"}, -1),
        ({"fear": "pit-demon"}, -3),  # Attractiveness −7
        ({"fear": 0, "splatter": 4}, -4),
        ({"fear": "pit-demon", "splatter": 1, "sudden": True}, -6),
    ],
)
def test_the_modifiers(play, keys, modifier):
    assert play(keys, dice=[1]).totals == [7 + modifier]


def test_familiarity(play):
    table = play(*[{"fear": "pit-demon", "splatter": 2}] * 4, dice=[1] * 4)
    assert table.totals == [2, 2, 2, 7]


def test_nerves_of_steel(play):
    assert play({"fear": 0}, dice=[1], party=[ada(qualities={"nerves-of-steel": 1})]).totals == [11]


def test_the_startled_act_last(fight):
    table = fight(BRUISER, fear=True, dice=[7, 10, 10]).do("punch")
    assert table.text.index("The dummy strikes") < table.text.index("Ada punches")


def test_those_who_freak_out_only_defend_for_a_turn(fight):
    table = fight(BRUISER, fear=True, dice=[5, 1])
    assert table.totals == [6, 8 + 1]
    assert (table.world.fight.turn, table.stance("ada").panic) == (2, "")


def test_those_who_run_test_again_each_turn_a_point_easier(fight):
    table = fight(BRUISER | {"speed": 1}, fear=True, dice=[3, 2, 6])
    assert [each.score for each in table.checks] == [1, 2, 3]
    assert (table.stance("ada").at, table.world.fight.turn) == (-70, 3)


def test_the_cornered_cower_and_defend_at_a_penalty(fight):
    table = fight(BRUISER, fear=True, cornered=True, dice=[3, 1, 10])
    assert ("Ada cowers" in table.text, table.totals[1]) == (True, 8 - 2 + 1)


def test_total_terror_leaves_no_defence(fight):
    table = fight(BRUISER, fear=True, dice=[1, 10])
    assert ([each.key for each in table.checks], table.life) == (["fear", "fear"], 33)


# A Fear Test of the story's own, before the fight or during it.

PLAIN = dummy(combat=12, attacks=[{"damage": 1}])


def test_those_startled_before_a_fight_lose_the_first_turns_initiative(fight):
    table = fight(PLAIN, before=[{"fear": 0}], dice=[1, *[10] * 4]).do("punch", "punch")
    first, second = table.text.split("Turn 2")
    assert first.index("The dummy strikes") < first.index("Ada punches")
    assert second.index("Ada punches") < second.index("The dummy strikes")


@pytest.mark.parametrize(
    ("die", "after", "totals"),
    [
        (5, [1], [6, 8 + 1]),  # freaks out, and only defends
        (3, [1, 10], [4, 8 - 2 + 1, 6 - 4 + 10]),  # cowers, and tests again a point easier
        (1, [10], [2, 6 - 4 + 10]),  # Total Terror: no defence either
    ],
)
def test_a_worse_panic_before_a_fight_costs_the_first_turn(fight, die, after, totals):
    table = fight(PLAIN, before=[{"fear": -5}], cornered=True, dice=[die, *after])
    assert (table.totals, table.world.fight.turn) == (totals, 2)


def test_the_fights_own_test_does_not_cure_a_panic(fight):
    table = fight(BRUISER, before=[{"fear": -5}], fear=True, dice=[1, 10, 10])
    assert (table.world.fight.turn, table.life) == (2, 33)


@pytest.mark.parametrize(("time", "turn"), [("29m", 2), ("30m", 1)])
def test_a_panic_is_forgotten_in_half_an_hour(fight, time, turn):
    table = fight(PLAIN, before=[{"fear": -5}, {"time": time}], dice=[1, 10])
    assert table.world.fight.turn == turn


@pytest.mark.parametrize(("choices", "turn"), [(["Fight"], 2), (["Wait", "Fight"], 1)])
def test_a_panic_outlasts_one_choice_and_not_two(scene, choices, turn):
    offered = [{"text": "Wait", "say": "Nothing."}, {"text": "Fight", "fight": {"foes": "foe"}}]
    node = {"fear": -5, "choices": [*offered, {"text": "Stop", "goto": "end"}]}
    table = scene(node=node, dice=[1, 10, 10], creatures={"foe": PLAIN}).do(*choices)
    assert table.world.fight.turn == turn


def test_a_fright_in_mid_fight_holds_in_it(fight):
    goal = {"text": "Look", "ends": False, "do": [{"fear": -5}]}
    table = fight(goals={"look": goal}, dice=[5]).do("goal:look")
    assert table.world.fight.turn == 3
