"""The melee sequence, what follows a blow, moving, morale and holds."""

import pytest

SWORD = {"weapons": ["broadsword"]}
CF, MF, MS, CS = 100, 99, 1, 5
SCRATCH = [1, 30]  # one die of impact to the upper arm, which at level 1 calls for no more
UNAWARE = 'surprise = "foes"'


@pytest.fixture
def attacked(fight):
    def begin(spec="", foe=(), **keys):
        return fight("foe", spec, foe=SWORD | dict(foe), **{"ada": SWORD} | keys)

    return begin


@pytest.mark.parametrize(
    ("defence", "attack", "reply", "dice"),
    [
        ("Block", MS, CF, 2),
        ("Block", CS, CF, 3),
        ("Block", CS, MS, 1),
        ("Dodge", MS, MF, 1),
        ("Dodge", CS, MF, 2),
        ("Counterstrike", MS, MF, 2),
        ("Counterstrike", CS, CF, 4),
    ],
)
def test_the_attacker_strikes(attacked, defence, attack, reply, dice):
    scene = attacked().choose(defence, dice=[attack, reply])
    assert scene.notes.startswith("The foe's broadsword finds Ada.")
    assert scene.dice[0] == f"{dice}d6+5"


@pytest.mark.parametrize(("attack", "reply", "dice"), [(CF, CS, 3), (MF, MS, 1), (MS, CS, 1)])
def test_a_counterstrike_lands_alone(attacked, attack, reply, dice):
    scene = attacked().choose("Counterstrike", dice=[attack, reply])
    assert (scene.dice[0], scene.ada.body.injury) == (f"{dice}d6+5", 0)


def test_a_counterstrike_can_be_aimed(attacked):
    scene = attacked().choose("Aimed", "Legs", "Broadsword, point", dice=[MF, MS, 1, 92])
    assert (scene.emls[1], scene.dice[0]) == (55, "1d6+3")
    assert scene.fighter("A").being.body.wounds[0].location == "foot"


@pytest.mark.parametrize(("roll", "dice"), [(MF, "1d6+5"), (MS, "3d6+5"), (CS, "4d6+5")])
def test_the_unaware_ignore_a_blow(fight, roll, dice):
    assert fight(spec=UNAWARE, ada=SWORD).choose("Strike", dice=[roll]).dice[0] == dice


def test_the_odds_of_a_defence_are_the_matrixs(attacked):
    # The attack at 65 is 13% CS and 52% MS. A dodge at 50 is 10% CF, 40% MF and 40% MS.
    assert attacked().detail("Dodge") == f"{13 * 0.9 + 52 * 0.5:.1f}% to be hit"


def test_the_odds_of_breaking_a_weapon_are_shown(attacked):
    # A block at 60 is 8% CF, 32% MF, 48% MS and 12% CS, and the attack is 28% MF. It stops the blow
    # when the results are equal, but for CF; and 3d6 is over 12 in 56 throws of 216.
    blocked = 28 * 0.32 + 52 * 0.48 + 13 * 0.12
    assert attacked().detail("Block").endswith(f" · {blocked * 56 / 216:.1f}% to break")
    assert attacked().detail("Counter").endswith(f" · {28 * 0.28 * 56 / 216:.0f}% to break")


def test_closing_as_a_free_action_promises_no_second_one(fight):
    scene = fight(spec='mounted = "party"', distance=25).choose("More", "Dismount", dice=[CS])
    assert scene.detail("Close") == ""


def test_falling_back_goes_as_far_as_it_says(fight):
    scene = fight(distance=300)
    assert scene.detail("Fall back") == "45 feet"  # a hex short of leaving the field
    assert "Ada falls back 45 feet." in scene.choose("Fall back").notes


def test_a_flight_that_would_leave_someone_to_die_is_not_a_bare_letter(attacked):
    def run(scene):
        return next(each for each in scene.game.prompt.options if each.label == "Run")

    assert run(attacked().choose("Dodge", dice=[MF, MF])).key == "x"
    scene = attacked(bob={"skills": {"initiative": 1}})
    scene.choose("Dodge", dice=[MS, MF, 1, 50, 6, 6, 6, 6, 6])
    assert (run(scene).key, run(scene).detail.endswith("Ada will die")) == ("", True)


def test_a_cut_to_the_right_hand_does_not_loosen_a_shield(fight):
    scene = fight(ada={"weapons": ["round-shield"], "skills": {"unarmed": 5}}, foe=SWORD)
    scene.choose("Strike", dice=[MF, MF, *[1] * 3])
    scene.choose("Dodge", dice=[MS, MF, 1, 40, 1, 1])
    assert (scene.wounds, scene.dice[2:]) == ([("right", "hand", 6, 2)], ["2d6"])


def test_an_advantage_is_one_free_action_and_no_more(attacked):
    assert attacked().choose("Block", dice=[MF, MS]).game.prompt.text == "Ada, with the advantage"
    scene = attacked().choose("Block", "Strike", dice=[MF, MS, CF, MS])
    assert (len(scene.checks), scene.notes.count("advantage")) == (4, 1)


def test_aims(fight):
    scene = fight(ada=SWORD).choose("Aimed")
    emls = [scene.detail(each).split(" · ")[1] for each in ("Body", "Head", "Arms", "Legs")]
    assert emls == ["EML 65", "EML 55", "EML 50", "EML 55"]


def test_each_enemy_after_the_first_takes_ten(attacked):
    assert attacked(foes='["foe", "foe"]').choose("Dodge", dice=[MF, MF]).emls == [65, 40]


def test_a_saddle_helps_the_attack_and_hinders_the_defence(attacked):
    assert attacked('mounted = "both"').choose("Block", dice=[MF, MS]).emls == [70, 55]


def test_darkness_and_the_storys_own_modifier(attacked):
    keys = {"more": '[regions.r]\nenviron = "underworld"\n', "before": '{ region = "r" },'}
    assert attacked("modifier = -5", **keys).choose("Dodge", dice=[MF, MF]).emls == [45, 25]
    keys["before"] += '{ light = "wax candle" },'
    assert attacked(**keys).choose("Dodge", dice=[MF, MF]).emls == [65, 50]


def test_a_magic_weapon_strains_a_block_with_four_dice(fight):
    more = '[items.x]\nname = "X"\nweapon = "broadsword"\nmagic = true\n'
    foe = {"weapons": ["round-shield"], "skills": {"shield": 75, "dodge": 5}}
    scene = fight(before='{ give = "x" },', more=more, foe=foe, ada={"skills": {"sword": 80}})
    assert "shield breaks" in scene.choose("Strike", dice=[MS, MS, 4, 4, 3, 3]).notes


def test_a_broken_weapon_can_be_mended(attacked):
    mend = '{ text = "Mend", craft = "metalcraft", mends = true },'
    scene = attacked('goals.out = { text = "Out" }', choices=mend)
    scene.choose("Block", dice=[MS, MS, 6, 6, 6])
    assert scene.detail("Strike").startswith("hand")
    assert not scene.choose("Out").choose("Mend", dice=[MS]).ada.weapons[0].broken


@pytest.mark.parametrize(("last_die", "kept"), [(3, True), (4, False)])
def test_a_fumble_roll_over_dexterity_drops_the_weapon(attacked, last_die, kept):
    scene = attacked().choose("Block", dice=[MF, CF, 4, 4, last_die, *[7] * (not kept)])
    assert bool(scene.ada.weapons) is kept


@pytest.mark.parametrize(("weapon", "dice"), [("staff", "3d6-2"), ("round-shield", "3d6-5")])
def test_two_hands_or_a_strap_help_against_a_fumble(attacked, weapon, dice):
    assert attacked(ada={"weapons": [weapon]}).choose("Block", dice=[MF, CF, 1, 1, 1]).dice == [
        dice
    ]


def test_a_dropped_weapon_falls_by_a_d10_and_is_groped_for(attacked):
    scene = attacked().choose("Block", dice=[MF, CF, 6, 6, 6, 1])
    assert scene.world.fight.dropped[0].at == (0, 2)  # a hex to the north
    assert scene.detail("Pick up") == "62.5%"
    assert scene.choose("Pick up", dice=[4, 4, 3]).ada.weapons


def test_a_stumble_leaves_one_prone_and_easier_to_hit(attacked):
    scene = attacked().choose("Dodge", dice=[MF, CF, 4, 4, 4])
    assert scene.choose("Get up", dice=[4, 4, 4]).fighter("1").prone
    assert scene.choose("Dodge", dice=[MF, MF]).emls == [85, 50]
    assert not scene.choose("Get up", dice=[4, 4, 3]).fighter("1").prone


def test_a_serious_wound_to_a_limb_calls_for_a_roll_with_the_endurance_index(attacked):
    leg = attacked().choose("Dodge", dice=[MS, MF, 5, 81, 1, 1, 1, 4, 4, 3])
    assert (leg.dice[-1], leg.fighter("1").prone) == ("3d6+1", True)
    arm = attacked().choose("Dodge", dice=[MS, MF, 5, 40, 1, 1, 1, 4, 4, 3, 7])
    assert not arm.ada.weapons


def test_a_useless_sword_arm_leaves_the_wrong_hand(attacked):
    scene = attacked().choose("Dodge", dice=[CS, MF, 6, 5, 28, 1, 1, 1, 1, 1, 1])
    assert f"EML {50 - 16 + 15 - 10} " in scene.detail("Strike")


@pytest.mark.parametrize(("die", "apart"), [(5, 1), (6, 2)])
def test_a_blunt_wound_over_strength_knocks_back(attacked, die, apart):
    scene = attacked(foe={"weapons": ["mace"]}).choose("Dodge", dice=[MS, MF, die, 50, 1, 1, 1])
    assert ("Strike the foe" in scene.options) is (apart == 1)


def test_bleeding_goes_on_turn_by_turn_until_a_friend_binds_it(fight):
    hurt = '{ hurt = { dice = 1, plus = 12 }, who = "ada" }'
    goal = f'goals.cut = {{ text = "Cut", ends = false, do = [{hurt}] }}'
    scene = fight("bob", goal, distance=300, bob={})
    scene.choose("Cut", dice=[1, 50, 1, 1, 1, 1])
    assert scene.choose("Rest").ada.body.blood == 1
    assert scene.choose("Bind Ada", dice=[MS]).ada.body.bleeders == 0


def test_the_fallen_try_each_turn_to_wake(attacked):
    scene = attacked(bob={"skills": {"initiative": 1}})
    scene.choose("Dodge", dice=[MS, MF, 1, 50, 6, 6, 4, 4, 3, 1, 1, 1])
    assert (scene.ada.able, scene.ada.body.fatigue, scene.fighter("1").prone) == (True, 3, True)


@pytest.mark.parametrize(
    ("agility", "prompt"), [(12, "Ada, with the advantage"), (10, "The foe strikes at Ada")]
)
def test_on_closing_the_more_mobile_has_the_advantage(fight, agility, prompt):
    scene = fight(distance=25, ada={"attributes": f"{{ AGL = {agility} }}"})
    assert scene.choose("Close").game.prompt.text == prompt
    assert scene.world.fight.turn == 0


def test_engaging_is_half_a_move_and_a_free_move_a_whole(fight):
    assert "Close with the foe" in fight(distance=30).options
    assert "Close with the foe" not in fight(distance=35).options
    assert "Ada moves 55 feet" in fight(distance=300).choose("Move toward").notes


def test_disengaging_is_a_hex_and_half_a_move(fight):
    assert fight().choose("Fall back").notes.startswith("Ada falls back 30 feet.")


def test_whoever_is_left_behind_dies_unless_the_foes_spare(attacked):
    for spec, alive in (("", False), ("spares = true", True)):
        bob = {"attributes": "{ AGL = 18 }", "skills": {"initiative": 1}}
        scene = attacked(spec, bob=bob).choose("Dodge", dice=[MS, MF, 1, 50, 6, 6, 6, 6, 6])
        scene.choose("Run")
        assert (scene.world.fight, scene.ada.alive) == (None, alive)


def test_mounting_again_takes_a_riding_success(fight):
    scene = fight(spec='mounted = "party"', distance=600).choose("More", "Dismount", dice=[MS])
    assert not scene.choose("More", "Mount", dice=[MF]).fighter("1").mounted
    assert scene.choose("More", "Mount", dice=[MS]).fighter("1").mounted


def test_dismounting(fight):
    mounted = {"spec": 'mounted = "party"', "distance": 300}
    scene = fight(**mounted).choose("More", "Dismount", dice=[CS])
    assert scene.game.prompt.text == "Ada, with the advantage"
    assert "mounted" not in scene.game.statuses()[0].conditions
    scene = fight(**mounted).choose("More", "Dismount", dice=[CF, 1, 1, 50])
    assert (scene.dice[0], scene.fighter("1").prone) == ("2d6", True)


@pytest.fixture
def shaken(attacked):
    """The foe has taken a cut of 6 IP, and checks its morale when Ada has had her turn."""
    return attacked(foe={"traits": []}).choose("Counterstrike", dice=[MF, MS, 1, 50, 1, 1])


@pytest.mark.parametrize(
    ("dice", "state"),
    [
        ([MS], "6 IP"),
        ([MF, 1], "6 IP, withdrawing"),
        ([MF, 2], "6 IP, desperate"),
        ([CF, 1], "6 IP, berserk"),
        ([CF, 2], "6 IP, fleeing"),
    ],
)
def test_morale(shaken, dice, state):
    shaken.choose("Rest", dice=dice)
    assert (shaken.emls, shaken.game.board().figures[1].state) == ([55], state)


@pytest.mark.parametrize(("dice", "modifier"), [([CF, 1], 20), ([MF, 2], -10)])
def test_the_berserk_attack_harder_and_the_desperate_go_for_the_head(shaken, dice, modifier):
    assert shaken.choose("Rest", "Dodge", dice=[*dice, MF, MF]).emls[1] == 65 - 6 + modifier


def test_someone_outnumbered_who_can_run_does_not_surrender(fight):
    scene = fight(bob={"skills": {"initiative": 98}}, foe={"traits": []})
    scene.choose("Strike", dice=[MS, MF, 6, 45, 1, 1])  # a serious blow, and the shock roll holds
    notes = scene.choose("Rest", dice=[CF, 2]).notes
    assert notes.startswith("The foe breaks and runs. The foe runs")


def test_someone_cornered_surrenders(attacked):
    scene = attacked(foe={"traits": []}).choose(
        "Counterstrike", dice=[MF, MS, 1, 81, 1, 1, 6, 6, 6]
    )
    assert "surrenders. The fight is won." in scene.choose("Rest", dice=[CF, 2]).notes


@pytest.mark.parametrize(
    ("part", "emls"),
    [
        ("Head", (40, 30)),
        ("Arm", (50, 45)),
        ("Weapon", (55, 40)),
        ("Leg", (40, 10)),
        ("Body", (40, 5)),
    ],
)
def test_going_for_a_hold(fight, part, emls):
    scene = fight(foe=SWORD).choose("Grapple", part)
    assert [scene.detail(each).split(" · ")[0] for each in ("Both", "One")] == [
        f"EML {n}" for n in emls
    ]


@pytest.fixture
def holding(fight):
    def begin(part="Head", hands="Both", **keys):
        return fight(spec=UNAWARE, foe=SWORD, **keys).choose("Grapple", part, hands, dice=[MS])

    return begin


@pytest.mark.parametrize(
    ("hands", "roll", "eml", "dice"), [("Both", MS, 55, "1d6"), ("One", CS, 33, "3d6")]
)
def test_a_squeeze(holding, hands, roll, eml, dice):
    scene = holding(hands=hands).choose("Squeeze", dice=[roll, *[1] * int(dice[0])])
    assert (scene.emls[0], scene.dice[0]) == (eml, dice)
    assert scene.fighter("A").being.body.wounds[0].location == "neck"


def test_a_squeeze_that_goes_badly_breaks_the_hold(holding):
    assert holding().choose("Squeeze", dice=[CF]).fighter("1").hold is None


def test_a_hold_can_be_kept_or_let_go(holding):
    assert holding().choose("Keep hold", dice=[MF, MS]).fighter("1").hold  # it fails to break free
    assert holding().choose("Let go").fighter("1").hold is None


def test_a_throw_is_a_contest_and_a_critical_one_hurts(holding):
    assert "thrown" not in holding().choose("Throw", dice=[MS, MS]).notes
    scene = holding().choose("Throw", dice=[CS, MS, 1, 1, 50])
    assert ("thrown" in scene.notes, scene.dice[0]) == (True, "2d6")


def test_a_weapon_is_taken_by_strength(holding):
    scene = holding("Weapon").choose("Disarm", dice=[MS, MF])
    assert (scene.emls[:2], scene.fighter("A").being.weapons) == ([55, 33], ())


def test_a_shield_is_tied_on_and_harder_to_take(fight):
    foe = {"weapons": ["round-shield"], "skills": {"unarmed": 30, "shield": 30, "dodge": 90}}
    scene = fight("foe", foe=foe, ada={"skills": {"unarmed": 20}}).choose("Dodge", dice=[MF, MF])
    scene.choose("Grapple", "Weapon", "Both", dice=[CS, MF, MF, MF])  # it fails to break free
    assert scene.choose("Disarm", dice=[MF, MF]).emls[:2] == [55, 33 + 20]


def test_a_blow_in_a_grapple_loses_half_its_classes(holding):
    assert "EML 55 " in holding(hands="One", ada=SWORD).detail("Strike")


def test_breaking_a_hold_may_hurt_the_holder(fight):
    scene = fight("foe", foe={"traits": ["grappler", "fearless"]}).choose("Dodge", dice=[MS, MF])
    assert "Run" not in scene.options
    scene.choose("Break free", dice=[MS, MF, 3, 3, 3, 3, 2])
    assert (scene.fighter("A").hold, scene.fighter("A").being.body.injury) == (None, 2)


def test_the_unarmed_can_grapple_in_defence_for_the_advantage(attacked):
    scene = attacked(ada={}).choose("Grapple", dice=[MS, MS])
    assert scene.game.prompt.text == "Ada, with the advantage"


def test_a_goal_takes_its_rounds_and_its_test(fight):
    goal = 'goals.bar = { text = "Bar it", rounds = 2, check = "STR", do = [{ say = "Barred." }] }'
    scene = fight(spec=goal, distance=300)
    assert scene.detail("Bar it") == "Strength 55% · 2 turns"
    assert (scene.choose("Bar it", dice=[MS]).said, scene.world.fight) == ("Barred.", None)
