"""The fourteen steps."""

import pytest

from tests.systems.chill.fight.table import LOSE, MISS, ROLLS, WIN, armed, shooting_range

PISTOL = armed("revolver", "student")  # 81, two shots


def three_against_two(fight, initiative):
    gunman = {"base": "human", "name": "Gunman", "weapons": "revolver", "initiative": initiative}
    return fight(
        PISTOL,
        {"visibility": "invisible", "initiative": initiative},
        {"bob": {}, "cy": {}},
        foes=["thing", "gunman"],
        tables={"creatures": {"gunman": gunman}},
        distance=25,
        target="cy",
    )


def test_the_steps_when_the_party_is_side_a(fight):
    table = three_against_two(fight, "last")
    orders = ("attack", "hold-back-revolver", "at-thing", "punch", "at-gunman", "sense", "never")
    table.play(*orders, dice=[MISS] * 6)
    assert table.in_order(
        "Cy senses", "Ann shoots", "Bob moves", "gunman shoots", "Bob attacks", "thing moves"
    )
    assert [check.who for check in table.checks] == ["cy", "ann", "gunman", "bob", "ann", "thing"]


def test_the_steps_when_the_party_is_side_b(fight):
    table = three_against_two(fight, "first")
    orders = ("shoot-revolver", "at-gunman", "punch", "at-gunman", "sense", "never")
    table.play(*orders, dice=[MISS] * 5)
    assert [check.who for check in table.checks] == ["gunman", "ann", "thing", "ann", "bob"]
    assert table.in_order("thing moves", "Ann shoots", "Cy cannot concentrate", "Bob moves")


def test_side_a_has_no_defensive_shot_unless_it_held_one_back(fight):
    table = fight(PISTOL, distance=25).play("shoot-revolver", dice=[MISS] * 3)
    assert [check.who for check in table.checks] == ["ann", "ann", "thing"]
    assert table.line("thing moves") == 2


def test_the_held_back_shot_is_taken_at_the_new_range(fight):
    table = fight(PISTOL, distance=25).play("attack", "hold-back-revolver", dice=[MISS] * 3)
    assert "point blank" not in table.modifiers("ann", 0)
    assert table.modifiers("ann", 1)["point blank"] == 20


def test_defensive_fire_counts_against_the_shots_of_the_round(fight):
    table = fight(armed("revolver"), {"initiative": "first"}, distance=25)
    table.play("shoot-revolver", dice=[MISS, MISS])
    assert [check.who for check in table.checks] == ["ann", "thing"]


def test_a_declaration_binds_though_it_has_become_a_bad_one(fight):
    table = fight(foe={"initiative": "first"}, others={"bob": {}}, target="ann")
    # 60 − 10 = 50 in column 4 is a heavy wound, and still she punches, and then bleeds.
    table.play("punch", "other", "rest", dice=[10, 1, 1, 1, MISS, 1])
    assert table.in_order("Ann takes a heavy wound", "Ann attacks", "Ann bleeds")


def test_the_foes_declare_where_the_player_can_see(fight):
    assert fight(others={"bob": {}}, target="bob").intent("The thing") == "goes for Bob"


@pytest.mark.parametrize(
    ("dice", "first"), [(WIN, "ann"), (LOSE, "thing"), ((4, 4, 7, 7, 5, 6), "ann")]
)
def test_initiative_is_a_die_a_side_and_ties_are_rolled_again(fight, dice, first):
    table = fight(foe=ROLLS).play("punch", dice=[*dice, MISS, MISS])
    assert table.checks[0].who == first


def test_the_art_places_the_unseen_before_any_blow_falls(fight):
    table = fight(foe={"visibility": "invisible"}, others={"bob": {}})
    table.play("punch", "sense", dice=[12, MISS, MISS])  # Perception 60 senses on 12
    assert table.modifiers("ann") == {"partly invisible": -10}


def test_sensing_can_fail(fight):
    table = fight(foe={"visibility": "invisible"}, others={"bob": {}})
    table.play("punch", "sense", dice=[13, MISS, MISS])
    assert table.modifiers("ann") == {"invisible": -40}


def test_each_open_wound_bleeds_at_the_end_of_the_round_it_was_dealt_in(fight):
    table = fight(foe={"attacks": 2})
    table.play("punch", dice=[MISS, 10, 1, 1, 1, 10, 1, 1, 1, 3, 4])
    assert table.body("ann").stamina == 100 - 6 - 6 - 6 - 8


WINDED = [{"hurt": {"stamina": 20}}]


def test_a_round_of_rest_gives_back_the_column_of_full_stamina(fight):
    table = fight({"abilities": {"stamina": 50}}, map=shooting_range(20), before=WINDED)
    assert table.play("other", "rest").body("ann").stamina == 30 + 4


def test_even_a_miss_spoils_a_rest(fight):
    table = fight(before=WINDED).play("other", "rest", dice=[MISS])
    assert table.body("ann").stamina == 80


def test_a_round_is_five_seconds(fight):
    table = fight()
    before = table.game.position.state.clock
    assert table.play("punch", dice=[MISS, MISS]).game.position.state.clock == before + 5
