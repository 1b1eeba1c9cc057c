import pytest

from tests.systems.chill.bestiary.hunt import SLOW, against
from tests.systems.chill.fight.table import MISS

DEEDS = {
    "go": against("changeling", target="ann"),
    "grave": against("changeling", setting="lair", target="ann"),
    "touch": {"prey": "changeling", "who": "ann"},
    "restore": {"restore": "all", "who": "ann"},
    "cure": {"cure": "wasting", "who": "ann"},
}


@pytest.fixture
def begin(hunt):
    return lambda ann=None, **keys: hunt(ann, creatures={"changeling": SLOW}, **DEEDS, **keys)


@pytest.fixture
def wasting(begin):
    """It has had 12 of her Stamina."""
    return begin().play("touch", dice=[1, 1]).play("2h", dice=[5]).play("1d", dice=[7])


def test_it_shows_itself_for_a_round_touches_harmlessly_and_goes(begin):
    table = begin().play("go").rest().rest(dice=[MISS]).rest(dice=[1, 2, 3])
    assert (table.body("ann").stamina, table.stance("ann").prone, table.shown()) == (100, False, [])
    assert (table.rest().game.node, table.kinds()) == ("withdrew", ["touched"])


def test_it_defends_by_its_printed_score(begin):
    assert begin().play("go").play("punch", dice=[1]).by("ann")[0].column == 4


def test_the_wasting_begins_in_2d10_hours_and_takes_1d10_a_day(begin):
    table = begin().play("touch", dice=[1, 2]).play("2h")
    assert table.body("ann").stamina == 100
    assert table.play("1h", dice=[5]).play("2d", dice=[7, 10]).body("ann").stamina == 78


def test_nothing_brings_it_back(wasting):
    assert wasting.play("restore").play("bed", dice=[1]).body("ann").stamina == 87


def test_away_from_its_grave_it_cannot_be_hurt(wasting):
    assert wasting.play("go").play("punch", dice=[1]).said("not enough of it")


def test_in_its_grave_it_has_what_it_has_drained(wasting):
    table = wasting.play("grave").play("punch", dice=[57, 2, MISS])
    assert table.body("changeling").stamina == 12 - 4


def test_to_destroy_it_there_ends_the_wasting(wasting):
    table = wasting.play("grave").play("punch", dice=[57, 6, 1])
    assert (table.world.destroyed, table.kinds()) == (("changeling",), [])
    assert table.play("7d").body("ann").stamina == 88
    assert table.play("bed").body("ann").stamina == 91


def test_the_story_can_end_it_too(wasting):
    assert wasting.play("cure", "7d", "restore").body("ann").stamina == 100


@pytest.fixture
def drained(begin):
    ann = {"abilities": {"stamina": 15, "strength": 80}}
    table = begin(ann, others={"bob": {}}).play("touch", dice=[1, 1])
    return table.play("2h", dice=[10]).play("1d", dice=[10])


def test_drained_she_dies_and_becomes_one(drained):
    assert (drained.ann.alive, drained.ann.has("risen").by) == (False, "changeling")


def test_and_her_double_walks_with_her_scores_but_its_own_agility(drained):
    table = drained.play("go").rest(dice=[MISS])
    double = table.being("changeling")
    assert (double.body.stamina, double.abilities.dexterity) == (15, 66)
    assert table.by("changeling")[0].base == (80 + 50) // 2
    assert table.play("punch", dice=[47, 5, 5, 1]).world.destroyed == ("changeling",)
