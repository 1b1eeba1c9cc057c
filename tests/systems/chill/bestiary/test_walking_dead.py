"""See also `fight/test_creatures.py`, for the corpse's rising and its weak spot."""

import pytest

from tests.systems.chill.bestiary.hunt import FAR, TOUGH, against
from tests.systems.chill.fight.table import MISS

ARM = "animated-corpse-arm-1"


@pytest.fixture
def meet(hunt):
    def begin(id, ann=TOUGH, *, has="", knows="", **keys):
        return hunt(ann, has=has, knows=knows, go=against(id, **keys)).play("go")

    return begin


@pytest.fixture
def hacked(meet):
    marksman = TOUGH | {"skills": {"revolver": "master"}}
    table = meet("animated-corpse", marksman, has="axe gun", knows="animated-corpse")
    return table.play("item:axe", dice=[1, 1, 1, 1])


def test_an_arm_comes_off_with_the_stamina_that_the_whole_had(hacked):
    assert (hacked.body("animated-corpse").stamina, hacked.body(ARM).stamina) == (69, 75)


def test_and_fights_on_by_itself(hacked):
    hacked.play("other", "rest", exact=False)
    assert [(each.base, each.key) for each in hacked.by(ARM)] == [(53, "unarmed")]


def test_until_a_bullet_finds_the_head_and_then_it_earns_nothing_more(hacked):
    hacked.play("shoot-head", dice=[1, 1])
    assert (hacked.game.node, hacked.insight) == ("won", [500])


def test_a_zombies_pieces_do_not(meet):
    table = meet("zombie", has="axe").play("item:axe", dice=[1, 1, 1, 1])
    assert [each.id for each in table.world.fight.others] == ["zombie"]


def test_a_bullet_in_the_head_does_not_stop_a_zombie(meet):
    table = meet("zombie", has="gun", map=FAR)
    table.play("called", "shoot-for-head", dice=[1, 1, 1, 1, 1])
    assert table.body("zombie").stamina == 69


@pytest.fixture
def felled(meet):
    def begin(rounds, **keys):
        table = meet("zombie", **keys).play("punch", dice=[70, 10, 10, 10, MISS])
        return table.play("repeat", dice=[70, 10, 10, 10, rounds])

    return begin


def test_a_zombie_gets_up_whole(felled):
    assert felled(1).rest().body("zombie").stamina == 75


@pytest.mark.parametrize("has", ["salt needle", "salt wire"])
def test_salt_and_stitches_destroy_it_while_it_is_down(felled, has):
    table = felled(2, has=has).play("rite-salt").play("rite-salt")
    assert (table.world.destroyed, table.insight) == (("zombie",), [500])


def test_not_if_it_is_up_before_they_are_done(felled):
    table = felled(1, has="salt needle").play("rite-salt")
    assert (table.being("zombie").standing, "rite-salt" in table.options) == (True, False)


@pytest.mark.parametrize("has", ["salt", "needle"])
def test_it_takes_both(felled, has):
    assert "rite-salt" not in felled(2, has=has).everything_offered


def test_so_does_turning_it_to_the_sea(felled):
    assert felled(2, knows="zombie", setting="sea").play("rite-sea").world.destroyed == ("zombie",)


@pytest.mark.parametrize("keys", [{"knows": "zombie"}, {"setting": "sea"}])
def test_that_takes_a_sea_and_the_knowledge(felled, keys):
    assert "rite-sea" not in felled(2, **keys).everything_offered


def test_whoever_has_it_in_a_hold_can_turn_it_at_full_stamina(meet):
    table = meet("zombie", knows="zombie", setting="sea")
    assert "rite-sea" not in table.options
    table.play("called", "strike-for-hold", dice=[1, 1, 1, 1])
    assert table.play("rite-sea").world.destroyed == ("zombie",)


def test_a_zombie_with_a_weapon_wounds_but_never_shoots(hunt):
    creatures = {"zombie": {"weapons": ["revolver", "club"]}}
    table = hunt(creatures=creatures, go=against("zombie", distance=20)).play("go")
    table.rest(dice=[33, 1])  # 53 − 20 for closing
    assert table.body("ann").wounds == ("light",)
