"""The bestiary's peculiarities, and how foes behave."""

import pytest

from tests.systems.chill.fight.table import MISS, armed, column, gunman

CORPSE = {"foes": "animated-corpse"}
# A ghost that goes straight to its touch.
GHOST = {
    "foes": "ghost",
    "tables": {
        "creatures": {
            "ghost": {"base": "ghost", "disciplines": [], "teases": 0, "visibility": "visible"}
        }
    },
}
FAR = ">@____!"
TOUGH = {"abilities": {"strength": 120, "agility": 120}}


def test_the_corpse_is_always_last_with_one_unarmed_attack(fight):
    table = fight(**CORPSE).play("punch", dice=[MISS, 43, 1, 1])
    assert [(check.who, check.base) for check in table.checks] == [
        ("ann", 57),
        ("animated-corpse", 53),
    ]
    assert (table.body("ann").stamina, table.body("ann").wounds) == (96, ())


def test_the_corpse_strangles_on_a_c(fight):
    table = fight(column(2), **CORPSE)
    # A C and a check at 94; she struggles, loses a die, and fails at 89.
    table.play("punch", dice=[MISS, 23, 1, 1, 1, 94, MISS, 5, 90, 50])
    assert table.in_order("by the throat", "keeps hold", "Ann falls senseless")
    assert table.game.node == "lost"


@pytest.fixture
def floored(fight):
    """Two harsh blows of 60 fell it, for two rounds."""

    def begin(ann=None, **keys):
        table = fight(TOUGH | (ann or {}), **CORPSE, **keys)
        punch = ["attack"] * ("punch" not in table.options) + ["punch"]
        table.play(*punch, dice=[70, 10, 10, 10, MISS])  # 120: margin 50, column 4
        assert (table.body("animated-corpse").stamina, table.body("animated-corpse").wounds) == (
            15,
            (),
        )
        return table.play("repeat", dice=[70, 10, 10, 10, 2])

    return begin


def test_the_corpse_lies_its_rounds_and_rises_whole(floored):
    table = floored().play("rest")
    assert table.body("animated-corpse").stamina == 0
    assert table.play("rest").body("animated-corpse").stamina == 75


def test_walking_away_from_it_is_flight_and_earns_nothing(floored):
    table = floored().play("flee")
    assert (table.game.node, table.world.awards) == ("fled", ())


def test_a_bullet_in_the_head_destroys_it_and_teaches_the_party(fight):
    table = fight(armed("revolver"), map=FAR, **CORPSE)
    table.play("called", "shoot-for-head", dice=[36, 1])
    assert (table.game.node, table.world.lore) == ("won", ("animated-corpse",))
    assert [award.points for award in table.world.awards] == [500]


@pytest.mark.parametrize(
    ("weapon", "part"), [("shotgun", "head"), ("shortbow", "head"), ("revolver", "heart")]
)
def test_nothing_else_does(fight, weapon, part):
    table = fight(armed(weapon), map=FAR, **CORPSE)
    table.play("called", f"shoot-for-{part}", dice=[36, 1, 1, 1, 1])
    assert table.body("animated-corpse").stamina == 69


def test_while_it_lies_there_she_cannot_miss(floored):
    table = floored(armed("revolver"), before=[{"learn": "animated-corpse"}])
    assert table.detail("shoot-head") == "cannot miss"
    assert table.play("shoot-head").game.node == "won"


def test_the_ghost_cannot_be_harmed(fight):
    table = fight(armed("club"), **GHOST).play("club", dice=[1, 10, 1, MISS, 1, 1])
    assert table.said("no harm")
    assert (table.being("ghost").standing, table.stance("ghost").prone) == (True, False)


def test_its_touch_is_unarmed_at_135_and_no_skill_wards_it_off(fight):
    table = fight({"skills": {"wrestling": "master"}}, **GHOST)
    touch = table.play("wrestling", dice=[10, 1, MISS, 1, 1, MISS]).by("ghost")[0]
    assert (touch.score, touch.column, touch.key) == (135, 4, "unarmed")


def test_a_c_from_it_costs_her_a_whole_round(fight):
    table = fight(column(2), **GHOST, others={"bob": {}}, target="ann")
    table.play("punch", "other", "rest", dice=[1, 10, MISS, MISS, 1, 1, 1])  # margin 35: C
    assert (table.stance("ann").dazed, table.game.prompt.text) == ("stunned", "Bob")


@pytest.mark.parametrize(("dice", "first"), [((5, 5), "ghoul"), ((5, 6, 5, 7), "ann")])
def test_the_ghoul_adds_one_to_its_initiative_and_attacks_three_times(fight, dice, first):
    table = fight(foes="ghoul").play("punch", dice=[*dice, *[MISS] * 4])
    assert table.checks[0].who == first
    assert [(check.score, check.key) for check in table.by("ghoul")] == [(75, "armed")] * 3


WEAK_BOB = {"bob": {"abilities": {"stamina": 30}}}


@pytest.mark.parametrize(("hunts", "prey"), [("nearest", "Ann"), ("weakest", "Bob")])
def test_whom_a_foe_goes_for(fight, hunts, prey):
    table = fight(foe={"hunts": hunts}, others=WEAK_BOB, map="@.@.!")
    assert table.intent("The thing") == f"goes for {prey}"


@pytest.mark.parametrize(("hunts", "prey"), [("nearest", "Bob"), ("one at a time", "Ann")])
def test_one_kind_keeps_after_its_first_victim(fight, hunts, prey):
    table = fight(foe={"hunts": hunts, "move": 5}, others=WEAK_BOB, map="....@@......!")
    table.play("move", "fall-back", "other", "rest")
    assert table.intent("The thing") == f"goes for {prey}"


def test_a_pack_spreads_out_when_there_is_no_room(fight):
    table = fight(others=WEAK_BOB, foe={"hunts": "weakest"}, foes=["thing"] * 4, distance=10)
    assert [table.intent(f"Thing {n}")[-3:] for n in "1234"] == ["Bob", "Bob", "Bob", "Ann"]


@pytest.mark.parametrize(("flanks", "side"), [(True, -1), (False, 1)])
def test_a_flanker_goes_round(fight, flanks, side):
    table = fight(foe={"flanks": flanks}, distance=15).play("other", "rest", dice=[MISS])
    assert table.x("thing") - table.x("ann") == side


def test_a_gunman_shoots_reloads_and_shoots_again(fight):
    table = fight(foe=gunman("shotgun"), map=FAR)
    assert table.intent("The thing") == "aims at Ann"
    table.play("other", "rest", "never", "repeat", dice=[MISS] * 2)
    assert table.play("repeat").said("reloads")
    assert table.play("repeat", dice=[MISS]).said("thing shoots")


def test_a_foe_gives_up_as_its_nature_says_and_is_driven_off(fight):
    table = fight(foe={"gives_up_at": 90}).play("punch", dice=[40, 5, 4, MISS])
    assert table.intent("The thing") == "hurt, goes for Ann"
    table.play("repeat", dice=[57, 1, MISS])
    assert table.intent("The thing") == "hurt, turns to run"
    table.play("repeat", dice=[MISS])
    assert (table.game.node, [award.points for award in table.world.awards]) == ("won", [50])


def test_a_foe_does_not_waste_the_fight_on_someone_it_cannot_get_at(fight):
    table = fight(others={"bob": {}}, map="@........!__@", target="ann")
    assert (table.x("ann"), table.intent("The thing")) == (12, "goes for Bob")
