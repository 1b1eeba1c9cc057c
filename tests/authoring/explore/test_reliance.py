"""A victory that turns on what the search does not follow is not proved."""

import pytest

from tests.authoring.explore.test_findings import QUIT, node, search, win_if  # noqa: F401
from tests.authoring.explore.test_time_and_luck import LATE, notes

# ruff: noqa: F811
WAIT = '{ text = "Wait", time = "10m" }'
HURT = "{ hurt.stamina = 1 }"


@pytest.mark.parametrize("need", ["actor.stamina > 10", "destroyed('wolf')", "party.has_gun"])
def test_victory_may_not_lean_on_what_the_rules_decide(search, need):
    result = search(node("start", QUIT, win_if(need), do=HURT))
    assert result.verdict == "not decided"
    [doubt] = result.doubts
    assert doubt.owner == "choices/start/Win"
    assert need in doubt.question


def test_it_may_if_there_is_another_way_or_the_author_means_it(search):
    gate, way = win_if("actor.stamina > 10"), '{ text = "Dig", set.x = true }'
    other = win_if("x").replace("Win", "Crawl")
    assert search(node("start", QUIT, gate, way, other, do=HURT)).verdict == "proved"
    meant = gate.replace("{", "{ no_return = true,")
    assert search(node("start", QUIT, meant, do=HURT)).verdict == "proved"


def test_a_condition_that_costs_more_time_than_there_is_is_doubted(search):
    steps = '{ time = "30m" }, { when = "party.has_gun", time = "40m" }, { goto = "win" }'
    result = search(LATE, node("start", do=steps))
    assert result.verdict == "not decided"
    assert any("party.has_gun" in each.question for each in result.doubts)


def test_that_someone_survives_is_assumed_and_said(search):
    result = search(node("start", QUIT, win_if("party.size > 0"), do=HURT))
    assert result.verdict == "proved"
    assert "someone is left alive, where party.size is read: 'start › Win'" in result.assumptions


@pytest.mark.parametrize(
    ("hour", "verdict", "is_noted"),
    [(">= 20", "proved", False), ("<= 20", "proved", True), ("== 20", "not decided", True)],
)
def test_an_hour_that_can_be_missed(search, hour, verdict, is_noted):
    result = search(LATE, node("start", WAIT, win_if(f"clock.elapsed {hour}")))
    assert result.verdict == verdict
    assert (("point-of-no-return", "choices/start/Win") in notes(result)) == is_noted


@pytest.mark.parametrize("spill", ["", ', spill = "oil"'])
def test_a_fight_may_use_up_what_can_be_spilt(search, spill):
    fight = '{ give = "oil" }, { fight.foes = "wolf", on.won = "hall", on.fled = "hall" }'
    result = search(
        f'items.oil = {{ name = "Oil"{spill} }}',
        node("start", do=fight),
        node("hall", QUIT, win_if("has('oil')")),
    )
    assert any("uses up 'oil'" in each.message for each in result.notes) == bool(spill)
