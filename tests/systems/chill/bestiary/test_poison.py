"""A black widow's strength is 6, and Ann's Stamina is 99."""

import pytest

from tests.systems.chill.bestiary.hunt import SLOW, against
from tests.systems.chill.fight.table import MISS

ANN = {"abilities": {"stamina": 99}}
FATAL, SERIOUS, LIMITED, MODERATE, HARMLESS, CONTROLLED = 100, 99, 95, 80, 40, 1
DOCTOR = {"skills": {"medicine": "student"}}


@pytest.fixture
def bitten(hunt):
    def begin(*dice, bob=None, **keys):
        deeds = {"bite": {"prey": "spider", "who": "ann"}, "cure": {"cure": "poison", "who": "ann"}}
        return hunt(ANN, others={"bob": bob or {}}, **deeds, **keys).play("bite", dice=dice)

    return begin


def test_a_fatal_dose_kills_in_rounds(bitten):
    table = bitten(FATAL, 10).play("5s")
    assert (table.ann.alive, table.ann.conscious) == (True, False)
    assert not table.play("50s", dice=[41]).ann.alive


def test_a_serious_one_kills_in_minutes(bitten):
    table = bitten(SERIOUS, 2).play("1m")
    assert (table.ann.alive, table.ann.conscious) == (True, False)
    assert not table.play("1m", dice=[41]).ann.alive


def test_luck_turns_that_death_into_a_coma(bitten):
    table = bitten(FATAL, 10).play("1m", dice=[40, 3])
    assert (table.body("ann").state, table.kinds()) == ("coma", [])


@pytest.mark.parametrize(("roll", "unit"), [(LIMITED, "1d"), (MODERATE, "1h"), (HARMLESS, "1m")])
def test_a_lesser_one_takes_minutes_to_act_and_then_lays_her_low(bitten, roll, unit):
    table = bitten(roll, 2).play("1m")
    assert table.ann.able
    table.play("50s", dice=[2]).play(unit)
    assert (table.ann.conscious, table.shown()) == (False, ["violently ill"])
    table.play(unit)
    assert (table.ann.able, table.kinds(), table.body("ann").stamina) == (True, [], 99)


def test_a_controlled_one_does_nothing(bitten):
    assert bitten(CONTROLLED).kinds() == []


def test_it_is_current_stamina_that_counts(hunt):
    table = hunt(
        others={"bob": {}},
        go=[{"hurt": {"stamina": 70}, "who": "ann"}, {"prey": "mamba", "who": "ann"}],
    )
    assert table.play("go", dice=[31, 10]).shown() == ["dying of poison"]


def test_of_several_doses_only_the_worst_counts(bitten):
    table = bitten(MODERATE, 10).play("bite", dice=[HARMLESS])
    assert [each.degree for each in table.ann.conditions] == ["M"]
    assert table.play("bite", dice=[SERIOUS, 10]).kinds() == ["dying"]


@pytest.mark.parametrize("supply", [{"bob": DOCTOR}, {"has": "antidote"}])
def test_an_antidote_saves_her(bitten, supply):
    assert bitten(FATAL, 10, **supply).play("party:antidote").play("1h").ann.able


def test_no_one_else_has_one(bitten):
    assert "party:antidote" not in [each.id for each in bitten(FATAL, 10).game.prompt.all_options]


def test_so_does_the_story(bitten):
    assert bitten(FATAL, 10).play("cure").play("1h").ann.able


@pytest.mark.parametrize("order", ["antidote", "auto-round"])
def test_a_doctor_can_give_it_in_a_fight(hunt, order):
    go = against("spider", target="ann")
    table = hunt(ANN, others={"bob": DOCTOR}, creatures={"spider": SLOW}, go=go).play("go")
    assert "antidote" not in table.options
    table.rest().rest(dice=[23, FATAL, 3])
    assert table.play(order, dice=[MISS]).kinds() == []
