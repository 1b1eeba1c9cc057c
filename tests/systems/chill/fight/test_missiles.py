"""Every missile modifier, and shots that can hit more than their mark."""

import pytest

from tests.systems.chill.fight.table import MISS, armed, gunman, shooting_range

REVOLVER = armed("revolver")
RANGE = shooting_range(25)
MARKSMAN = gunman(abilities={"dexterity": 70}, initiative="first")


def situation(table, id, index=0):
    """Its modifiers, apart from range and drawing."""
    found = table.modifiers(id, index)
    return {k: v for k, v in found.items() if "range" not in k and k not in ("drawing",)}


def test_the_worked_example(fight):
    table = fight(REVOLVER, map=RANGE).play("shoot-revolver", dice=[MISS])
    shot = table.play("repeat", dice=[35, 5, 3, 4]).checks[0]
    assert (shot.score, shot.margin, shot.column, shot.result) == (66, 31, 5, "MK")
    assert (table.body("thing").stamina, table.body("thing").wounds) == (186, ("medium",))
    assert table.said("knocked down")


def test_drawing_costs_twenty_in_that_round_only(fight):
    table = fight(REVOLVER, map=shooting_range(15))
    assert table.play("shoot-revolver", dice=[MISS]).checks[0].score == 66 + 10 - 20
    assert table.play("repeat", dice=[MISS]).checks[0].score == 66 + 10


@pytest.mark.parametrize(
    ("foe", "keys", "expected"),
    [
        ({}, {"distance": 60}, {"target walking": -10}),
        ({"move": 75}, {"distance": 100}, {"target running": -20}),
        ({"flies": True, "move": 5}, {"distance": 60}, {"target flying": -30}),
        ({"visibility": "invisible"}, {"map": RANGE}, {"invisible": -40}),
        ({"visibility": "partly invisible"}, {"map": RANGE}, {"partly invisible": -10}),
        ({}, {"map": "@_.%!"}, {"behind cover": -30}),
        ({}, {"map": "@_%.!"}, {}),
        ({}, {"map": RANGE, "aboard": {"foes": "slow"}}, {"target in a slow vehicle": -10}),
        ({}, {"map": RANGE, "aboard": {"foes": "fast"}}, {"target in a fast vehicle": -30}),
        ({}, {"map": RANGE, "aboard": {"party": "slow"}}, {"in a slow vehicle": -10}),
        ({}, {"map": RANGE, "aboard": {"party": "fast"}}, {"in a fast vehicle": -30}),
        ({}, {"distance": 25}, {"under attack": -40, "target walking": -10}),
        ({}, {"map": RANGE, "before": [{"time": "25 hours"}]}, {"drowsy": -10}),
    ],
)
def test_the_situation(fight, foe, keys, expected):
    table = fight(REVOLVER, foe, exact=False, **keys)
    assert situation(table.play("shoot-revolver", dice=[MISS], exact=False), "ann") == expected


@pytest.mark.parametrize(
    ("ground", "orders", "expected"),
    [
        ("@....", ("move", "fall-back"), {"target walking": -10}),
        ("@....>", ("flee",), {"target running": -20}),
        ("@" + "." * 20 + ">", ("flee",), {"target sprinting": -30}),
        ("@", ("move", "dive"), {"target diving": -40}),
        ("%..@", ("move", "cover"), {"target going to cover": -20}),
        ("%.......@", ("move", "cover"), {"target running": -20}),
    ],
)
def test_what_the_target_declared(fight, ground, orders, expected):
    table = fight(foe=MARKSMAN, map="!____" + ground).play(*orders, "never", dice=[MISS])
    assert situation(table, "thing") == expected


@pytest.mark.parametrize(
    ("ground", "first", "then", "expected"),
    [
        ("@", ("move", "dive"), ("move", "dive"), {"target prone": -10}),
        ("%..@", ("move", "cover"), ("move", "cover"), {"behind cover": -30}),
        ("@~~~~~~>", ("flee",), ("flee",), {"target swimming": -30}),
    ],
)
def test_where_the_target_has_got_to(fight, ground, first, then, expected):
    table = fight(foe=MARKSMAN, map="!____" + ground).play(*first, "never", dice=[MISS])
    assert situation(table.play(*then, dice=[MISS]), "thing") == expected


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("retreat", {"walking": -10}),
        ("run", {"running": -20}),
        ("dive", {"diving": -40}),
        ("cover", {"going to cover": -20}),
    ],
)
def test_firing_on_the_move(fight, order, expected):
    table = fight(REVOLVER, map="!._%..@....>").play("attack", f"{order}-revolver", dice=[MISS])
    assert situation(table, "ann") == expected


def test_she_can_fire_from_the_floor_or_get_up_at_a_cost(fight):
    table = fight(REVOLVER, map=RANGE).play("move", "dive")
    assert situation(table.play("attack", "dive-revolver", dice=[MISS]), "ann") == {}
    assert situation(table.play("shoot-revolver", dice=[MISS]), "ann") == {"getting up": -20}


@pytest.mark.parametrize(("mark", "expected"), [("1", {"turning": -20}), ("2", {})])
def test_turning_round(fight, mark, expected):
    table = fight(REVOLVER, foes=["thing", "thing"], map="!_@_!")
    table.play("shoot-revolver", f"at-thing-{mark}", dice=[MISS])
    assert situation(table, "ann") == expected


def test_each_further_shot_is_ten_worse(fight):
    table = fight(armed("revolver", "master") | {"abilities": {"dexterity": 45}}, map=RANGE)
    table.play("shoot-revolver", dice=[MISS] * 4)
    assert [check.score for check in table.checks] == [80, 70, 60, 50]


def test_only_the_skilled_can_aim(fight):
    table = fight(armed("revolver", "student"), map=RANGE)
    assert situation(table.play("attack", "aim-revolver", dice=[MISS]), "ann") == {"aiming": 10}
    assert "aim-revolver" not in fight(REVOLVER, map=RANGE).menu("attack")


def test_two_guns(fight):
    table = fight({"weapons": ["revolver", "automatic-pistol"]}, map=RANGE)
    table.play("attack", "both-guns", dice=[MISS, MISS])
    assert situation(table, "ann", 0) == {"two weapons": -20}
    assert situation(table, "ann", 1) == {"two weapons": -20, "second shot": -10}


@pytest.fixture
def bob_fires_past_ann(fight):
    def play(*dice):
        table = fight(others={"bob": REVOLVER}, map="@...@!", target="ann")
        return table.play("other", "rest", "shoot-revolver", dice=dice)

    return play


@pytest.mark.parametrize(("lot", "ann", "thing"), [(1, 100, 196), (2, 96, 200)])
def test_into_melee_anyone_may_be_hit(bob_fires_past_ann, lot, ann, thing):
    table = bob_fires_past_ann(36, 5, lot, 1, 1, MISS)  # 46: margin 10, column 5, M
    assert (table.body("ann").stamina, table.body("thing").stamina) == (ann, thing)


def test_into_melee_a_c_finds_its_mark(bob_fires_past_ann):
    table = bob_fires_past_ann(36, 1, 1, 1, 1, MISS, 1)
    assert table.body("thing").wounds == ("critical",)


def test_a_risk_that_was_not_there_when_the_order_was_given_is_not_taken(fight):
    bob = armed("revolver", "student")
    table = fight(foe={"initiative": "first"}, others={"bob": bob}, map="@.@..!", target="ann")
    table.play("other", "rest")
    assert "may hit" not in table.detail("shoot-revolver")
    table.play("shoot-revolver", dice=[MISS, MISS])
    assert table.in_order("thing moves", "Bob shoots", "thing attacks", "Bob has no clear shot")


def test_when_the_mark_falls_the_next_shot_goes_to_another(fight):
    frail = {"abilities": {"stamina": 4}, "nature": "human"}
    table = fight(armed("revolver", "student"), frail, foes=["thing"] * 2, map="@..._!!")
    table.play("called", "shoot-for-leg", "at-thing-1", dice=[51, 5, 1, 1, 50, MISS])
    assert table.checks[1].what == "Ann shoots at thing 2"


SPREAD = """
@.._.!
..._.!
..._..
..._..
..._.!
"""


def test_a_burst_is_one_roll_at_thirty_more_against_all_in_its_arc(fight):
    hidden = {"visibility": "invisible"}
    table = fight(armed("automatic-rifle"), hidden, foes=["thing"] * 3, map=SPREAD)
    # 66 + 10 close − 20 drawing + 30 is 86: margin 10, so M in column 5 and L in column 9.
    table.play("attack", "burst-automatic-rifle", "at-thing-1", dice=[76, 5, 1, 1, 9, 1])
    assert [table.body(f"thing-{n}").wounds for n in "123"] == [("medium",), ("light",), ()]
    assert table.being("ann").loaded == {"automatic-rifle": 10}


def test_a_shotgun_hits_all_in_its_spread_or_none(fight):
    table = fight(armed("shotgun"), foes=["thing"] * 3, map=SPREAD)
    table.play("shoot-shotgun", "at-thing-1", dice=[47])
    table.play("repeat", dice=[56, 5, 1, 1, 9, 1])
    assert [table.body(f"thing-{n}").wounds for n in "123"] == [("medium",), ("light",), ()]


def test_a_shotgun_takes_the_modifiers_of_the_easiest_mark(fight):
    table = fight(armed("shotgun"), foes=["thing"] * 2, map="@.._%!\n..._.!")
    assert situation(table.play("shoot-shotgun", "at-thing-1", dice=[MISS]), "ann") == {}


@pytest.mark.parametrize(
    ("spent", "die", "column", "result"), [(0, 7, 7, "M"), (1, 8, 9, "L"), (2, 9, 10, "LK")]
)
def test_luck_raises_the_defence_column_and_is_gone_for_good(fight, spent, die, column, result):
    table = fight(foe=MARKSMAN, map="!____@")
    damage = [1, 1] if result == "M" else [1]
    table.play("other", "rest", str(spent), dice=[40, die, *damage])  # 70: margin 30
    assert (table.checks[0].column, table.checks[0].result) == (column, result)
    assert table.being("ann").abilities.luck == 40 - spent


def test_she_cannot_spend_more_luck_than_she_has(fight):
    table = fight({"abilities": {"luck": 1}}, MARKSMAN, map="!____@").play("other", "rest")
    assert [id for id in table.options if id.isdigit()] == ["0", "1"]
