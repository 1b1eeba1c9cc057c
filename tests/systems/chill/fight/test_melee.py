"""Melee modifiers, defence columns, results, crowding and the helpless."""

import pytest

from tests.systems.chill.fight.table import LOSE, MISS, ROLLS, WIN, armed, column

FIRST = {"initiative": "first"}


@pytest.mark.parametrize(
    ("foe", "expected"),
    [
        ({}, {}),
        ({"visibility": "invisible"}, {"invisible": -40}),
        ({"visibility": "partly invisible"}, {"partly invisible": -10}),
    ],
)
def test_a_plain_blow(fight, foe, expected):
    table = fight(foe=foe).play("punch", dice=[MISS, MISS])
    assert (table.by("ann")[0].base, table.modifiers("ann")) == (57, expected)


def test_closing_costs_twenty_only_against_someone_who_stands_still(fight):
    assert fight(distance=20).play("other", "rest", dice=[MISS]).modifiers("thing") == {
        "closing": -20
    }
    table = fight(distance=20).play("punch", dice=[MISS, MISS])
    assert table.modifiers("ann") == table.modifiers("thing") == {}


def test_getting_up(fight):
    table = fight().play("move", "dive", dice=[MISS]).play("punch", dice=[MISS, MISS])
    assert table.modifiers("ann") == {"getting up": -20}


def test_on_the_ground(fight):
    table = fight(map="@%!").play("punch", dice=[55, MISS, MISS])  # she trips at its feet
    assert table.modifiers("ann", 1) == {"on the ground": -40}


@pytest.mark.parametrize(
    ("weapon", "distance", "expected"),
    [
        ("spear", 30, {"charging": 20}),
        ("polearm", 30, {"charging": 20}),
        ("spear", 25, {"closing": -20}),
        ("longsword", 30, {"closing": -20}),
    ],
)
def test_a_charge_is_twenty_five_feet_with_a_long_weapon(fight, weapon, distance, expected):
    ground = "@" + "." * (distance // 5 - 1) + "!"
    table = fight(armed(weapon), map=ground, surprise="foes", opening=[MISS])
    assert table.play(weapon, dice=[MISS]).modifiers("ann") == expected


@pytest.mark.parametrize(("initiative", "expected"), [(LOSE, 20), (WIN, None)])
def test_from_behind_needs_the_initiative(fight, initiative, expected):
    table = fight(foe=ROLLS | {"flanks": True}, distance=15)
    table.play("other", "rest", dice=[*initiative, MISS])
    assert table.x("thing") < table.x("ann")
    assert table.modifiers("thing").get("from behind") == expected


def test_someone_trapped_between_two_is_hit_from_behind_all_the_same(fight):
    table = fight(foes=["thing"] * 2, map="!@!").play("punch", "at-thing-2", dice=[MISS] * 3)
    assert (table.modifiers("thing-1"), table.modifiers("thing-2")) == ({"from behind": 20}, {})


def test_running_from_melee_without_the_initiative(fight):
    table = fight(foe=ROLLS).play("flee", dice=[*LOSE, MISS])
    assert table.modifiers("thing") == {"from behind": 20, "target fleeing": 10}
    assert table.game.node == "fled"


def test_with_the_initiative_she_is_clear_and_the_chase_starts_a_round_later(fight):
    table = fight(foe=ROLLS | {"move": 500}, map="!.@" + "." * 70 + ">").play("flee", dice=WIN)
    assert table.x("thing") == 1
    table.play("flee", dice=[*LOSE, MISS])
    assert table.modifiers("thing") == {"from behind": 20, "target fleeing": 10}


@pytest.mark.parametrize(
    ("orders", "own_rolls", "expected"),
    [(("boxing",), 3, 6), (("attack", "punch"), 1, 4), (("shoot-revolver",), 1, 4)],
)
def test_a_skill_defends_only_if_it_was_declared(fight, orders, own_rolls, expected):
    table = fight({"skills": {"boxing": "teacher"}, "weapons": "revolver"})  # 87: column 6
    table.play(*orders, dice=[*[MISS] * own_rolls, 55, 1])  # margin 5 is an L in both
    assert table.by("thing")[0].column == expected


@pytest.mark.parametrize(
    ("defence", "roll", "dice", "result", "loss", "unarmed_box", "armed_box"),
    [
        (6, 57, [5], "S", 1, None, "scratch"),
        (6, 57, [6], "S", 2, None, "scratch"),
        (2, 57, [7], "L", 14, None, "light"),
        (2, 56, [3, 4], "M", 14, None, "medium"),
        (2, 47, [1, 2, 3], "H", 12, "scratch", "heavy"),
        (2, 27, [1, 2, 3], "C", 12, "light", "critical"),
    ],
)
def test_results(fight, defence, roll, dice, result, loss, unarmed_box, armed_box):
    table = fight(foe=column(defence)).play("punch", dice=[roll, *dice, MISS])
    body = table.body("thing")
    assert (table.checks[0].result, body.stamina, body.lost_to_wounds) == (result, 200 - loss, 0)
    assert body.wounds == ((unarmed_box,) if unarmed_box else ())

    bleeding = [5] * (result in "HC")
    table = fight(armed("club"), column(defence)).play("club", dice=[roll, *dice, MISS, *bleeding])
    body, loss = table.body("thing"), loss + 2 * sum(bleeding)
    assert (body.stamina, body.lost_to_wounds, body.wounds) == (200 - loss, loss, (armed_box,))


def test_a_knockdown_throws_back_and_cancels_the_order(fight):
    table = fight().play("punch", dice=[56, 1])  # margin 1, column 4: LK
    assert (table.x("thing") - table.x("ann"), table.stance("thing").prone) == (2, True)


def test_no_one_is_knocked_into_a_wall(fight):
    assert fight(map="@!#").play("punch", dice=[56, 1]).x("thing") == 1


@pytest.mark.parametrize(("roll", "dropped"), [(66, False), (67, True)])
def test_an_armed_knockdown_may_cost_her_the_weapon(fight, roll, dropped):
    table = fight(armed("club"), FIRST).play("club", dice=[59, 1, roll])
    assert ("club" in table.options, "pick-up-club" in table.options) == (not dropped, dropped)
    if dropped:
        assert "club" in table.play("pick-up-club", dice=[MISS]).options


def test_an_unarmed_knockdown_never_does(fight):
    table = fight(armed("club"), FIRST | {"armed": False}).play("club", dice=[59, 1])
    assert "club" in table.options


@pytest.mark.parametrize(("size", "count", "attackers"), [("man", 4, 3), ("small", 13, 12)])
def test_how_many_can_get_at_one_envoy(fight, size, count, attackers):
    table = fight(foe={"size": size, "move": 60}, foes=["thing"] * count)
    assert len(table.play("other", "rest", dice=[MISS] * attackers).checks) == attackers


@pytest.mark.parametrize(("size", "attackers"), [("man", 3), ("large", 6)])
def test_six_can_get_at_something_the_size_of_a_horse(fight, size, attackers):
    others = {id: {} for id in ("bob", "cy", "di", "ed", "flo", "gus")}
    table = fight(foe={"size": size}, others=others, map="@@@\n@!@\n@@@")
    table.play(*["punch"] * 7, dice=[MISS] * (attackers + 1))
    assert len(table.checks) - len(table.by("thing")) == attackers


def one_down(fight, ann, **foe):
    """Thing 1 lies senseless at her feet, and thing 2 cannot get at her."""
    frail = {"abilities": {"stamina": 4}, **foe}
    table = fight(ann, frail, foes=["thing"] * 2, map="@!____!")
    return table.play(
        *["attack"] * ("punch" not in table.options), "punch", "at-thing-1", dice=[40, 1, 1, 50]
    )


def test_a_blow_at_the_helpless_is_a_c_without_a_roll(fight):
    table = one_down(fight, armed("club")).play("other", "finish", dice=[1, 1, 1])
    assert (table.checks, table.body("thing-1").state) == ([], "dead")


def test_bare_hands_do_no_more_to_the_helpless_than_an_unarmed_c(fight):
    table = one_down(fight, {}).play("other", "finish", dice=[1, 1, 1])
    assert (table.body("thing-1").wounds, table.body("thing-1").state) == (
        ("light",),
        "unconscious",
    )


def test_a_helpless_person_is_shot_dead_at_point_blank(fight):
    table = one_down(fight, armed("revolver"), nature="human")
    table.play("called", "shoot-for-heart", "at-thing-1")
    assert table.body("thing-1").state == "dead"


def test_a_creature_with_a_worst_wound_does_no_worse(fight):
    table = fight(foe={"worst_wound": "light"}).play("punch", dice=[MISS, 10, 3])
    assert (table.body("ann").wounds, table.body("ann").stamina) == (("light",), 94)
