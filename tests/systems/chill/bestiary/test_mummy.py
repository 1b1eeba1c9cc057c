import pytest

from tests.systems.chill.bestiary.hunt import NOON, SLOW, SUNRISE, TOUGH, against
from tests.systems.chill.fight.table import MISS, column

SPENT = {"abilities": {"willpower": 20}}  # it has none to spare for the Evil Way
PLACE = {"setting": "embalming place"}


@pytest.fixture
def mummy(hunt):
    def begin(ann=None, *, has="", others=(), clock=SUNRISE, its=SPENT, **keys):
        creatures, go = {"mummy": SLOW | its}, against("mummy", **keys)
        table = hunt(ann, others=others, has=has, creatures=creatures, clock=clock, go=go)
        return table.play("go")

    return begin


def read(table, rounds, dice=()):
    for _ in range(rounds):
        table.play("rite-scroll", dice=dice)
    return table


def test_it_gives_up_its_other_blows_to_strangle(mummy):
    table = mummy(column(1)).rest(dice=[40, 1, 1, 1, 1, MISS, 1, 100, 50])
    assert table.in_order("by the throat", "keeps hold", "falls senseless")
    assert [(each.base, each.key) for each in table.by("mummy")] == [(53, "unarmed")]


def test_beset_by_two_it_uses_all_three(mummy):
    table = mummy(others={"bob": {}}).rest().rest(dice=[MISS] * 3)
    assert [each.key for each in table.by("mummy")] == ["unarmed"] * 3


def test_a_strangler_still_has_two_uses_of_the_evil_way(mummy):
    table = mummy(its={}).play("other", "rest", exact=False)
    assert [each.against for each in table.by("mummy")] == ["Evil Way", "Evil Way", "Arms"]


@pytest.mark.parametrize(
    ("weapon", "wounds"), [("axe", ()), ("silver-axe", ("medium",)), ("torch", ("medium",))]
)
def test_anything_tires_it_but_only_silver_or_fire_wounds_it(mummy, weapon, wounds):
    table = mummy(has=weapon).play(f"item:{weapon}", dice=[40, 5, 5, MISS])
    assert (table.body("mummy").stamina, table.body("mummy").wounds) == (85, wounds)


def test_water_does_one_medium_wound_and_is_gone(mummy):
    table = mummy(has="water").play("rite-water", dice=[57, 5, 5, MISS]).rest(dice=[MISS])
    assert (table.body("mummy").stamina, table.body("mummy").wounds) == (85, ("medium",))
    assert "rite-water" not in table.options


def test_water_that_misses_is_gone_too(mummy):
    table = mummy(has="water").play("rite-water", dice=[58, MISS])
    assert (table.body("mummy").stamina, "rite-water" in table.options) == (105, False)


def test_fire_does_one_each_round_that_it_burns(mummy):
    table = mummy(has="torch").play("rite-fire", dice=[57, 2, MISS, 1, 1])
    table.rest(dice=[MISS, 1, 1]).rest(dice=[MISS])
    assert (table.body("mummy").stamina, table.body("mummy").wounds) == (97, ("medium",) * 2)


@pytest.fixture
def slain(mummy):
    """Two critical blows of 60 with silver."""
    table = mummy(TOUGH, has="silver-axe").play("item:silver-axe", dice=[1, 10, 10, 10, 1])
    return table.play("repeat", dice=[1, 10, 10, 10])


def test_slain_it_is_carried_off_and_only_driven_off(slain):
    assert slain.said("whirlwind")
    assert (slain.game.node, slain.world.destroyed, slain.insight) == ("won", (), [600])


def test_and_is_whole_again_at_once(slain):
    body = slain.play("go").body("mummy")
    assert (body.stamina, body.wounds) == (105, ())


def test_beaten_senseless_with_no_critical_wound_it_is_only_driven_off(mummy):
    table = mummy(TOUGH, has="axe").play("item:axe", dice=[1, 10, 10, 10])
    table.play("repeat", dice=[1, 10, 10, 10])
    assert not table.said("whirlwind")
    assert (table.game.node, table.world.destroyed, table.insight) == ("won", (), [600])


@pytest.mark.parametrize(
    "keys",
    [PLACE, {"has": "scroll"}, {"has": "scroll", "clock": NOON, **PLACE}],
    ids=["no scroll", "wrong place", "wrong hour"],
)
def test_the_scroll_needs_its_place_and_its_hour(mummy, keys):
    assert "rite-scroll" not in mummy(**keys).everything_offered


def test_it_comes_1d10_rounds_into_the_reading(mummy):
    table = read(read(mummy(has="scroll", away=True, **PLACE), 1, [3]), 1)
    assert (table.stance("mummy").square, len(table.game.board().figures)) == (None, 1)
    assert read(table, 1).stance("mummy").square is not None


def test_no_one_is_afraid_or_surprised_until_it_comes(mummy):
    table = mummy(has="scroll", away=True, fear=3, surprise=True, **PLACE)
    assert [each.column for each in read(table, 1, [1, 1]).by("ann")] == [3]


@pytest.mark.parametrize("clock", [SUNRISE, "1888-10-01 06:30"])
def test_24_rounds_of_reading_destroy_it_and_the_scroll(mummy, clock):
    table = read(mummy(has="scroll", clock=clock, map=">@____!", **PLACE), 23)
    assert table.being("mummy").alive
    read(table, 1)
    assert (table.world.destroyed, table.insight, table.carried()) == (("mummy",), [1200], [])


def test_an_attack_on_the_reader_starts_it_again(mummy):
    table = read(mummy(has="scroll", **PLACE), 2, [MISS])
    assert table.detail("rite-scroll").startswith("24 rounds")


def test_once_the_sun_is_up_a_broken_reading_cannot_be_begun_again(mummy):
    table = read(mummy(has="scroll", clock="1888-10-01 06:30", **PLACE), 1, [MISS])
    assert "rite-scroll" not in table.options


def test_it_goes_for_the_reader(mummy):
    keys = {"others": {"bob": {}}, "has": {"bob": "scroll"}, "map": ">@....@..!<", "away": True}
    table = mummy(**keys, **PLACE).rest().play("rite-scroll", dice=[1])
    assert table.x("bob") < table.x("ann")
    assert table.intent("The mummy") == "goes for Bob"


def test_if_no_one_can_read_it_never_comes(mummy):
    table = mummy(away=True, **PLACE)
    assert (table.game.node, table.insight) == ("withdrew", [])
