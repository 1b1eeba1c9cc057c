"""Ann's chances are 55 in Communication, 60 in Restoration and 50 in Protection."""

import pytest

from tests.systems.chill.fight.table import LOSE, MISS, ROLLS, WIN, armed, gunman

REST = ("other", "rest")
CELL = "@!\n@."  # no way out of a Sphere, or of the room
HALL = ">@@.......!<"
SPHERE = ("art", "sphere-of-protection", "0")


def adept(*disciplines, **keys):
    return {"art": list(disciplines), **keys}


def caster(*disciplines, **keys):
    return {
        "abilities": {"willpower": 100},
        "evil_way": 135,
        "disciplines": list(disciplines),
        **keys,
    }


def test_willpower_is_spent_as_the_order_is_given(fight):
    table = fight(adept("raise-perception"), others={"bob": {}}, map=HALL, foe={"move": 5})
    table.play("art", "raise-perception", "10", *REST, dice=[60])
    assert (table.being("ann").willpower, table.by("ann")[0].score) == (50, 60)
    assert (table.being("ann").has("keen-eyed"), bool(table.being("bob").has("keen-eyed"))) == (
        None,
        True,
    )


def test_auto_can_take_over_at_the_question_of_willpower(fight):
    game = fight(adept("raise-perception"), others={"bob": {}}).game
    for answer in ("art", "raise-perception", "auto"):
        game.answer(answer)
    assert game.ending


def test_a_blow_that_misses_still_disrupts_it_and_the_willpower_is_lost(fight):
    table = fight(adept("mental-shield"), foe=ROLLS)
    table.play("art", "mental-shield", "10", dice=[*LOSE, MISS])
    assert (table.being("ann").willpower, table.being("ann").conditions) == (50, ())


def test_with_the_initiative_she_is_done_before_the_blow(fight):
    table = fight(adept("mental-shield"), foe=ROLLS)
    assert (
        table.play("art", "mental-shield", "0", dice=[*WIN, 50, MISS]).being("ann").has("shielded")
    )


@pytest.mark.parametrize(("shot", "shielded"), [([MISS, 1], True), ([1, 10, 1], False)])
def test_a_shot_disrupts_it_only_if_it_hits(fight, shot, shielded):
    table = fight(adept("mental-shield"), foe=gunman(initiative="first"), map=">@____!")
    table.play("art", "mental-shield", "0", "never", dice=shot, exact=shielded)
    assert bool(table.being("ann").has("shielded")) == shielded


def test_a_discipline_that_strikes_her_disrupts_it(fight):
    table = fight(
        adept("mental-shield"), foe=caster("hound", "wound", initiative="first"), map=HALL
    )
    table.play("art", "mental-shield", "0", dice=[99, 1])
    assert not table.by("ann")


def test_a_shield_stops_a_subjection_that_was_already_declared(fight):
    table = fight(adept("mental-shield"), foe=caster("halt"), others={"bob": {}}, map=HALL)
    table.play("art", "mental-shield", "0", *REST, dice=[50])
    assert [each.kind for id in ("ann", "bob") for each in table.being(id).conditions] == [
        "shielded"
    ] * 2
    assert table.being("thing").willpower == 90


def test_a_restoration_takes_both_their_rounds(fight):
    hurt = [{"hurt": {"stamina": 20}, "who": "bob"}]
    table = fight(adept("restore-stamina"), others={"bob": {}}, map="@!\n@.", before=hurt)
    table.play("art", "restore-stamina", "0", "punch", dice=[60, 7, MISS])
    assert (table.body("bob").stamina, table.by("bob")) == (87, [])


def test_from_a_distance_she_can_only_go_to_him(fight):
    hurt = [{"hurt": {"willpower": 20}, "who": "bob"}]
    table = fight(adept("restore-willpower"), others={"bob": {}}, map="@...@____!", before=hurt)
    table.play("art", "restore-willpower", *REST)
    assert (table.being("bob").willpower, abs(table.x("ann") - table.x("bob"))) == (40, 1)


def test_a_sphere_costs_two_dice_and_keeps_a_creature_out(fight):
    table = fight(adept("sphere-of-protection"), foe={"move": 75}, map=HALL)
    table.play(*SPHERE, dice=[9, 8, 50])
    assert (table.being("ann").willpower, table.by("thing")) == (43, [])
    assert table.x("thing") - table.x("ann") > 3


def test_it_must_be_raised_again_each_round(fight):
    table = fight(adept("sphere-of-protection"), foe={"move": 75}, map=HALL)
    table.play(*SPHERE, dice=[1, 1, 50]).play("repeat", "0", dice=[1, 1, 51, MISS])
    assert table.by("thing")


def test_a_creature_inside_must_leave(fight):
    table = fight(adept("sphere-of-protection"), map=">@!......<").play(*SPHERE, dice=[1, 1, 50])
    assert (table.x("thing") - table.x("ann"), table.by("thing")) == (4, [])


def test_one_that_cannot_leave_is_hit_for_a_c_with_no_roll(fight):
    table = fight(adept("sphere-of-protection"), others={"bob": armed("club")}, map=CELL)
    table.play(*SPHERE, "club", dice=[1, 1, 50, 1, 1, 1, 1])
    assert (table.body("thing").wounds, table.by("bob"), table.by("thing")) == (
        ("critical",),
        [],
        [],
    )


def test_they_can_shoot_out_and_nothing_can_shoot_in(fight):
    table = fight(
        adept("sphere-of-protection"),
        foe=gunman(),
        others={"bob": armed("revolver")},
        map=">@@______!",
    )
    table.play(*SPHERE, "shoot-revolver", dice=[1, 1, 50, MISS])
    assert (len(table.by("bob")), table.by("thing")) == (1, [])
    assert table.said("the Sphere turns it aside")


def test_it_stops_a_distortion_too(fight):
    table = fight(adept("sphere-of-protection"), foe=caster("blind"), map=HALL)
    assert table.play(*SPHERE, dice=[1, 1, 50]).being("ann").conditions == ()


def test_the_disciplines_of_a_creature_caught_inside_it_cease(fight):
    fog = [{"evil_way": "wave-of-fog", "by": "thing", "sure": True}]
    table = fight(adept("sphere-of-protection"), map=CELL, before=fog, opening=[1] * 3)
    assert table.world.unseen.spells
    assert table.play(*SPHERE, dice=[1, 1, 50]).world.unseen.spells == ()


def test_it_drives_off_a_banshee_before_she_keens(fight):
    table = fight(adept("sphere-of-protection"), foes="banshee", map=HALL)
    table.play(*SPHERE, dice=[*WIN, 1, 1, 50])
    assert (table.game.node, table.being("ann").conditions) == ("won", ())
    assert [award.points for award in table.world.awards] == [99]


def test_a_shield_blocks_her_keen(fight):
    table = fight(adept("mental-shield"), foes="banshee", map=HALL)
    table.play("art", "mental-shield", "0", dice=[*WIN, 50])
    assert (table.being("banshee").willpower, table.being("ann").has("keened")) == (85, None)


def test_a_shield_frees_an_animal_from_influence(fight):
    foe = caster("influence", initiative="first", strikes=False)
    table = fight(
        adept("mental-shield", abilities={"willpower": 90}), foe=foe, allies="horse", map=HALL
    )
    table.play(*REST, dice=[99])
    assert table.being("horse").has("influenced")
    table.play("art", "mental-shield", "0", dice=[99, 1], exact=False)
    assert not table.being("horse").has("influenced")


BEAM = {"beam": {"text": "Lift the beam", "check": "strength", "rounds": 9}}


@pytest.mark.parametrize(("roll", "node"), [(60, "beam"), (61, "start")])
def test_a_feat_of_strength_does_a_heavy_goal_at_once(fight, roll, node):
    table = fight(adept("feat-of-strength"), goals=BEAM, map="@___!")
    table.play("art", "feat-of-strength-beam", "0", dice=[3, 5, roll])
    assert (table.game.node, table.being("ann").willpower) == (node, 52)


def test_or_tears_a_foe_off_a_friend(fight):
    foe = {"called_shot": "hold", "armed": False, "attack": 120}
    table = fight(others={"bob": adept("feat-of-strength")}, foe=foe, map="@!.\n@..", target="ann")
    table.play(*REST, *REST, dice=[50, 1, 1, 1], exact=False)
    assert table.stance("ann").held
    table.play("art", "feat-of-strength", "0", dice=[1, 1, 1], exact=False)
    assert (table.stance("ann").held, table.stance("thing").prone) == (None, True)


@pytest.mark.parametrize(
    ("foe", "words"), [({"feels": "Hunger."}, "Hunger."), ({"mindless": True}, "no feeling")]
)
def test_empathy_reads_a_foe_once_a_day(fight, foe, words):
    table = fight(adept("empathy"), foe=foe, map="@___!")
    assert table.play("art", "telepathic-empathy", "0", dice=[55]).said(words)
    assert "art" not in table.options


def test_a_sending_calls_back_someone_who_has_gone(fight):
    table = fight(adept("sending"), others={"bob": {}}, map=">@@___!").play(*REST, "flee")
    assert table.stance("bob").gone
    assert not table.play("art", "telepathic-sending", "0", dice=[55]).stance("bob").gone


def test_a_vision_in_a_fight_can_open_a_goal(fight):
    visions = {"it": {"art": "empathy", "subject": "the house", "text": "It fears the bell."}}
    goals = {"bell": {"text": "Ring it", "when": "foreseen('it')"}}
    table = fight(adept("empathy"), tables={"visions": visions}, goals=goals, map="@___!")
    assert "goal-bell" not in table.options
    assert "goal-bell" in table.play("art", "telepathic-empathy-it", "0", dice=[55]).options


def test_the_program_shields_the_party_once_it_knows_of_a_subjection(fight):
    table = fight(adept("mental-shield"), foe=caster("halt"), before=[{"learn": "thing"}], map=HALL)
    assert table.play("auto-round", dice=[50]).being("ann").has("shielded")
