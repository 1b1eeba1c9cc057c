"""The Subjections that are over within a day."""

import pytest

from tests.systems.chill.evil.adept import (
    DAY,
    FAILS,
    HOUR,
    MINUTE,
    ROLL,
    adept,
    use,
    victim,
    wait,
    will,
)
from tests.systems.chill.fight.table import MISS, armed

STOUT = {"bob": will(150)}  # column 10


@pytest.mark.parametrize(
    ("degree", "dice", "kind", "hours"),
    [
        ("S", [7], "dozing", 7),
        ("L", [7], "asleep", 7),
        ("M", [7], "deathlike", 4),
        ("H", [7], "deathlike", 7),
        ("C", [7, 6], "deathlike", 13),
    ],
)
def test_appear_dead_lays_another_out_for_hours(haunt, degree, dice, kind, hours):
    touch, dice = use("appear-dead-other"), [ROLL[degree], *dice]
    assert haunt(touch, wait(hours * HOUR - 1), dice=dice).has() == {kind}
    assert haunt(touch, wait(hours * HOUR), dice=dice).being("ann").conscious


@pytest.mark.parametrize(("degree", "wakes"), [("S", True), ("L", False), ("H", False)])
def test_only_the_lightest_of_those_sleeps_can_be_shaken_off(haunt, degree, wakes):
    steps = use("appear-dead-other", who="ann"), {"treat": "all"}
    seen = haunt(*steps, others=STOUT, dice=[ROLL[degree], 5])
    assert seen.being("ann").conscious == wakes


def test_appear_dead_takes_a_touch(duel):
    assert duel(adept("appear-dead-other"), feet=15).rest().spent == 0
    table = duel(adept("appear-dead-other")).rest([ROLL["H"], 3])
    assert (table.game.node, table.has(), table.spent) == ("lost", {"deathlike"}, 10)


@pytest.mark.parametrize(
    ("degree", "dice", "wound", "stamina", "willpower", "kind"),
    [
        ("S", [6, 4], "scratch", 98, 76, "petrified"),
        ("L", [3, 4], "light", 94, 76, "petrified"),
        ("M", [3, 3, 4, 4], "medium", 88, 72, "routed"),
        ("H", [3, 3, 3, 4, 4], "heavy", 82, 72, "routed"),
    ],
)
def test_chill_wounds_scars_and_terrifies(haunt, degree, dice, wound, stamina, willpower, kind):
    seen = haunt(use("chill"), dice=[ROLL[degree], *dice, 1])
    ann = seen.being("ann")
    assert (ann.body.wounds, ann.body.stamina, ann.willpower) == ((wound,), stamina, willpower)
    assert (seen.has(), seen.spent) == ({"scarred", kind}, 20)


def test_the_worst_of_chill_leaves_them_senseless(haunt):
    seen = haunt(use("chill"), ann=will(45), dice=[49, 1, 1, 1, 2, 2, 2, 37, 1])
    ann = seen.being("ann")
    assert (ann.body.wounds, ann.willpower) == (("critical",), 39)
    assert (ann.body.state, ann.body.out_for) == ("unconscious", 37 * MINUTE)


def test_a_k_from_chill_is_a_fall_of_20_feet_as_well(haunt):
    seen = haunt(use("chill"), dice=[98, 1, 1, 100, 10, 1, 1])  # LK; the fall is an L too
    assert (seen.checks[-1].score, seen.body("ann").wounds) == (110, ("light", "light"))


def test_a_later_round_of_chill_is_never_milder(haunt):
    medium = [1, 1, 1, 1]
    seen = haunt(use("chill", lasts="10s"), dice=[ROLL["M"], *medium, ROLL["S"], *medium, 1])
    assert (seen.body("ann").wounds, seen.spent) == (("medium", "medium"), 40)


@pytest.mark.parametrize(("days", "gone"), [(3 * 365 - 1, "yes"), (3 * 365, "no")])
def test_chill_banishes_its_user_for_years_even_if_it_fails(haunt, days, gone):
    asked = {"say": "{'yes' if banished('thing') else 'no'}"}
    assert haunt(use("chill"), wait(days * DAY), asked, dice=[FAILS, 3]).told == [gone]


def test_banishment_ends_all_that_it_has_done_and_it_can_do_no_more(haunt):
    seen = haunt(use("hound"), use("chill"), use("blind"), dice=[ROLL["C"], FAILS, 3])
    assert seen.has() == set()


@pytest.mark.parametrize(
    ("degree", "dice", "rounds"),
    [("S", [], 1), ("L", [], 2), ("M", [], 3), ("H", [6], 6), ("C", [6, 5], 11)],
)
@pytest.mark.parametrize("initiative", ["first", "last"])
def test_halt_costs_its_victim_so_many_turns(duel, degree, dice, rounds, initiative):
    table = duel(adept("halt", willpower=30, initiative=initiative), feet=25)
    table.rest([ROLL[degree], *dice])
    turns_lost = table.world.fight.round - 1 - (initiative == "last")
    assert (turns_lost, table.has(), table.spent) == (rounds, set(), 10)


def test_a_blow_on_the_halted_is_a_c_that_cannot_knock_them_down(duel):
    table = duel(adept("halt", attacks=2)).rest([ROLL["S"], 1, 1, 1, 1])
    assert (table.body("ann").wounds, table.stance("ann").prone) == (("critical",), False)


@pytest.mark.parametrize(
    ("degree", "kind", "seconds", "loss"),
    [
        ("L", "drowsy", HOUR, 10),
        ("M", "asleep", HOUR, 10),
        ("H", "asleep", 2 * HOUR, 10),
        ("C", "asleep", 8 * HOUR, 10),
    ],
)
def test_sleep_by_degree(haunt, degree, kind, seconds, loss):
    seen = haunt(use("sleep"), {"treat": "all"}, wait(seconds - 1), dice=[ROLL[degree]])
    assert (seen.has(), seen.being("ann").willpower) == ({kind}, 80 - loss)
    assert haunt(use("sleep"), wait(seconds), dice=[ROLL[degree]]).has() == set()


def test_a_round_of_drowsiness_loses_one_initiative(duel):
    table = duel(adept("sleep", willpower=45, initiative="rolls"), feet=25)
    table.rest([1, 10, ROLL["S"]])
    assert (table.being("ann").willpower, table.spent) == (75, 25)
    assert not table.rest().said("Initiative")
    assert table.rest([1, 10]).said("Initiative")


def test_that_sleep_restores_no_willpower(haunt):
    seen = haunt(wait(10 * HOUR), use("sleep"), {"sleep": "7h"}, dice=[ROLL["C"]])
    assert seen.being("ann").willpower == 70


def test_sleep_needs_a_corner_with_no_one_at_its_elbow(duel):
    assert duel(adept("sleep")).rest([MISS]).spent == 0
    assert duel(adept("sleep"), distance=10).rest([FAILS]).spent == 25


def test_sleep_does_not_work_out_of_doors(duel):
    assert duel(adept("sleep"), feet=25, setting="outdoors").rest().spent == 0


@pytest.mark.parametrize(
    ("degree", "minutes"), [("S", 1), ("L", 10), ("M", 60), ("H", 240), ("C", 480)]
)
@pytest.mark.parametrize("too_long_ago", [False, True])
def test_steal_memory_takes_back_a_meeting_that_recent(haunt, degree, minutes, too_long_ago):
    steps = {"fear": "ghoul"}, wait(minutes * MINUTE + too_long_ago), use("steal-memory")
    seen = haunt(*steps, dice=[1, ROLL[degree]])
    assert ("ghoul" in seen.being("ann").met) == bool(seen.game.bestiary()) == too_long_ago
    assert seen.being("ann").has("amnesia").count == minutes


def test_the_bestiary_keeps_what_anyone_still_remembers(haunt):
    steps = {"fear": "ghoul"}, use("steal-memory", who="ann")
    seen = haunt(*steps, others={"bob": victim()}, dice=[1, 1, ROLL["C"]])
    assert (seen.being("ann").met, seen.being("bob").met) == ((), ("ghoul",))
    assert len(seen.game.bestiary()) == 1


def test_the_victim_does_not_know_of_the_theft(haunt):
    seen = haunt(use("steal-memory"), dice=[ROLL["C"]])
    assert [(check.what, check.secret) for check in seen.checks] == [("Chance", True)]
    assert not seen.game.statuses()[0].conditions


@pytest.mark.parametrize(
    ("degree", "kind", "seconds", "loss"),
    [
        ("S", "rooted", 5, 2),
        ("L", "petrified", 5, 2),
        ("M", "routed", 20, 8),
        ("H", "petrified", 20, 8),
        ("C", "fainted", 20, 8),
    ],
)
def test_terrorize_by_degree(haunt, degree, kind, seconds, loss):
    fright, dice = use("terrorize", lasts="20s"), [ROLL[degree]]
    assert kind in haunt(fright, wait(seconds - 1), dice=dice).has()
    after = haunt(fright, wait(MINUTE), dice=dice)
    assert (after.has(), after.being("ann").willpower, after.spent) == (set(), 80 - loss, 8)
    assert haunt(fright, wait(seconds), dice=dice).has() == set()


def test_the_rooted_can_shoot_but_not_run(duel):
    gunman = victim(**armed("revolver"))
    table = duel(adept("terrorize"), gunman, feet=25).play("flee", dice=[ROLL["S"]])
    assert table.x("ann") == 1
    table = duel(adept("terrorize"), gunman, feet=25).play("shoot-revolver", dice=[99, MISS])
    assert len(table.by("ann")) == 1


def test_the_petrified_defend_in_column_1(duel):
    table = duel(adept("terrorize", attacks=2)).play("punch", dice=[ROLL["L"], MISS])
    assert (table.by("thing")[-1].column, table.by("ann")) == (1, [])


def test_the_routed_run_from_the_fight(duel):
    assert duel(adept("terrorize"), feet=25).rest([ROLL["M"]]).game.node == "fled"


def test_a_faint_does_not_lose_the_fight(duel):
    table = duel(adept("terrorize", willpower=26), feet=25).rest([ROLL["C"]])
    assert (table.world.fight.round, table.being("ann").willpower) == (4, 74)


@pytest.mark.parametrize(
    ("degree", "rank", "shots"),
    [
        ("S", None, [1, 1, 1]),
        ("L", None, [0, 1, 0]),
        ("M", None, [0, 0, 1]),
        ("L", "student", [1, 1, 1]),
        ("M", "student", [0, 1, 0]),
    ],
)
def test_time_stop_slows_their_attacks(duel, degree, rank, shots):
    stop = use("time-stop", lasts="15s", sure=True)
    table = duel(
        {}, victim(**armed("revolver", rank)), feet=25, before=[stop], opening=[ROLL[degree]]
    )
    assert [len(table.play("shoot-revolver", dice=[MISS] * n).by("ann")) for n in shots] == shots


@pytest.mark.parametrize("degree", ["H", "C"])
def test_time_stop_freezes_them_for_the_rounds_paid_for(duel, degree):
    table = duel(adept("time-stop", willpower=60), feet=25).rest([ROLL[degree]])
    assert (table.world.fight.round, table.has(), table.spent) == (3, set(), 40)


def test_time_stop_leaves_its_user_free_to_strike_and_freezes_its_friends(duel):
    table = duel(adept("time-stop"), foes=["thing", "wolf"]).rest([ROLL["S"], MISS])
    assert [check.who for check in table.checks] == ["thing", "thing"]
    assert table.has("wolf") == {"timeless"}


def test_a_time_stop_that_fails_has_cost_it_its_attack(duel):
    assert len(duel(adept("time-stop")).rest([FAILS]).checks) == 1


@pytest.mark.parametrize(
    ("degree", "dice", "wound"),
    [
        ("S", 1, "scratch"),
        ("L", 1, "light"),
        ("M", 2, "medium"),
        ("H", 3, "heavy"),
        ("C", 3, "critical"),
    ],
)
def test_wound_is_an_armed_hit_that_scars(haunt, degree, dice, wound):
    seen = haunt(use("wound"), dice=[ROLL[degree], *[1] * dice])
    assert (seen.body("ann").wounds, seen.has(), seen.spent) == ((wound,), {"scarred"}, 10)


def test_wound_can_knock_down_and_is_not_held_to_the_creatures_own_bite(duel):
    table = duel(adept("wound", worst_wound="none"), feet=25).rest([98, 1])
    assert (table.body("ann").wounds, table.stance("ann").prone) == (("light",), True)
