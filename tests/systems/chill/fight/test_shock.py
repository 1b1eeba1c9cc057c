"""Fear, surprise, ambush and distraction. Ann has Willpower 60 and Perception 60."""

import pytest

from tests.systems.chill.fight.table import MISS, armed, gunman

BOB = {"bob": {}}
BRAVE = 1  # margin 59 in column 3 is a C
LATE = {"round": 1, "foes": "thing", "fear": 3}


def test_the_surprised_lose_the_round_and_defend_in_column_one(fight):
    table = fight(surprise="party", opening=[61, 59, 1, 1])
    blow = table.by("thing")[0]
    assert (blow.column, blow.result, table.world.fight.round) == (1, "M", 2)
    assert table.play("punch", dice=[MISS, 55, 1]).by("thing")[0].column == 4


def test_passing_the_check_leaves_her_ready(fight):
    assert fight(surprise="party", opening=[60]).world.fight.round == 1


def test_the_surprised_still_roll_a_defence_die_and_may_spend_luck(fight):
    table = fight(foe=gunman(), map="!____@", surprise="party", opening=[61])
    assert table.play("2", dice=[40, 7, 1], exact=False).by("thing")[0].column == 9


def test_an_ambush_makes_the_foes_check(fight):
    table = fight(foe={"initiative": "first"}, surprise="foes", opening=[51])
    table.play("punch", dice=[56, 1, 1])
    assert [(check.who, check.column) for check in table.checks] == [("ann", 1)]


def test_both_sides_can_check(fight):
    table = fight(surprise="both", opening=[60, 50])
    assert [check.who for check in table.checks] == ["ann", "thing"]


def test_panic_is_a_sprint_on_the_instant_and_then_she_may_come_back(fight):
    table = fight(others=BOB, fear=3, distance=60, opening=[61, 4, 5, BRAVE])
    assert (table.being("ann").willpower, table.body("ann").stamina) == (51, 97)
    assert (table.stance("ann").square, table.game.prompt.text) == (None, "Bob")
    assert table.play("other", "rest").options[:2] == ["return", "stay-away"]
    assert table.play("return", "other", "rest").stance("ann").square


def test_panic_within_a_foes_reach_is_running_from_melee_in_column_one(fight):
    table = fight(foe={"initiative": "first"}, fear=3, opening=[61, 1, 1, 89, 1, 1])
    blow = table.by("thing")[0]
    assert (blow.score, blow.column, table.game.node) == (60 + 20 + 10, 1, "fled")


def test_failing_fear_takes_the_place_of_surprise(fight):
    table = fight(fear=3, surprise="party", distance=60, opening=[61, 1, 1])
    assert table.game.node == "fled"


@pytest.mark.parametrize("keys", [{"cower": "all"}, {"map": "@!"}])
def test_someone_who_cannot_run_cowers(fight, keys):
    table = fight(fear=3, opening=[61, 1, 1, MISS], **keys)
    assert (table.said("cowers"), table.world.fight.round) == (True, 2)


def test_the_creatures_own_column_rises_with_their_numbers(fight):
    table = fight(foe={"fear": 2}, foes=["thing"] * 2, fear=True, opening=[BRAVE])
    assert table.checks[0].column == 3


@pytest.mark.parametrize(
    ("keys", "first_shock", "willpower"),
    [
        ({"surprise": "party"}, [61], 60),
        ({"fear": 3, "map": "@" + "." * 40 + ">\n#\n!"}, [61, 1, 1], 58),
        ({"fear": 3, "cower": "all"}, [61, 1, 1], 58),
    ],
)
def test_a_second_check_in_a_round_freezes_and_costs_a_die_of_willpower(
    fight, keys, first_shock, willpower
):
    room = {} if "map" in keys else {"distance": 100}
    table = fight(later=LATE, opening=[*first_shock, 7], **room, **keys)
    assert (table.said("freezes"), table.being("ann").willpower) == (True, willpower - 7)
    assert table.world.fight.round == 2


def test_someone_who_passed_the_first_simply_checks_again(fight):
    table = fight(surprise="party", later=LATE, opening=[60, BRAVE, 60])
    assert (len(table.checks), table.being("ann").willpower) == (3, 60)


@pytest.mark.parametrize(("dice", "attacked"), [([51], False), ([50, MISS], True)])
def test_a_distraction_costs_a_point_of_luck_and_forces_a_surprise_check(fight, dice, attacked):
    table = fight().play("other", "distract", dice=dice)
    assert (table.being("ann").abilities.luck, table.said("thing attacks")) == (39, attacked)


def test_cold_feet_take_her_out_of_the_fight(fight):
    table = fight(armed("revolver"), before=[{"hurt": {"willpower": 41}}])
    assert (table.game.node, table.checks) == ("fled", [])
