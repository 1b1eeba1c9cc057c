"""Conditions where the table does not reach: mixed parties, lapsing spells, and the way out."""

import pytest

from gravelight.story.clock import HOUR

FOG = '{ evil_way = "wave-of-fog", sure = true, lasts = "27m" }'  # and 3 minutes more
TAIL = [1, 1, 1]  # the minutes that it holds


def sure(way, more=""):
    return f'{{ evil_way = "{way}", sure = true{more and ", "}{more} }}'


QUIET, HAYWIRE = (sure(way, 'lasts = "20m"') for way in ("quiet", "haywire"))
SHAKEN = "{ hurt = { willpower = 31 } }"  # Ada has 50
CLERK = '[people.clerk]\nname = "Clerk"'
BO = """
[characters.bo]
name = "Bo"
abilities = { STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 60, WPR = 80, LUCK = 50, STA = 50 }
skills = { outdoor-survival = "student" }
art = ["sphere-of-protection"]
"""


def test_cold_feet_do_not_stop_anyone_noticing(scene):
    at = scene(f'{SHAKEN}, {{ check = "perception" }}', party="ada", dice=[1])
    assert at.checks[0].score == 52


def test_cold_feet_stop_a_search_that_the_story_runs(scene):
    at = scene(f'{SHAKEN}, {{ check = "tracking" }}', party="ada")
    assert at.notes[-1] == "Tracking: no one has the nerve to search."


def test_of_several_scores_the_one_used_is_the_best_that_is_left(scene):
    choice = 'check = ["boxing", "personality"]'
    assert scene(party="ada", choice=choice).detail("Try") == "Boxing · Ada 87%"
    assert scene(sure("blind"), party="ada", choice=choice).detail("Try") == "Personality · Ada 32%"
    assert scene(SHAKEN, party="ada", choice=choice).detail("Try") == "Personality · Ada 32%"


def test_the_sheet_shows_what_is_left_of_a_score(scene):
    game = scene(sure("blind"), party="ada").game
    shown = str(game.sheets()[0].sections)
    assert ("17 of 87" in shown, "10 of 52" in shown) == (True, True)


def test_someone_rooted_to_the_spot_cowers(scene):
    at = scene(f"{sure('terrorize')}, {{ fear = 1 }}", party="bo", more=BO, dice=[99, 100, 1, 1])
    assert "Bo cannot run, and cowers." in at.notes


def test_a_party_walks_at_the_pace_of_its_blind(scene):
    at = scene(sure("blind"), party="ada paul", choice='travel = { by = "foot", miles = 3 }')
    assert at.detail("Try") == "On foot · 5 hours, at 1/5 of the usual pace"


def test_a_fog_slows_only_the_miles_that_are_begun_in_it(scene):
    at = scene(FOG, party="ada", choice='travel = { by = "foot", miles = 3 }', dice=TAIL)
    assert at.detail("Try") == "On foot · 2 hours, at 1/4 of the usual pace at first"


def test_snow_that_is_raised_slows_more_than_rain(scene):
    storm = sure("change-the-weather", 'stages = 5, lasts = "2h"')
    walk = 'travel = { by = "foot", miles = 1 }'
    at = scene(f"{{ temperature = 20 }}, {storm}", party="ada", choice=walk, dice=[1, 1, 1])
    assert at.detail("Try") == "On foot · 1 hour, at 1/3 of the usual pace"


def test_a_journey_waits_for_the_engine_unless_the_story_has_it_blocked(scene):
    drive = 'travel = { by = "car", miles = 5 }'
    assert scene(HAYWIRE, choice=drive).detail("Try").endswith("after a wait of 20 minutes")
    at = scene(HAYWIRE, choice=f'{drive}\non.blocked = [{{ say = "Stuck." }}]').choose("Try")
    assert at.said == ["Stuck."]


def test_a_party_with_nothing_left_to_try_can_wait_for_it_to_lift(scene):
    at = scene(QUIET, choice='lie = "clerk"', more=CLERK)
    assert at.options == ["Wait for it to lift"]
    began = at.game.position.state.clock
    assert at.choose("Wait for it to lift").options == ["Try"]
    assert at.game.position.state.clock - began == HOUR // 3


def test_with_something_else_to_try_the_wait_is_asked_for(scene):
    at = scene(QUIET)
    assert at.options == ["Try"]
    assert at.choose("/do", "party:wait-out").world.unseen.spells == ()


def test_a_sphere_lets_those_inside_it_speak(scene):
    steps = f'{QUIET}, {{ art = "sphere-of-protection" }}, {{ lie = "clerk" }}'
    at = scene(steps, party="bo", more=CLERK + BO, dice=[1, 1, 1, 1]).choose("0")
    assert at.checks[-1].what == "Bo lies to the clerk"


@pytest.mark.parametrize(("terrain", "score"), [("indoors", 12), ("clear", 52)])
def test_darken_does_not_follow_the_party_out_of_doors(scene, terrain, score):
    steps = f'{sure("darken")}, {{ terrain = "{terrain}" }}, {{ check = "perception" }}'
    assert scene(steps, party="ada", dice=[1]).checks[0].score == score


def test_a_goal_in_a_fight_is_searched_for_in_the_same_dark(scene):
    goal = '{ text = "Find the key", check = "perception" }'
    fight = f'fight = {{ foes = "rat", fear = false, surprise = false, goals.key = {goal} }}'
    at = scene(sure("darken"), party="ada", choice=fight).choose("Try")
    assert "12%" in at.detail("Find the key")


def test_the_mamba_defends_on_its_printed_score(scene):
    fight = 'fight = { foes = "mamba", fear = false, surprise = false, distance = 5 }'
    at = scene(party="ada", choice=fight).choose("Try")
    game = at.game.copy()
    blow = next(e for e in game.answer("boxing") if e.type == "check" and e.against == "Boxing")
    assert (blow.reading.index, blow.reading.reason) == (4, "Unskilled Melee 60")


def test_outdoor_survival_brings_an_antidote_to_a_bite_and_to_no_other_poison(scene):
    at = scene('{ prey = "mamba" }', party="ada bo", more=BO, dice=[100, 9])
    assert at.choose("Give Ada antivenom")["ada"].conditions == ()
    at = scene("{ poison = 9 }", party="ada bo", more=BO, dice=[100, 9])
    assert "Give Ada antivenom" not in at.options
