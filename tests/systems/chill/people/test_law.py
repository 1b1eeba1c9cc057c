import pytest

from tests.systems.chill.people.asking import choice, hours_gone, value

ARREST, ALL = 'arrest = "smythe"', "acquitted bribed released jailed"
JUDGE = '\njudge = "barlow"\nsum = 10'


def days_gone(scene):
    return hours_gone(scene) / 24


def test_a_trial_takes_1d10_days_and_a_luck_check(talk):
    scene = talk(ARREST + '\ncharge = "arson"', 7, 50, on=ALL).choose("Try")
    assert scene.notes[0] == "Adrian is arrested for arson."
    assert (scene.checks[0].against, scene.said, days_gone(scene)) == ("Luck", ["acquitted"], 7)
    assert scene.world.society.trial is None


def test_the_society_frees_the_guilty_in_1d10_weeks(talk):
    scene = talk(ARREST, 2, 51, 3, on=ALL).choose("Try")
    assert (scene.said, days_gone(scene)) == (["released"], 23)


@pytest.mark.parametrize(("keys", "dice"), [("unaided = true", []), ("", [5])])
def test_the_sentence_is_served_if_no_help_comes_sooner(talk, keys, dice):
    scene = talk(f'{ARREST}\nsentence = "30d"\n{keys}', 2, 51, *dice, on=ALL).choose("Try")
    assert (scene.said, days_gone(scene)) == (["jailed"], 32)


@pytest.mark.parametrize(
    ("helper", "roll", "keys", "score"),
    [
        ("bea", 66, "", 50),
        ("bea", 65, "", 60),
        ("hack", 60, "", 70),
        ("bea", 35, "", 80),
        ("bea", 15, "", 90),
        ("bea", 15, "witnesses = 1", 60),
    ],
)
def test_each_witness_is_worth_ten(talk, helper, roll, keys, score):
    scene = talk(f"{ARREST}\n{keys}", 1, roll, 1, party=f"smythe {helper}").choose("Try")
    assert scene.checks[-1].score == score


def test_no_one_looks_for_witnesses_from_a_cell(talk):
    scene = talk('arrest = "each"', 1, 1, 99, 1, party="smythe bea", on=ALL).choose("Try")
    assert [check.against for check in scene.checks] == ["Luck", "Luck"]
    assert "Bea is sentenced to 90 days." in scene.notes
    assert scene.said == ["released"]


def test_a_plea_with_modeling_frees_them_at_once(talk):
    scene = talk(ARREST, 1, 99, 95, party="smythe belle", on=ALL).choose("Try")
    assert scene.game.prompt.advise() == "plead"
    assert (scene.choose("plead").said, days_gone(scene)) == (["released"], 1)


def test_a_plea_and_a_bribe_can_each_be_tried_once(talk):
    scene = talk(ARREST + JUDGE, 1, 99, 96, 30, party="smythe belle", on=ALL)
    assert scene.choose("Try", "plead").options == ["Bribe Barlow", "Wait for S.A.V.E.'s lawyers"]
    assert scene.choose("bribe").said == ["bribed"]
    scene = talk(ARREST + JUDGE, 1, 99, 99, 99, 1, on=ALL).choose("Try", "bribe")
    assert (scene.said, days_gone(scene)) == (["released"], 8)


def test_triggers_fire_in_the_cells_and_can_end_the_matter(talk):
    more = '[triggers.riot]\nat = "03:00"\ndo = [{ goto = "out" }]\n'
    more += '[nodes.out]\ntext = "The wall falls."\nchoices = [{ text = "Go", goto = "start" }]'
    scene = talk(ARREST, 5, more=more).choose("Try")
    assert (scene.game.node, hours_gone(scene), scene.world.society.trial) == ("out", 18, None)


def test_a_once_arrest_is_played_to_its_end(talk):
    step = 'do = [{ arrest = "actor", once = true, on.released = [{ say = "Out." }] }]'
    assert talk(step, 1, 99, 1).choose("Try").said == ["Out."]


@pytest.mark.parametrize(
    ("keys", "hours"),
    [('"information"', 72), ('"equipment"', 24), ('"information"\ndelay = "5h"', 5)],
)
def test_aid_takes_time(talk, keys, hours):
    scene = talk(f"aid = {keys}", on="success failure").choose("Try")
    assert (scene.said, hours_gone(scene)) == (["success"], hours)


def test_money_comes_in_a_day_up_to_ten_thousand(talk):
    scene = talk('aid = "money"\nsum = 5000', on="success failure")
    assert scene.detail("Try") == "S.A.V.E. · 1 day"
    assert [scene.choose("Try").said[0] for _ in range(3)] == ["success", "success", "failure"]
    assert (hours_gone(scene), value(scene, "aid.funds", int)) == (48, 0)


def test_headquarters_names_its_people(talk):
    scene = talk('aid = "contacts"', person="envoy = true").choose("Try")
    assert scene.notes[-1] == "S.A.V.E. sends word of its own people here: Officer Barlow."


def test_a_second_breach_is_dismissal_and_the_end_of_all_aid(talk):
    more = choice("Aid", 'aid = "equipment"', "failure") + choice("Steal", ARREST, "jailed")
    scene = talk('breach = "secrecy"', 1, 99, on="warned dismissed", node=more)
    assert scene.choose("Try").said == ["warned"]
    assert not value(scene, "actor.dismissed")
    assert scene.choose("Try").said == ["dismissed"]
    assert value(scene, "actor.dismissed and party.dismissed == 1")
    assert scene.choose("Aid").said == ["failure"]
    assert scene.choose("Steal").said == ["jailed"]


def test_a_grave_breach_has_no_warning_and_falls_on_the_culprit_alone(talk):
    scene = talk('breach = "ethics"\ngrave = true\nwho = "bea"', party="smythe bea").choose("Try")
    assert [envoy.dismissed for envoy in scene.world.party] == [False, True]
