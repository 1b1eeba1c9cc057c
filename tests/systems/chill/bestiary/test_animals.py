import pytest

from tests.systems.chill.bestiary.hunt import SLOW, against
from tests.systems.chill.fight.table import MISS, column


@pytest.fixture
def meet(hunt):
    def begin(id, ann=None, *, has="", others=(), count=1, **keys):
        go = against([id] * count, **keys)
        return hunt(ann, others=others, has=has, creatures={id: SLOW}, go=go).play("go")

    return begin


# Against column 1 a margin of 10 to 49 is a C, which would be a critical wound.
@pytest.mark.parametrize(
    ("id", "dice"),
    [
        ("bat", [20, 10, 100]),
        ("cat", [20, 10, MISS]),
        ("rat", [20, 10, 100]),
        ("mamba", [20, 10, 1, 10]),
    ],
)
def test_a_small_animal_does_a_light_wound_at_worst(meet, id, dice):
    table = meet(id, column(1)).rest(dice=dice)
    assert (table.by(id)[0].result, table.by(id)[0].meaning) == ("C", "a light wound at worst")
    assert (table.body("ann").wounds, table.body("ann").stamina) == (("light",), 80)


@pytest.mark.parametrize(
    ("id", "dice"),
    [
        ("horse", [70, 1, 1, 1, MISS]),
        ("wolf", [40, 1, 1, 1, MISS]),
        ("vulture", [40, 1, 1, 1, 100]),
    ],
)
def test_a_big_one_has_no_such_limit(meet, id, dice):
    assert meet(id, column(1)).rest(dice=[*dice, 1]).body("ann").wounds == ("critical",)


@pytest.mark.parametrize(
    ("id", "score", "attacks"),
    [
        ("bat", 30, 1),
        ("cat", 38, 2),
        ("horse", 90, 2),
        ("mamba", 60, 1),
        ("rat", 45, 1),
        ("spider", 23, 1),
        ("vulture", 53, 1),
        ("wolf", 60, 2),
    ],
)
def test_its_attacks_are_armed_and_as_printed(meet, id, score, attacks):
    table = meet(id).rest(dice=[MISS] * attacks)
    assert [(each.base, each.key) for each in table.by(id)] == [(score, "armed")] * attacks


@pytest.mark.parametrize(
    ("id", "score", "chance"), [("bat", 30, 5), ("rat", 45, 5), ("vulture", 53, 10)]
)
def test_a_bite_may_infect_and_nothing_shows_it(meet, id, score, chance):
    assert meet(id).rest(dice=[score, 1, chance + 1]).kinds() == []
    table = meet(id).rest(dice=[score, 1, chance, 4])
    assert (table.kinds(), table.shown()) == (["incubating"], [])


def test_wings_in_the_face_can_cost_an_attack(meet):
    table = meet("bat").play("punch", dice=[55, MISS])
    assert [(each.against, each.score) for each in table.by("ann")] == [("Agility", 54)]


def test_they_can_cost_a_move(meet):
    table = meet("bat")
    here = table.x("ann")
    assert table.play("flee", dice=[55, MISS]).x("ann") == here


def test_a_bat_is_struck_in_column_10(meet):
    table = meet("bat").play("punch", dice=[54, 30, 1, MISS])  # a margin of 27: L there, M in 2
    assert (table.by("ann")[1].column, table.body("bat").stamina) == (10, 13)


def test_and_shot_in_column_10_with_no_defence_die(meet):
    table = meet("bat", {"skills": {"revolver": "master"}}, has="gun")
    table.play("shoot-item:gun", dice=[54, 1, 5, 5, 1])
    assert (table.by("ann")[1].column, table.game.node) == (10, "won")


@pytest.mark.parametrize(
    ("id", "strength"), [("tarantula", 5), ("spider", 6), ("brown-recluse", 7)]
)
def test_a_spiders_bite_is_all_venom(meet, id, strength):
    table = meet(id, column(1)).rest(dice=[1, 80, 5])
    assert (table.body("ann").stamina, table.body("ann").wounds) == (100, ())
    assert (table.by("ann")[0].column, table.kinds()) == (strength, ["poisoned"])


def test_a_spider_that_is_not_seen_cannot_miss(hunt):
    go = against("spider", surprise=True)
    table = hunt(creatures={"spider": SLOW}, go=go).play("go", dice=[61, 80, 5])
    assert (table.by("spider"), table.kinds()) == ([], ["poisoned"])


def test_any_blow_kills_a_spider_but_not_a_tarantula(meet):
    assert meet("spider").play("punch", dice=[57]).world.destroyed == ("spider",)
    assert meet("tarantula").play("punch", dice=[57, 1, MISS]).body("tarantula").stamina == 13


def test_the_mambas_venom_is_strength_9(meet):
    table = meet("mamba").rest(dice=[60, 1, 80, 5])
    assert (table.by("ann")[0].column, table.kinds()) == (9, ["poisoned"])


@pytest.mark.parametrize("fire", [{"has": "torch"}, {"setting": "fire"}])
@pytest.mark.parametrize(("dice", "wounds"), [([31], ()), ([30, 60, 1, MISS], ("light",))])
def test_a_wolf_needs_its_willpower_to_attack_near_fire(meet, fire, dice, wounds):
    assert meet("wolf", **fire).rest(dice=dice).body("ann").wounds == wounds


def test_a_friends_torch_will_do(meet):
    table = meet("wolf", others={"bob": {}}, has={"bob": "torch"}, target="ann")
    assert table.rest().rest(dice=[31]).by("wolf")[0].against == "Willpower"


@pytest.mark.parametrize(("wolves", "against_"), [(3, "Willpower"), (4, "Teeth and claws")])
def test_four_wolves_to_one_do_not_mind_it(meet, wolves, against_):
    table = meet("wolf", has="torch", count=wolves)
    table.play("other", "rest", exact=False)
    assert table.by("wolf-1")[0].against == against_
