"""Binding wounds, waking the fallen, and getting them out."""

import pytest

from tests.systems.chill.fight.table import MISS

FRAIL = {"abilities": {"stamina": 6}}


@pytest.fixture
def ann_down(fight):
    """The thing has given her a heavy wound that cost all her Stamina, for so many minutes."""

    def begin(minutes=50, **keys):
        table = fight(FRAIL, others={"bob": {}}, target="ann", **keys)
        return table.play("punch", "punch", dice=[MISS, MISS, 10, 1, 1, 1, minutes])

    return begin


def test_binding_takes_two_rounds_and_the_bleeding_stops_in_the_second(fight):
    wounded = [{"hurt": {"wound": "heavy"}}]
    table = fight(map="@_!", before=wounded, opening=[1, 1, 1]).play("treat", dice=[5])
    assert (table.body("ann").stamina, table.body("ann").bleeding) == (84, 1)
    table.play("repeat")
    assert (table.body("ann").stamina, table.body("ann").bleeding) == (84, 0)


def test_binding_must_start_again_if_it_is_left_off(fight):
    table = fight(map="@_!", before=[{"hurt": {"wound": "heavy"}}], opening=[1, 1, 1])
    table.play("treat", "other", "rest", "treat", dice=[1, 1, 1])
    assert table.body("ann").bleeding == 1


def test_the_woken_have_one_stamina_and_a_bound_wound_is_no_worse(ann_down):
    table = ann_down().play("treat", "repeat", "wake", dice=[MISS] * 3)
    assert (table.body("ann").stamina, table.body("ann").wounds) == (1, ("heavy",))


def test_waking_turns_an_unbound_heavy_wound_critical(ann_down):
    table = ann_down().play("wake", dice=[MISS, 1, 41])  # she bleeds, and her Luck fails
    assert (table.body("ann").wounds, table.body("ann").state) == (("critical",), "dead")


def test_she_comes_round_by_herself_when_her_minutes_are_up(ann_down):
    table = ann_down(minutes=1).play("treat", "repeat", dice=[MISS] * 2)
    table.play(*["punch"] * 9, dice=[MISS] * 18)
    assert table.body("ann").state == "unconscious"
    assert table.play("punch", dice=[MISS] * 2).body("ann").state == "awake"


def test_foes_leave_the_fallen_alone(ann_down):
    assert ann_down().intent("The thing") == "goes for Bob"


def test_a_friend_can_be_dragged_out(ann_down):
    table = ann_down().play("move", "drag")
    assert (table.game.node, table.body("ann").state) == ("fled", "unconscious")


@pytest.mark.parametrize(("dice", "state"), [([40, 3], "coma"), ([41], "dead")])
def test_the_abandoned_have_only_their_luck(ann_down, dice, state):
    table = ann_down()
    assert "leaves Ann behind" in table.detail("flee")
    assert table.play("flee", dice=dice).body("ann").state == state


def test_unless_the_foes_spare_them(ann_down):
    assert ann_down(spares=True).play("flee").body("ann").state == "unconscious"


def test_with_no_one_standing_the_fight_is_lost(fight):
    table = fight(FRAIL).play("punch", dice=[MISS, 10, 1, 1, 1, 50])
    assert (table.game.node, table.world.fight) == ("lost", None)


def test_a_far_friend_must_be_reached_before_the_binding_starts(fight):
    wounded = [{"hurt": {"wound": "heavy"}, "who": "bob"}]
    ground = "@" + "." * 20 + "@_!"
    table = fight(others={"bob": {}}, map=ground, before=wounded, opening=[1, 1, 1])
    table.play("treat", "other", "rest", "repeat", dice=[1, 1])
    assert table.body("bob").bleeding == 1
    assert table.play("repeat").body("bob").bleeding == 0


def test_someone_who_panicked_can_come_back_for_the_fallen(fight):
    table = fight(FRAIL, others={"bob": {}}, fear=3, distance=20, opening=[1, 61, 1, 1])
    table.play("punch", dice=[MISS, 10, 1, 1, 1, 50])
    assert table.options[:2] == ["return", "stay-away"]
    assert table.play("stay-away", dice=[41]).body("ann").state == "dead"


def test_someone_who_ran_as_a_friend_fell_may_go_back(fight):
    table = fight(FRAIL, others={"bob": {}}, target="ann")
    table.play("punch", "flee", dice=[MISS, 10, 1, 1, 1, 50])
    assert (table.body("ann").state, table.options[:2]) == ("unconscious", ["return", "stay-away"])
    assert table.play("stay-away", dice=[41]).body("ann").state == "dead"


def test_a_retreat_sends_back_one_envoy_for_each_who_fell(fight):
    table = fight(FRAIL, others={"bob": {}, "cal": {}}, target="ann")
    table.play("punch", "flee", "flee", dice=[MISS, 10, 1, 1, 1, 50])
    table.play("all-run", exact=False)
    assert table.said("Bob comes back in")
    assert not table.said("Cal comes back in")
