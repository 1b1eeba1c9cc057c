"""Holds, the melee skills, and called shots."""

import pytest

from tests.systems.chill.fight.table import (
    LOSE,
    MISS,
    ROLLS,
    WIN,
    armed,
    column,
    gunman,
    shooting_range,
)

WEAK = column(2)  # margin 10 is an H, and 30 a C
WEAK_MAN = WEAK | {"nature": "human"}
THREE_ONES = [1, 1, 1]


def skilled(skill, rank="student", *weapons):
    return {"skills": {skill: rank}, "weapons": list(weapons)}


def test_a_brawlers_hold_is_a_c_and_then_a_die_a_round(fight):
    table = fight(foe=WEAK).play("called", "strike-for-hold", dice=[27, *THREE_ONES])
    assert (table.body("thing").stamina, table.said("held too fast")) == (194, True)
    assert table.play("keep-hold", dice=[7]).body("thing").stamina == 187


def test_repeating_orders_keeps_a_hold(fight):
    table = fight(foe=WEAK).play("called", "strike-for-hold", dice=[27, *THREE_ONES])
    assert table.play("repeat", dice=[7]).body("thing").stamina == 187
    assert table.play("repeat", dice=[7]).stance("thing").held


def test_less_than_a_c_is_only_a_blow(fight):
    table = fight(foe=WEAK).play("called", "strike-for-hold", dice=[28, *THREE_ONES, MISS])
    assert table.stance("thing").held is None


def test_a_hold_is_broken_by_winning_the_initiative_and_hitting(fight):
    table = fight(foe=WEAK | ROLLS).play("called", "strike-for-hold", dice=[*WIN, 27, *THREE_ONES])
    assert table.play("keep-hold", dice=[*LOSE, 61, 1]).stance("thing").held
    table.play("keep-hold", dice=[*LOSE, 60, 2])
    assert (table.stance("thing").held, table.body("ann").stamina) == (None, 96)


def test_doing_anything_else_lets_go(fight):
    table = fight(foe=WEAK).play("called", "strike-for-hold", dice=[27, *THREE_ONES])
    assert table.play("other", "rest", dice=[MISS]).stance("thing").held is None


def test_a_friends_blow_breaks_a_hold_and_the_held_get_no_orders(fight):
    grabs = {"armed": False, "called_shot": "hold"}
    table = fight(column(2), grabs, {"bob": {}}, target="ann")
    table.play("punch", "punch", dice=[MISS, MISS, 30, *THREE_ONES])
    assert table.game.prompt.text == "Bob"
    table.play("punch", dice=[MISS, 57, 1])
    assert table.stance("ann").held is None


def test_the_strangled_check_current_stamina_at_the_end_of_each_round(fight):
    table = fight(foe=column(2, stamina=60) | {"nature": "human"})
    table.play("called", "strike-for-strangle", dice=[27, *THREE_ONES, 54])
    assert table.body("thing").stamina == 54
    assert table.play("keep-hold", dice=[4, 51, 30]).game.node == "won"


def test_a_creature_cannot_be_strangled(fight):
    assert "strike-for-strangle" not in fight().menu("called")


@pytest.mark.parametrize(
    ("skill", "rank", "score", "attacks"),
    [
        ("boxing", "student", 35, 2),
        ("boxing", "teacher", 50, 3),
        ("boxing", "master", 75, 4),
        ("martial-arts", "student", 35, 2),
        ("martial-arts", "teacher", 50, 3),
        ("martial-arts", "master", 75, 4),
        ("wrestling", "master", 75, 1),
    ],
)
def test_attacks_by_rank(fight, skill, rank, score, attacks):
    abilities = dict.fromkeys(("strength", "agility", "dexterity", "willpower"), 20)
    table = fight(skilled(skill, rank) | {"abilities": abilities})
    table.play(skill, dice=[MISS] * (attacks + 1))
    assert [check.score for check in table.by("ann")] == [score] * attacks


def test_when_one_foe_is_thrown_clear_the_next_punch_goes_to_another(fight):
    table = fight(skilled("martial-arts"), foes=["thing"] * 2, map=".!@!.")
    table.play("martial-arts", "at-thing-1", dice=[74, 1, MISS, MISS])  # 75: margin 1, LK
    assert table.by("ann")[1].what == "Ann attacks thing 2"


@pytest.mark.parametrize(("dice", "node"), [([58], "start"), ([59, 30], "won")])
def test_a_boxers_knockdown_may_be_a_knockout(fight, dice, node):
    table = fight(skilled("boxing"), {"abilities": {"stamina": 60}})  # 72: margin 1, LK
    assert table.play("boxing", dice=[71, 1, *dice]).game.node == node


def test_a_boxer_can_call_a_knockout(fight):
    table = fight(skilled("boxing"), WEAK).play("called", "strike-for-knockout", dice=[42, 30])
    assert table.game.node == "won"


def test_brass_knuckles_make_a_boxers_blows_armed(fight):
    table = fight(skilled("boxing", "student", "brass-knuckles"))
    table.play("brass-knuckles", dice=[62, 1, 1, MISS, MISS])
    assert (table.by("ann")[0].score, table.body("thing").wounds) == (72, ("medium",))


def test_only_skill_lets_a_blackjack_knock_out(fight):
    assert "strike-for-knockout" not in fight(armed("blackjack")).menu("called")
    table = fight(armed("blackjack", "student"), WEAK)
    assert table.play("called", "strike-for-knockout", dice=[42, 30]).game.node == "won"


@pytest.mark.parametrize(("roll", "penalty"), [(62, -20), (42, -40)])
def test_a_wrestler_holds_on_an_h_or_a_c_and_does_an_h_each_round(fight, roll, penalty):
    table = fight(skilled("wrestling"), WEAK | ROLLS)
    table.play("wrestling", dice=[*WIN, roll, *THREE_ONES])
    table.play("keep-hold", dice=[*LOSE, MISS, 2, 3, 4])
    assert table.modifiers("thing") == {"held": penalty}
    assert table.body("thing").stamina == 200 - 6 - 18


def test_a_wrestlers_knockdown_takes_both_five_feet_along_the_floor(fight):
    table = fight(skilled("wrestling"), map="@!..").play("wrestling", dice=[71, 1])
    assert [(table.x(id), table.stance(id).prone) for id in ("ann", "thing")] == [
        (1, True),
        (2, True),
    ]


def test_a_wrestler_strangles_with_his_full_hold(fight):
    table = fight(skilled("wrestling"), WEAK_MAN)
    hold = (
        table.play("called", "strike-for-strangle", dice=[42, *THREE_ONES, 1]).stance("thing").held
    )
    assert (hold.grip, hold.strangling) == ("full", True)


@pytest.mark.parametrize(
    ("wound", "dice", "loss"), [("light", 1, 2), ("medium", 2, 4), ("critical", 4, 8)]
)
def test_a_martial_artist_chooses_the_wound(fight, wound, dice, loss):
    table = fight(skilled("martial-arts"), WEAK)
    damage, bleeding = [1] * min(dice, 3), [1] * (dice > 3)
    table.play("called", f"strike-for-{wound}", dice=[45, *damage, MISS, MISS, *bleeding])
    assert (table.body("thing").wounds, table.body("thing").lost_to_wounds) == ((wound,), loss)


def test_bare_unskilled_hands_cannot(fight):
    assert "strike-for-critical" not in fight().menu("called")


@pytest.mark.parametrize(("rank", "score", "attacks"), [("student", 57, 1), ("teacher", 90, 3)])
def test_nunchaku_are_for_a_teacher(fight, rank, score, attacks):
    table = fight(skilled("martial-arts", rank, "nunchaku"))
    table.play("nunchaku", dice=[score - 10, 1, 1, *[MISS] * attacks])
    assert (table.by("ann")[0].score, table.body("thing").wounds) == (score, ("medium",))


def test_shuriken_are_for_a_master_and_each_is_one_of_her_attacks(fight):
    assert "throw-shuriken" not in fight(skilled("martial-arts", "teacher", "shuriken")).options
    master = skilled("martial-arts", "master", "shuriken") | {
        "abilities": {"strength": 1, "agility": 1}
    }
    table = fight(master, map=shooting_range(15)).play("throw-shuriken", dice=[MISS] * 4)
    assert table.checks[0].base == 32 + 55
    table = fight(master, distance=15).play("attack", "open-shuriken", dice=[MISS] * 5)
    assert [check.what.split()[1] for check in table.by("ann")] == ["throws", *["attacks"] * 3]


def test_skill_with_one_sword_is_no_help_with_another(fight):
    table = fight(skilled("longsword", "student", "longsword", "shortsword"))
    assert table.play("longsword", dice=[MISS, MISS]).checks[0].score == 72
    assert table.play("shortsword", dice=[MISS, MISS]).checks[0].score == 57


@pytest.fixture
def duel(fight):
    """Ann shoots at 46: a roll of 36 is a C if the defence die is 1, and an H if it is 2."""
    return fight(armed("revolver"), gunman(), map="@____!")


def test_a_shot_to_disarm(duel):
    duel.play("called", "shoot-for-disarm", dice=[36, 1, 5])
    assert (duel.body("thing").wounds, list(duel.stance("thing").lying)) == (
        ("scratch",),
        ["revolver"],
    )


def test_a_blow_to_disarm(fight):
    table = fight(foe=WEAK | {"weapons": "club"})
    table.play("called", "strike-for-disarm", dice=[27, 5, MISS])
    assert list(table.stance("thing").lying) == ["club"]


def test_a_shot_in_the_leg(duel):
    duel.play("called", "shoot-for-leg", dice=[36, 1, 1, 1, 50])
    assert (duel.body("thing").wounds, duel.stance("thing").prone) == (("medium",), True)


@pytest.mark.parametrize(("die", "wound"), [(1, "critical"), (2, "heavy")])
def test_a_shot_in_the_head_needs_a_c(duel, die, wound):
    duel.play("called", "shoot-for-head", "never", dice=[36, die, *THREE_ONES, MISS, 1])
    assert duel.body("thing").wounds == (wound,)
    assert duel.checks[0].meaning.startswith("called shot") == (die == 1)
