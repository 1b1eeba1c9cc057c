import pytest

from tests.systems.chill.people.asking import choice, value

ALL = "unmoved skittish bolts hysterical crazed turns thrown"
WILD = 'spook = "horse"'
PET = WILD + '\nmaster = "lead"'
CALM = choice("Calm", 'calm = "horse"', "success eased failure")


def fright(scene):
    return value(scene, "fright('horse')", int)


def test_the_books_old_dobbin(talk):
    scene = talk(PET + "\nridden = true", 74, 42, 15, on=ALL, node=CALM).choose("Try")
    reaction, seat = scene.checks
    assert (reaction.margin, reaction.column, reaction.result) == (54, 4, "H")
    assert (seat.against, seat.score, seat.passed) == ("Agility", 50, True)
    assert scene.said == ["hysterical"]
    [calming] = scene.choose("Calm").checks
    assert (calming.margin, calming.column, calming.result) == (35, 2, "C")
    assert (scene.said, fright(scene)) == (["success"], 0)


@pytest.mark.parametrize(("roll", "level"), [(19, 0), (20, 1), (29, 1), (30, 2), (70, 3), (90, 4)])
def test_reactions(talk, roll, level):
    scene = talk(WILD, roll, on=ALL).choose("Try")
    assert (scene.said, fright(scene)) == ([ALL.split()[level]], level)


@pytest.mark.parametrize(("cause", "chance"), [("danger", 75), ("unknown", 20)])
def test_what_it_must_notice_first(talk, cause, chance):
    step = f'{WILD}\ncause = "{cause}"'
    assert talk(step, chance, 30, on=ALL).choose("Try").said == ["bolts"]
    scene = talk(step, chance + 1, on=ALL).choose("Try")
    assert (scene.said, scene.checks[0].secret) == (["unmoved"], True)


@pytest.mark.parametrize(("dice", "outcome"), [([29], "skittish"), ([30, 51], "thrown")])
def test_a_rider_must_hold_on_once_it_bolts(talk, dice, outcome):
    assert talk(PET + "\nridden = true", *dice, on=ALL).choose("Try").said == [outcome]


@pytest.mark.parametrize(("roll", "outcome"), [(50, "crazed"), (51, "turns")])
def test_a_crazed_pet_may_turn_on_its_master(talk, roll, outcome):
    assert talk(PET, 90, roll, on=ALL).choose("Try").said == [outcome]


def test_a_worse_fright_falls_to_a_lesser(talk):
    assert talk(PET, 90, 99, on="unmoved bolts").choose("Try").said == ["bolts"]


@pytest.mark.parametrize(
    ("roll", "outcome", "level", "attack"),
    [(51, "failure", 3, 90), (50, "eased", 3, 70), (49, "eased", 2, 70), (40, "eased", 1, 70)],
)
def test_calming_by_degree_and_the_attack_that_is_left(talk, roll, outcome, level, attack):
    more = CALM + choice("Fight", 'fight = { foes = "horse", fear = false, surprise = false }')
    scene = talk(PET, 74, roll, node=more).choose("Try")
    assert scene.detail("Calm") == "Calming · Adrian 20%"
    assert (scene.choose("Calm").said, fright(scene)) == ([outcome], level)
    assert scene.choose("Fight").world.fight.others[0].traits.attack == attack


def test_a_wild_animal_cannot_be_calmed_but_settles_when_the_threat_goes(talk):
    scene = talk(WILD, 74, node=CALM + choice("Leave", 'settle = "horse"')).choose("Try", "Calm")
    assert (scene.said, scene.checks, fright(scene)) == (["failure"], [], 3)
    assert fright(scene.choose("Leave")) == 0
