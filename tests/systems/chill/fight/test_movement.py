"""Paces, terrain, sight and loads. Ann starts on square 2, and the thing cannot follow her."""

import pytest

from tests.systems.chill.fight.table import MISS, armed

LONG = "." * 40
ALTAR = {"things": {"altar": {"mark": "A", "name": "The altar"}}}
GOALS = {"pray": {"text": "Pray", "at": "altar", "rounds": 50}}


@pytest.fixture
def corridor(fight):
    def begin(ground, ann=None, **keys):
        return fight(ann, map=f"!_@{ground}A>", arena=ALTAR, goals=GOALS, **keys)

    return begin


def feet(table):
    return (table.x("ann") - 2) * 5


@pytest.mark.parametrize(
    ("ground", "told"),
    [
        (".....", "moves 25 feet"),
        ("......", "runs 30 feet"),
        (LONG, "runs 75 feet"),
        ("/...", "moves 20 feet"),
        ("/....", "runs 25 feet"),
        ("+..", "moves 15 feet"),
        ("+...", "runs 20 feet"),
        ("=..", "moves 15 feet"),
        ("=...", "runs 20 feet"),
        ("/" + LONG, "runs 60 feet"),
        ("+" + LONG, "runs 45 feet"),
        ("=" + LONG, "runs 45 feet"),
        ("~" * 10, "15 feet"),
        ("^" * 10, " 5 feet"),
    ],
)
def test_she_walks_if_that_gets_her_there_and_else_runs(corridor, ground, told):
    assert corridor(ground).play("goal-pray").said(told)


@pytest.mark.parametrize(("ground", "distance"), [("", 150), ("/", 120), ("+", 90), ("=", 90)])
def test_a_sprint_costs_three_stamina_and_six_times_each_deduction(corridor, ground, distance):
    table = corridor(ground + LONG).play("flee")
    assert (feet(table), table.body("ann").stamina) == (distance, 97)


def test_she_does_not_sprint_where_a_run_will_do(corridor):
    table = corridor("." * 13).play("flee")
    assert (table.game.node, table.body("ann").stamina) == ("fled", 100)


def test_she_does_not_wear_herself_out_against_a_blocked_way(fight):
    table = fight(map="@..!>").play("flee", dice=[MISS])
    assert (table.x("ann"), table.body("ann").stamina) == (2, 100)


def test_sprinting_at_a_distant_foe(fight):
    table = fight(map="@" + LONG + "_.!").play("move", "sprint")
    assert (table.x("ann"), table.body("ann").stamina) == (30, 97)


def test_a_crawl_is_fifteen_feet(corridor):
    table = corridor(LONG).play("move", "crawl")
    assert (feet(table), table.stance("ann").prone) == (15, True)


def test_watching_behind_takes_ten_feet_from_a_walk(corridor):
    table = corridor(LONG).play("move", "fall-back")
    assert feet(table) == 15
    assert table.stance("ann").facing[0] < 0


@pytest.mark.parametrize(
    ("ground", "order", "told"),
    [
        ("...", "goal-pray", "moves 15 feet"),
        ("....", "goal-pray", "runs 20 feet"),
        (LONG, "goal-pray", "runs 45 feet"),
        (LONG, "flee", "runs 45 feet"),
    ],
)
def test_standing_up_costs_ten_feet_or_thirty_and_rules_out_a_sprint(corridor, ground, order, told):
    table = corridor(ground).play("move", "dive").play(order)
    assert table.in_order("gets up", told)


@pytest.mark.parametrize(("rank", "shots", "distance"), [(None, 1, 60), ("student", 2, 45)])
def test_each_shot_takes_fifteen_feet_from_a_run(corridor, rank, shots, distance):
    table = corridor(LONG, armed("revolver", rank))
    assert feet(table.play("attack", "run-revolver", dice=[MISS] * shots)) == distance


def test_an_archer_cannot_move_and_shoot(corridor):
    offered = corridor(LONG, armed("longbow")).menu("attack")
    assert [id for id in offered if "longbow" in id] == ["hold-back-longbow"]


def test_a_door_stays_open_behind_her(corridor):
    assert corridor("+..").play("goal-pray").world.fight.arena.at((3, 0)) == "/"


@pytest.mark.parametrize("mark", "%&")
@pytest.mark.parametrize(("roll", "distance", "prone"), [(54, 45, False), (55, 5, True)])
def test_furniture_and_obstacles_slow_and_trip(corridor, mark, roll, distance, prone):
    table = corridor(mark + LONG).play("goal-pray", dice=[roll])
    assert (feet(table), table.stance("ann").prone) == (distance, prone)
    assert table.body("ann").stamina == 100


def test_she_goes_round_furniture_if_she_can(fight):
    table = fight(map="!_@.%.A\n##.....", arena=ALTAR, goals=GOALS).play("goal-pray")
    assert table.said("works on")


@pytest.mark.parametrize("mark", ":*")
def test_oil_and_glass_are_one_check_a_round_and_a_fall_costs_a_die(corridor, mark):
    assert feet(corridor(mark * 4).play("goal-pray", dice=[54])) == 20
    table = corridor(mark * 4).play("goal-pray", dice=[55, 7])
    assert (feet(table), table.stance("ann").prone, table.body("ann").stamina) == (5, True, 93)


def test_toppling_furniture_takes_five_feet_and_leaves_an_obstacle(fight):
    table = fight(map=f"!_@{LONG}\n##%").play("move", "obstruct")
    arena = table.world.fight.arena
    assert (feet(table), arena.at((2, 0)), arena.at((2, 1))) == (20, "&", ".")


def test_oil_is_spilt_once_and_trips_a_pursuer(fight):
    items = {"oil": {"name": "Lamp oil", "spill": "oil"}}
    table = fight(map="!.@........>", tables={"items": items}, before=[{"give": "oil"}])
    table.play("move", "spill-oil", dice=[61, 4])
    assert (table.x("thing"), table.stance("thing").prone) == (2, True)
    assert table.body("thing").stamina == 196
    assert "spill-oil" not in table.menu("move")
    assert table.play("flee").game.position.state.carried["ann"] == ()


def test_a_running_leap_clears_fifteen_feet_on_an_agility_check(corridor):
    assert feet(corridor("___.").play("goal-pray", dice=[54])) == 20
    table = corridor("___.").play("goal-pray", dice=[55, 6])
    assert (feet(table), table.body("ann").stamina) == (0, 94)
    assert feet(corridor("____.").play("goal-pray")) == 0


def test_someone_in_a_doorway_stops_a_foe_from_passing(fight):
    table = fight(others={"bob": {}}, map="@@/...!", target="bob")
    table.play("move", "doorway", "move", "dive")
    assert (table.x("ann"), table.x("thing")) == (2, 3)
    assert table.said("cannot reach Bob")
    assert table.intent("The thing") == "goes for Ann"


@pytest.mark.parametrize(
    ("traits", "ground", "stops_at"),
    [
        ({"swim": 0}, "~", 2),
        ({"swim": 1000}, "~", 1),
        ({"flies": True}, "_.", 1),
        ({"flies": True}, "#.", 3),
        ({"incorporeal": True}, "#.", 1),
    ],
)
def test_what_a_creature_can_cross(fight, traits, ground, stops_at):
    table = fight(foe=traits, map=f"@{ground[::-1]}!").play("other", "rest", exact=False)
    assert table.x("thing") == stops_at


@pytest.mark.parametrize(
    ("light", "sight"), [("dark", 5), ("candle", 30), ("night", 30), ("lantern", 60), (45, 45)]
)
def test_she_must_come_near_enough_to_see_what_she_shoots(fight, light, sight):
    table = fight(armed("rifle"), {"move": 5}, map="@" + "." * 13 + "!", arena={"light": light})
    table.play("shoot-rifle", exact=False)
    assert table.said(f" {70 - sight} feet")
    assert table.by("ann")


def test_a_flashlight_shows_seventy_five_feet(fight):
    items = {"torch": {"name": "Flashlight", "light": 75}}
    table = fight(
        armed("rifle"),
        map="@" + "." * 13 + "_!",
        arena={"light": "dark"},
        tables={"items": items},
        before=[{"give": "torch"}],
    )
    assert table.play("shoot-rifle", dice=[MISS]).x("ann") == 0


@pytest.mark.parametrize(("mark", "shots"), [("#", 0), ("/", 1)])
def test_a_wall_blocks_sight(fight, mark, shots):
    table = fight(armed("rifle"), map=f"@.{mark}_!").play("shoot-rifle", dice=[MISS] * shots)
    assert len(table.checks) == shots


def test_a_shut_door_blocks_sight_until_she_goes_to_it(fight):
    table = fight(armed("rifle"), map="@.+._!").play("shoot-rifle", dice=[MISS])
    assert table.in_order("Ann moves 10 feet", "Ann shoots")


def test_the_encumbered_lose_a_round_to_their_load(fight):
    items = {"trunk": {"name": "Trunk", "cumbersome": True}}
    table = fight(tables={"items": items}, before=[{"give": "trunk"}], opening=[MISS])
    assert table.said("putting down a load")
    assert (table.world.fight.round, "punch" in table.options) == (2, True)
