from fractions import Fraction

import pytest

from gravelight.core.odds import percent
from tests.systems.chill.people.asking import attitude, choice, value

PLAIN = "success unsure failure"


def test_the_books_lie(talk):
    scene = talk('lie = "barlow"', 84, person="abilities.PCN = 70", on=PLAIN).choose("Try")
    [check] = scene.checks
    assert (check.score, check.column, check.passed) == (50, 5, False)
    assert (scene.said, attitude(scene)) == (["failure"], "hostile")


@pytest.mark.parametrize(
    ("step", "column"),
    [("request", 2), ("favour", 2), ("enlist", 2), ("lie", 5), ("persuade", 7), ("threaten", 7)],
)
def test_which_ability_picks_the_column(talk, step, column):
    person = "abilities = { PER = 30, PCN = 70, WPR = 100 }"
    assert talk(f'{step} = "barlow"', 10, person=person).choose("Try").checks[0].column == column


@pytest.mark.parametrize(
    ("step", "roll", "on", "outcome"),
    [
        ("request", 40, PLAIN, "success"),
        ("request", 41, PLAIN, "unsure"),
        ("request", 51, PLAIN, "failure"),
        ("request", 41, "success failure", "failure"),
        ("request", 40, "L success", "success"),
        ("request", 40, "L failure", "L"),
        ("lie", 41, "success failure", "success"),
        ("lie", 41, "M failure", "M"),
        ("lie", 41, PLAIN, "unsure"),
        ("enlist", 40, PLAIN, "unsure"),
        ("enlist", 40, "M success failure", "M"),
    ],
)
def test_which_outcome_serves(talk, step, roll, on, outcome):
    assert talk(f'{step} = "barlow"', roll, on=on).choose("Try").said == [outcome]


def test_help_in_danger_takes_a_c(talk):
    scene = talk('enlist = "barlow"', 25, party="belle", on=PLAIN)
    assert scene.detail("Try") == "Help in danger · Belle 25%, unsure 70%"
    assert (scene.choose("Try").said, attitude(scene)) == (["success"], "friendly")


@pytest.mark.parametrize("step", ["request", "enlist", "lie", "persuade"])
def test_the_odds_shown_are_those_of_the_dice(talk, step):
    def begin(*dice):
        person = "abilities = { PER = 20, PCN = 70, WPR = 100 }"
        return talk(f'{step} = "barlow"', *dice, on="success failure", person=person)

    wins = sum(begin(roll).choose("Try").said == ["success"] for roll in range(1, 101))
    assert begin().detail("Try").split("Adrian ")[1].split(",")[0] == percent(Fraction(wins, 100))


def test_a_plain_answer_stands_but_an_unsure_one_does_not(talk):
    scene = talk('request = "barlow"', 45, 51, on=PLAIN)
    assert [scene.choose("Try").said for _ in range(3)] == [["unsure"], ["failure"], ["failure"]]
    assert scene.checks == []
    assert scene.detail("Try") == "Tried already: Barlow refuses"


def test_another_matter_is_another_try(talk):
    scene = talk('request = "barlow"', 51, 10, node=choice("Other", 'request = "barlow"', PLAIN))
    assert scene.choose("Try", "Other").said == ["success"]


def test_retry_and_forget_open_a_matter_again(talk):
    scene = talk('request = "barlow"\nretry = true', 51, 10, on=PLAIN)
    assert scene.choose("Try", "Try").said == ["success"]
    scene = talk('request = "barlow"', 51, 10, on=PLAIN, node=choice("Later", 'forget = "start"'))
    assert scene.choose("Try", "Later", "Try").said == ["success"]


def test_the_player_picks_the_speaker_and_the_advice_is_the_best(talk):
    scene = talk('request = "barlow"', 10, party="smythe belle")
    assert scene.detail("Try") == "Request · best Belle 85%, unsure 10%"
    assert scene.choose("Try").game.prompt.advise() == "belle"
    assert scene.detail("Belle Ames") == "Modeling 95 · 85%, unsure 10%"
    assert scene.choose("smythe").rollers == ["smythe"]
    assert value(scene, "actor.name", str) == "Adrian Smythe"


@pytest.mark.parametrize(
    ("step", "official", "score"),
    [("request", "true", 60), ("request", "false", 50), ("threaten", "true", 50)],
)
def test_a_press_card_counts_with_officials(talk, step, official, score):
    scene = talk(f'{step} = "barlow"', 10, party="hack", person=f"official = {official}")
    assert scene.choose("Try").checks[0].score == score


def test_the_authors_modifier(talk):
    assert talk('lie = "barlow"\nmodifier = -15', 10).choose("Try").checks[0].score == 35


def test_the_hostile_refuse_without_a_roll_until_talked_round(talk):
    more = choice("Reason", 'persuade = "barlow"')
    scene = talk('request = "barlow"', 30, 30, person='attitude = "hostile"', on=PLAIN, node=more)
    assert scene.detail("Try") == "Barlow is hostile: 0%"
    assert scene.choose("Try").said == ["failure"]
    assert attitude(scene.choose("Reason")) == "neutral"
    assert scene.choose("Try").said == ["success"]


def test_a_failed_threat_starts_a_fight_that_the_author_did_not_write(talk):
    scene = talk('threaten = "barlow"', 51, on="failure")
    assert scene.detail("Try") == "Threat · Adrian 40%, unsure 10%, a fight 50%"
    scene.choose("Try")
    assert [each.name for each in scene.world.fight.others] == ["Officer Barlow"]
    assert attitude(scene) == "angry"


def test_the_author_can_write_what_an_attack_leads_to(talk):
    scene = talk('threaten = "barlow"', 51, on="attacks failure").choose("Try")
    assert (scene.said, scene.world.fight) == (["attacks"], None)


@pytest.mark.parametrize(("dice", "outcome"), [([51], "attacks"), ([50, 30], "success")])
@pytest.mark.parametrize(("mood", "step"), [("angry", "persuade"), ("antagonistic", "threaten")])
def test_arguing_with_the_angry_risks_a_fight(talk, mood, step, dice, outcome):
    scene = talk(f'{step} = "barlow"', *dice, person=f'attitude = "{mood}"', on="attacks success")
    assert "Adrian 20%" in scene.detail("Try")
    assert scene.choose("Try").said == [outcome]


def test_a_lost_temper_is_a_refusal_where_the_story_has_no_fight(talk):
    scene = talk('persuade = "barlow"', 51, person='attitude = "angry"', on=PLAIN).choose("Try")
    assert (scene.said, scene.notes, scene.world.fight) == (["failure"], ["Barlow refuses."], None)


def test_parley_is_at_20_less_and_its_word_is_worthless(talk):
    scene = talk('parley = "vampire"\napproach = "lie"', 1, party="belle", on=PLAIN).choose("Try")
    [check] = scene.checks
    assert (check.score, scene.said) == (75, ["success"])
    assert check.column_reason.startswith("Perception")
    assert "worth nothing" in scene.notes[-1]


def test_a_creature_with_no_personality_resists_with_its_will(talk):
    scene = talk('parley = "mummy"\napproach = "request"', 1).choose("Try")
    assert (scene.checks[0].column, scene.checks[0].column_reason) == (9, "Willpower 135")
