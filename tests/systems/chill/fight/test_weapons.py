"""The seventeen missile weapons."""

import pytest

from gravelight.systems.chill.catalog import WEAPONS
from gravelight.systems.chill.rules.weapons import loaded
from tests.systems.chill.fight.table import MISS, armed, shooting_range

RANKS = (None, "student", "teacher", "master")
MODIFIERS = (20, 10, 0, -10, -20, -30, -40)
BANDS = {
    "musket": (10, 60, 225, 300, 375, 450, 600),
    "antique-pistol": (5, 10, 20, 30, 45, 75, None),
    "automatic-pistol": (5, 15, 25, 35, 50, 65, 75),
    "revolver": (5, 15, 30, 75, 100, 125, 150),
    "rifle": (10, 60, 300, 600, 900, 1350, 1800),
    "automatic-rifle": (10, 60, 300, 600, 900, 1350, 1800),
    "shotgun": (5, 10, 25, 75, 125, 175, 225),
    "pump-shotgun": (5, 10, 25, 75, 125, 175, 225),
    "crossbow": (10, 25, 100, 300, 400, 500, 600),
    "longbow": (10, 25, 100, 300, 400, 500, 600),
    "shortbow": (5, 10, 50, 100, 150, 200, 300),
    "knife": (5, 10, 15, 20, 25, 30, 45),
    "spear": (5, 10, 15, 20, 25, 30, 50),
    "axe": (5, None, 10, 15, 20, 25, 30),
    "boomerang": (5, 10, 50, 100, 150, 200, 300),
    "javelin": (10, 25, 50, 75, 100, 150, 200),
    "shuriken": (5, 10, 15, 20, 25, 30, None),
}
FIREARMS = {  # the skill, shots in a load, a Master's shots in a round, rounds to reload
    "musket": ("musket", 1, 1, 4),
    "antique-pistol": ("antique-pistol", 1, 1, 4),
    "automatic-pistol": ("automatic-pistol", 8, 4, 1),
    "revolver": ("revolver", 6, 4, 2),
    "rifle": ("rifle", 5, 4, 1),
    "automatic-rifle": ("automatic-rifle", 20, 4, 1),
    "shotgun": ("rifle", 2, 2, 1),
    "pump-shotgun": ("rifle", 5, 4, 2),
}
CLUMSY = {"abilities": {"dexterity": 10}}  # so that even a Master can miss
RANGE = shooting_range(20)


def test_there_are_no_others():
    assert {id for id, weapon in WEAPONS.items() if weapon.missile} == {*BANDS, "stones"}


@pytest.mark.parametrize("id", BANDS)
def test_both_ends_of_each_band(id):
    modifier_at, near = WEAPONS[id].missile.range_modifier, 1
    for far, amount in zip(BANDS[id], MODIFIERS, strict=True):
        if far:
            assert modifier_at(near).amount == modifier_at(far).amount == amount
            near = far + 1
    assert modifier_at(near) is None


def rounds_to_reload(table, id, full):
    for rounds in range(1, 20):
        table.play(*["other"] * (f"reload-{id}" not in table.options), f"reload-{id}")
        if loaded(table.being("ann"), WEAPONS[id]) == full:
            return rounds
    return None


@pytest.mark.parametrize("id", FIREARMS)
def test_a_master_empties_and_reloads_each_firearm(fight, id):
    skill, load, rate, reloading = FIREARMS[id]
    table, volleys = fight(armed(id, "master", skill) | CLUMSY, map=RANGE), []
    while f"shoot-{id}" in table.options:
        volleys.append(min(rate, load - sum(volleys)))
        assert table.play(f"shoot-{id}", dice=[MISS] * volleys[-1]).checks[0].base == 10 + 55
    assert sum(volleys) == load
    assert rounds_to_reload(table, id, load) == reloading


@pytest.mark.parametrize(("rank", "shots"), list(zip(RANKS, (1, 2, 3, 4), strict=True)))
def test_each_rank_is_one_more_shot(fight, rank, shots):
    table = fight(armed("revolver", rank) | CLUMSY, map=RANGE)
    assert len(table.play("shoot-revolver", dice=[MISS] * shots).checks) == shots


@pytest.mark.parametrize(
    ("id", "rounds"),
    [("longbow", (5, 4, 3, 2)), ("shortbow", (5, 4, 3, 2)), ("crossbow", (12, 10, 8, 6))],
)
def test_a_bow_fires_once_and_skill_speeds_its_reloading(fight, id, rounds):
    for rank, expected in zip(RANKS, rounds, strict=True):
        table = fight(armed(id, rank) | CLUMSY, map=RANGE).play(f"shoot-{id}", dice=[MISS])
        assert rounds_to_reload(table, id, 1) == expected


def test_a_revolver_takes_three_bullets_a_round(fight):
    table = fight(armed("revolver", "teacher") | CLUMSY, map=RANGE)
    table.play("shoot-revolver", "repeat", dice=[MISS] * 6).play("reload-revolver")
    assert table.said("3 loaded")


@pytest.mark.parametrize(
    ("id", "skill", "menu"),
    [
        ("knife", "thrown-knife", ["attack"]),
        ("spear", "thrown-spear", ["attack"]),
        ("axe", "thrown-axe", ["attack"]),
        ("boomerang", "boomerang", []),
        ("javelin", "javelin", []),
    ],
)
def test_a_thrown_weapon_is_thrown_once_and_must_be_fetched(fight, id, skill, menu):
    table = fight(armed(id, "student", skill) | CLUMSY, map=RANGE)
    table.play(*menu, f"throw-{id}", dice=[MISS])
    assert table.checks[0].base == 10 + 15
    assert table.stance("ann").lying == {id: table.stance("thing").square}
    assert f"pick-up-{id}" in table.options


def test_nothing_is_hit_beyond_its_range(fight):
    table = fight(armed("automatic-pistol"), map="@" + "_" * 15 + "!")
    assert "out of reach" in table.detail("shoot-automatic-pistol")
    assert not table.play("shoot-automatic-pistol").checks


def test_a_found_gun_has_only_its_own_spare_rounds(fight):
    items = {"gun": {"name": "Fowling piece", "weapon": "shotgun", "rounds": 1}}
    table = fight(map=RANGE, tables={"items": items}, before=[{"give": "gun"}])
    table.play("shoot-item:gun", "repeat", "reload-item:gun", "shoot-item:gun", dice=[MISS] * 3)
    assert not [id for id in table.options + table.menu("other") if "gun" in id]


SILVER = {
    "tables": {"items": {"silver": {"name": "Silver", "ammunition": "silver", "rounds": 2}}},
    "before": [{"give": "silver"}],
    "map": RANGE,
}


def test_silver_slays_with_a_scratch_what_lead_only_bruises(fight):
    table = fight(armed("revolver"), {"woundless": True, "slain_by": "silver"}, **SILVER)
    table.play("shoot-revolver", dice=[36, 5, 1, 1])  # 66 − 20 drawing: margin 10, column 5, M
    assert (table.body("thing").stamina, table.body("thing").wounds) == (196, ())
    table.play("load-silver-revolver").play("shoot-revolver", dice=[66, 10])  # margin 0: S
    assert table.game.node == "won"
    assert table.being("ann").spare == {"special:silver": 1}


def test_silver_wounds_what_nothing_else_does(fight):
    table = fight(armed("revolver"), {"woundless": True, "wounded_by": "silver"}, **SILVER)
    table.play("load-silver-revolver").play("shoot-revolver", dice=[56, 5, 1, 1])
    assert table.body("thing").wounds == ("medium",)


@pytest.mark.parametrize(("lore", "loads"), [([], False), ([{"learn": "thing"}], True)])
def test_the_program_loads_silver_only_against_what_is_known_to_fear_it(fight, lore, loads):
    keys = SILVER | {"before": SILVER["before"] + lore}
    table = fight(armed("revolver"), {"slain_by": "silver"}, **keys)
    assert table.play("auto-round", dice=[MISS] * (not loads)).said("2 silver loaded") == loads
    assert table.play("auto-round", dice=[MISS]).said("Ann shoots")
