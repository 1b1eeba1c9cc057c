"""The clock, bad luck, points of no return, learnt answers and a named party."""

import pytest

from gravelight import load_adventure
from gravelight.authoring.explore.budget import Budget
from gravelight.authoring.explore.search import explore
from gravelight.engine.party import gather
from tests.authoring.explore.test_findings import (
    COMMON,
    PIT,
    QUIT,
    UNWON,
    WIN,
    levers,
    node,
    proved,
    search,  # noqa: F401
    win_if,
)

# ruff: noqa: F811
LATE = 'clock = "1900-01-01 22:00"\ntriggers.late = { at = "23:00", do = [{ goto = "quit" }] }'
LOCKED = ("one-failure-locks-victory", "choices/start/Try")


def notes(result):
    return [(each.code, each.owner) for each in result.notes]


@pytest.mark.parametrize(("walk", "found"), [("59m", []), ("60m", [UNWON]), ("25h", [UNWON])])
def test_a_walk_must_end_before_the_deadline(search, walk, found):
    start = node("start", f'{{ text = "Walk", time = "{walk}", goto = "win" }}')
    assert proved(search(LATE, start)) == found


def test_a_deadline_is_no_way_out_of_a_place_where_no_time_passes(search):
    start = node("start", '{ text = "Jump", goto = "pit" }', '{ text = "Go", goto = "cell" }', WIN)
    assert proved(search(LATE, start, node("cell", '{ text = "Wait", time = "5m" }'))) == [PIT]


def test_where_the_party_may_sleep_the_deadline_may_be_a_way_out(search):
    bed = node("bed", '{ text = "Yawn" }').replace("text =", "safe = true, text =", 1)
    result = search(LATE, node("start", '{ text = "Go", goto = "bed" }', WIN), bed)
    assert (result.verdict, [each.owner for each in result.doubts]) == (
        "not decided",
        ["nodes/bed"],
    )


@pytest.mark.parametrize(
    "hour", ["clock.hour == 3", "clock.day > 3", "clock.weekday == 'Friday'", "clock.night"]
)
def test_an_hour_comes_only_if_time_passes(search, hour):
    wait = '{ text = "Wait", time = "1h" }'
    assert proved(search(node("start", wait, win_if(hour)))) == []
    result = search(node("start", QUIT, win_if(hour)))
    assert result.verdict == "not decided"
    assert "time that no step takes" in result.doubts[0].question


def test_a_trap_that_only_lost_time_leads_to_is_not_proved_away(search):
    go = """{ text = "Go", if = "clock.hour < 18", then = "win", else = "pit" }"""
    assert search(node("start", go)).verdict == "not decided"


def test_a_trigger_that_waits_makes_the_outer_wait_no_longer(search):
    nap = 'triggers.nap = { at = "09:30", do = [{ time = "2h" }] }'
    steps = """{ time = "1h" }, { if = "clock.elapsed == 150", then = "win", else = "pit" }"""
    assert proved(search(nap, node("start", do=steps))) == []


def test_a_trigger_too_frequent_to_follow_is_not_decided(search):
    tick = 'triggers.t = { every = "1s", do = [{ set.x = "not x" }] }'
    assert search(tick, node("start", win_if("x"), '{ text = "W", time = "1s" }')).doubts


@pytest.mark.parametrize(
    "luck",
    [
        "random = [{ then = [{ set.x = true }] }, { then = [] }]",
        """set.x = "roll('1d6') > 1\"""",
        'draw = "omens"',
        'meet = "clerk", on.refused = [], on.obliging = [{ set.x = true }]',
    ],
)
@pytest.mark.parametrize(("once", "found"), [("true", [LOCKED]), ("false", [])])
def test_any_one_piece_of_bad_luck_is_reported(search, luck, once, found):
    result = search(
        'people.clerk.name = "Clerk"',
        'nodes.good = { text = ".", deck = "omens", set.x = true, back = true }',
        'nodes.bad = { text = ".", deck = "omens", back = true }',
        node("start", f'{{ text = "Try", once = {once}, {luck} }}', win_if("x"), QUIT),
    )
    assert proved(result) == (found or [LOCKED] * ("meet" in luck))  # a refusal stands


def test_a_refusal_stands_only_until_something_changes_the_attitude(search):
    ask = '{ text = "Try", meet = "clerk", on.served = "win", on.refused = [] }'
    gift = '{ text = "Gift", attitude.clerk = "friendly" }'
    assert proved(search('people.clerk.name = "Clerk"', node("start", ask, gift, QUIT))) == []


@pytest.mark.parametrize(("leagues", "verdict"), [(4, "proved"), (12, "not decided")])
def test_a_journey_takes_the_time_that_its_distance_needs(write_story, leagues, verdict):
    walk = f'{{ text = "Go", travel = {leagues}, through = "road", goto = "win" }}'
    late = 'triggers.late = { at = "18:00", do = [{ goto = "quit" }] }'
    story = f'regions.road.environ = "rural"\n{late}\n{node("start", walk)}{COMMON}'
    assert explore(load_adventure(write_story(story, "harn"))).verdict == verdict


@pytest.mark.parametrize(
    ("delay", "found", "noted"), [("2h", [LOCKED], []), ("20m", [], [("lost-for-time", LOCKED[1])])]
)
def test_a_failure_that_costs_time_is_a_fault_only_if_it_is_never_survived(
    search, delay, found, noted
):
    slip = (
        f'{{ text = "Try", check = "luck", on.failure = [{{ time = "{delay}" }}], goto = "win" }}'
    )
    result = search(LATE, node("start", slip, '{ text = "Idle", time = "10m", no_return = true }'))
    assert (proved(result), notes(result)) == (found, noted)


SHOP = [
    '{ text = "Key", when = "n >= 8", do = [{ add.n = -8 }, { give = "key" }] }',
    win_if("has('key')"),
    QUIT,
]


@pytest.mark.parametrize(
    ("pie", "is_noted"),
    [("add.n = -3", True), ("add.n = -2", False), ("add.n = -3, no_return = true", False)],
)
def test_spending_too_much_is_a_point_of_no_return_unless_it_is_meant(search, pie, is_noted):
    start = node("start", f'{{ text = "Pie", once = true, {pie} }}', *SHOP)
    result = search("vars.n = 10", start)
    assert result.verdict == "proved"
    assert notes(result) == [("point-of-no-return", "choices/start/Pie")] * is_noted
    assert [each.route for each in result.notes] == [["start › Pie"]] * is_noted


@pytest.mark.parametrize(
    ("needs", "found"), [("", []), ('needs = "note",', [LOCKED]), ('needs = "x",', [LOCKED])]
)
def test_an_answer_is_known_only_once_it_is_learnt(search, needs, found):
    learn = 'on.success = [{ reveal = "note" }, { set.x = true }]'
    result = search(
        'handouts.note = { title = "Note", text = "owl" }',
        node(
            "start",
            f'{{ text = "Try", once = true, check = "luck", {learn} }}',
            f'{{ text = "Say", ask = "Word?", {needs} on.owl = "win" }}',
            QUIT,
        ),
    )
    assert proved(result) == found
    assert any("knows what to type" in each for each in result.assumptions) == (not needs)


ABILITIES = "STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 50"
PEOPLE = f"""
characters.doc = {{ name = "Doc", abilities = {{ {ABILITIES} }}, skills.medicine = "student" }}
characters.lay = {{ name = "Lay", abilities = {{ {ABILITIES} }} }}
"""


@pytest.mark.parametrize(
    "way",
    [win_if("has_skill('medicine')"), '{ text = "Cure", check = "medicine", on.success = "win" }'],
)
@pytest.mark.parametrize(("who", "found"), [("doc", []), ("lay", [UNWON])])
def test_a_named_party_has_only_its_own_skills(write_story, way, who, found):
    adventure = load_adventure(write_story(PEOPLE + node("start", way, QUIT) + COMMON))
    assert proved(explore(adventure, party=gather(adventure, [who]))) == found


def test_a_way_out_that_needs_a_skill_is_not_decided_for_any_party(search):
    assert search(node("start", win_if("has_skill('medicine')"))).verdict == "not decided"


def test_flags_that_are_all_needed_are_not_tried_in_every_order(search):
    variables, pulls, every = levers(60)
    result = search(variables, node("start", *pulls, win_if(every)), budget=200)
    assert (proved(result), result.states > 2**60) == ([], True)


def test_the_budget_bounds_memory(search):
    counts = [f'{{ text = "{each}", add.{each} = 1 }}' for each in "nm"]
    start = node("start", *counts, win_if("n * m % 211 == 210 and n < 400"))
    result = search(start, budget=Budget(megabytes=1))
    assert (result.verdict, result.out_of_budget) == ("not decided", True)


@pytest.mark.parametrize(
    ("text", "budget"),
    [("90", Budget(90)), ("2GB", Budget(30, 2048)), ("5m, 64mb", Budget(300, 64))],
)
def test_reading_a_budget(text, budget):
    assert Budget.parse(text) == budget


def test_a_gamble_that_is_meant_is_named_and_not_reported(search):
    dice = 'random = [{ then = "win" }, { then = "quit" }]'
    result = search(node("start", f'{{ text = "Try", no_return = true, {dice} }}'))
    assert (proved(result), notes(result)) == ([], [])
    assert any("at stake at 'start" in each for each in result.assumptions)
