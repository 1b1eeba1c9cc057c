"""Unskilled attempts, called shots, lifting, Luck, running and swimming."""

import pytest

OUTCOMES = '\non.success = [{ say = "Yes." }]\non.failure = [{ say = "No." }]'


@pytest.mark.parametrize(("roll", "said"), [(1, "Just."), (5, "Just."), (6, "No.")])
def test_the_untrained_have_a_tenth_of_their_base_and_at_best_an_l(scene, roll, said):
    # Ada's base is (52 + 66) / 2 = 59. On the table, a margin of 4 in column 1 would be an M.
    choice = 'check = "lockpicking"\ndesperate = true\ncolumn = 1\non.L = [{ say = "Just." }]'
    at = scene(choice=choice + '\non.M = [{ say = "Well." }]' + OUTCOMES, party="ada", dice=[roll])
    assert at.detail("Try") == f"Lockpicking · {at['ada'].short_name} 5%"
    assert at.choose("Try").said == [said]


def test_the_untrained_must_roll_even_for_latin(case):
    at = case('inquire = "it"\nskill = "latin"\ndesperate = true', "", dice=[1])
    assert at.choose("Try").found == ["one", "two"]  # an L: a quarter of eight


@pytest.mark.parametrize(("roll", "said"), [(15, "Yes."), (16, "No.")])
def test_a_called_shot_takes_a_c(case, roll, said):
    at = case('check = "tracking"\ncalled_shot = true' + OUTCOMES, "tracking", dice=[roll])
    assert at.detail("Try") == "Tracking · Eve 15%"
    assert at.choose("Try").said == [said]


def test_adam_paytons_boulder(scene):
    at = scene(choice='check = "strength"\npounds = 300' + OUTCOMES, party="ada", dice=[58])
    assert at.choose("Try").said == ["Yes."]


def test_no_one_shifts_more_than_five_times_their_strength(case):
    at = case('check = "strength"\npounds = 251', "", ask="actor.lift")
    assert (at.detail("Try"), at.ask()) == ("Strength · no one can shift 251 pounds", "250")


@pytest.mark.parametrize(("roll", "found"), [(49, []), (50, ["two"]), (51, [])])
def test_a_roll_of_exactly_ones_luck_brings_a_clue(case, roll, found):
    facts = {"one": "", "two": 'only = "luck"', "three": 'only = "luck"'}
    at = case('check = "agility"', "", facts=facts, ask="party.strokes_of_luck", dice=[roll])
    assert (at.choose("Try").found, at.ask()) == (found, str(len(found)))


RUNNER = """[characters.kip]
name = "Kip"
abilities = { STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 58 }
skills = { running = "student" }"""


@pytest.mark.parametrize(("miles", "said"), [(25, "Yes."), (26, "No.")])
def test_a_score_of_73_runs_five_hours_at_five_miles_an_hour_and_then_must_sleep(case, miles, said):
    at = case(f"run_miles = {miles}" + OUTCOMES, "", party="kip", more=RUNNER).choose("Try")
    assert (at.said, at.minutes) == ([said], 300)
    assert (at.choose(*["Wait an hour"] * 9, "Try").said, at.minutes) == (["No."], 300 + 540)
    assert (at.choose("Sleep a day", "Try").said, at.minutes) == ([said], 840 + 1440 + 300)


def test_the_untrained_hold_a_party_to_half_an_hour(case):
    at = case("run_miles = 3" + OUTCOMES, "", party="kip eve", more=RUNNER)
    assert at.detail("Try") == "Long-distance Running · too far for Eve"
    assert (at.choose("Try").said, at.minutes) == (["No."], 30)


@pytest.mark.parametrize(("skill", "miles", "minutes"), [("", 1, 30), ("swimming", 15, 1440)])
def test_how_far_one_can_swim(case, skill, miles, minutes):
    at = case(f"swim_miles = {miles}" + OUTCOMES, skill).choose("Try")
    assert (at.said, at.minutes) == (["Yes."], minutes)


@pytest.mark.parametrize(
    ("dice", "days", "alive"), [([50], 1, True), ([51, 50], 2, True), ([51, 51], 2, False)]
)
def test_beyond_that_it_takes_luck_and_then_luck_again(case, dice, days, alive):
    choice = 'swim_miles = 16\nwho = "eve"' + OUTCOMES
    at = case(choice, "swimming", party="paul eve", dice=dice).choose("Try")
    assert (at.said, at.minutes, at["eve"].alive) == (["No."], days * 1440, alive)


def test_a_second_long_swim_needs_eight_hours_rest(case):
    at = case("swim_miles = 5", "swimming").choose("Try", *["Wait an hour"] * 7)
    assert at.detail("Try") == "Swimming · too far for Eve"
    assert at.choose("Wait an hour").detail("Try") == "Swimming · 8 hours"


def test_a_native_language_can_be_checked_as_a_teacher_would(case):
    at = case('check = "english"', "", dice=[80]).choose("Try")
    assert (at.checks[0].score, at.checks[0].passed) == (50 + 30, True)
