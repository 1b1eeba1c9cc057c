"""Ann's Stamina is 99, and the illness has a severity of 6."""

import pytest

from tests.systems.chill.bestiary.hunt import SLOW, against
from tests.systems.chill.fight.table import MISS

DEADLY, SERIOUS, LIMITED, MILD, HARMLESS, CONTROLLED = 100, 99, 95, 80, 40, 1
DOCTOR = {"skills": {"medicine": "student"}}
DEEDS = {
    "bite": {"prey": "rat", "who": "ann"},
    "cure": {"cure": "disease", "who": "ann"},
    "lift": {"check": "strength", "who": "ann"},
    "cut": {"hurt": {"wound": "light"}, "who": "ann"},
    "maul": {"hurt": {"wound": "medium"}, "who": "ann"},
    "fight": against("cat", target="ann"),
}


@pytest.fixture
def bitten(hunt):
    def begin(stamina=99, bob=None):
        ann, others = {"abilities": {"stamina": stamina}}, {"bob": bob or {}}
        return hunt(ann, others=others, creatures={"cat": SLOW}, **DEEDS)

    return begin


@pytest.fixture
def ill(bitten):
    def begin(*dice, **keys):
        return bitten(**keys).play("bite", dice=[5, 1]).play("1d", dice=[6, *dice])

    return begin


def test_it_shows_after_its_days(bitten):
    table = bitten().play("bite", dice=[5, 3]).play("2d")
    assert table.shown() == []
    table.play("1d", dice=[6, SERIOUS])
    assert (table.by("ann")[0].column, table.shown()) == (6, ["fevered"])


@pytest.mark.parametrize(
    ("dice", "boxes"), [([DEADLY], ("critical",)), ([SERIOUS], ("heavy",)), ([LIMITED, 9], ())]
)
def test_a_fever_takes_stamina_and_strength_by_the_day(ill, dice, boxes):
    table = ill(*dice).play("2d", dice=[4, 7])
    body = table.body("ann")
    assert (body.stamina, body.wounds, body.bleeding) == (88, boxes, 0)
    assert table.play("lift", dice=[MISS]).by("ann")[0].score == 60 - 10
    table.play("fight").play("punch").rest(dice=[MISS] * 3)
    assert table.by("ann")[0].score == 57 - 10


def test_a_deadly_one_ends_in_death(ill):
    assert not ill(DEADLY, stamina=15).play("2d", dice=[10, 5, 41]).ann.alive


def test_a_serious_one_leaves_some_minutes_for_treatment(ill):
    table = ill(15, stamina=15).play("2d", dice=[10, 5, 90]).play("1h")
    assert table.body("ann").state == "unconscious"
    assert not table.play("1h", dice=[41]).ann.alive


def test_and_treatment_then_saves_her(ill):
    table = ill(15, stamina=15, bob=DOCTOR).play("2d", dice=[10, 5, 90])
    assert table.play("party:doctor", dice=[1]).play("bed").ann.standing


def test_a_limited_one_stops_by_itself(ill):
    table = ill(LIMITED, 2).play("7d", dice=[4, 7])
    assert (table.body("ann").stamina, table.kinds()) == (88, [])
    assert table.play("lift", dice=[MISS]).by("ann")[0].score == 60


def test_at_worst_it_is_a_coma_from_which_she_wakes_whole(ill):
    table = ill(10, 9, stamina=15).play("2d", dice=[10, 5, 2]).play("1d")
    assert table.body("ann").state == "coma"
    table.play("1d")
    assert (table.ann.standing, table.body("ann").stamina, table.kinds()) == (True, 15, [])


def test_it_does_not_kill_someone_who_happens_to_be_senseless(ill):
    table = ill(10, 9, stamina=15).play("12h", "6h", "2h", "2h", "1h")
    table.play("maul", dice=[10, 10, 100])  # out for 100 minutes
    assert table.play("1h", dice=[1, 2]).body("ann").state == "coma"


def test_a_mild_one_keeps_wounds_from_mending_for_its_days(ill):
    table = ill(MILD, 2).play("cut", dice=[10]).play("bed")
    assert table.body("ann").stamina == 79
    assert table.play("1d").play("bed").body("ann").stamina == 82


def test_a_doctor_halves_that(ill):
    table = ill(MILD, 4, bob=DOCTOR).play("party:doctor").play("1d")
    assert table.kinds() == ["ailing"]
    assert table.play("1d").kinds() == []


def test_a_harmless_one_costs_nothing_and_a_controlled_one_does_not_show(ill):
    table = ill(HARMLESS, 9).play("2d").play("lift", dice=[MISS])
    assert (table.shown(), table.by("ann")[0].score) == (["off colour"], 60)
    assert table.body("ann").stamina == 99
    assert ill(CONTROLLED).kinds() == []


def test_treatment_stops_the_loss_and_bed_finishes_the_cure(ill):
    table = ill(SERIOUS, bob=DOCTOR).play("1d", dice=[10]).play("party:doctor", dice=[1])
    assert table.play("bed").body("ann").stamina == 95
    table.play("bed", "1h")
    assert (table.body("ann").stamina, table.body("ann").wounds, table.kinds()) == (99, (), [])


def test_it_comes_back_if_she_gets_up_too_soon(ill):
    table = ill(SERIOUS, bob=DOCTOR).play("1d", dice=[10]).play("party:doctor", dice=[1])
    assert table.play("1d", "1h", dice=[9]).body("ann").stamina == 80


def test_failed_treatment_changes_nothing(ill):
    table = ill(SERIOUS, bob=DOCTOR).play("party:doctor", dice=[MISS])
    assert table.play("bed", dice=[9]).body("ann").stamina == 90


def test_the_story_can_cure_it(ill):
    assert ill(DEADLY).play("cure").play("7d").body("ann").stamina == 99


@pytest.mark.parametrize(
    ("dice", "kinds"),
    [
        ([75, 1, 75, 1, MISS], []),
        ([MISS, MISS, 75, 1, 16], []),
        ([MISS, MISS, 75, 1, 15, 1], ["incubating"]),
    ],
)
def test_only_a_ghouls_third_attack_is_its_bite_which_infects_15_times_in_100(hunt, dice, kinds):
    table = hunt(creatures={"ghoul": SLOW}, go=against("ghoul")).play("go")
    assert table.rest(dice=dice).kinds() == kinds
