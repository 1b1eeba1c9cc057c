"""Ada has Stamina 50 and Willpower 50; Paul 48 and 70. Samuels is a doctor. It is 9 am."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gravelight.core.dice import Dice
from gravelight.core.referee import Referee
from gravelight.systems.chill.catalog import SKILLS
from gravelight.systems.chill.rules.abilities import Abilities
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.recovery import pass_time
from gravelight.systems.chill.rules.traits import HUMAN

PAIR = "paul samuels"
HEAVY, CRITICAL = '{ hurt.wound = "heavy" }', '{ hurt.wound = "critical" }'


@pytest.mark.parametrize(("time", "stamina"), [("4s", 20), ("5s", 24), ("15s", 32), ("1h", 50)])
def test_stamina_fifty_rests_back_four_a_round(scene, time, stamina):
    room = scene(f'{{ hurt.stamina = 30 }}, {{ time = "{time}" }}', party="ada")
    assert room["ada"].body.stamina == stamina


def test_rest_mends_no_wound(scene):
    room = scene('{ hurt = { wound = "light", stamina = 9 } }, { time = "3d" }', dice=[5])
    assert room["paul"].body == Body(48, 38, 10, ("light",))


@pytest.mark.parametrize(
    ("party", "time", "stamina", "boxes"),
    [
        ("ada", "23h", 30, ("light", "medium")),
        ("ada", "1d", 32, ("light",)),
        ("ada samuels", "1d", 34, ("light",)),
        ("ada", "3d", 36, ()),
        ("ada", "30d", 50, ()),
    ],
)
def test_a_day_in_bed_heals_a_box_and_two_stamina_or_four_with_a_doctor(
    scene, party, time, stamina, boxes
):
    steps = f'{{ hurt.wound = "light" }}, {{ hurt.wound = "medium" }}, {{ sleep = "{time}" }}'
    body = scene(steps, party=party, dice=[4, 3, 3])["ada"].body
    assert body == Body(50, stamina, 50 - stamina, boxes)


def test_getting_up_spoils_a_day_in_bed(scene):
    steps = '{ hurt.wound = "light" }, { sleep = "12h" }, { time = "1m" }, { sleep = "12h" }'
    assert scene(steps, dice=[4])["paul"].body.wounds == ("light",)


@pytest.mark.parametrize(
    ("hour", "steps", "willpower"),
    [
        ("22:00", '{ sleep = "3h" }', 40),
        ("22:00", '{ sleep = "2h 59m" }', 30),
        ("22:00", '{ sleep = "8h" }', 70),
        ("22:00", '{ time = "8h" }', 10),
        ("22:00", '{ sleep = "40m" }, { time = "1m" }, { sleep = "40m" }', 10),
        ("09:00", '{ sleep = "8h" }', 10),
        ("16:00", '{ sleep = "until 20:00" }', 30),
        ("05:00", '{ sleep = "5h" }', 20),
    ],
)
def test_ten_willpower_for_each_unbroken_hour_of_sleep_at_night(scene, hour, steps, willpower):
    room = scene("{ hurt.willpower = 60 }, " + steps, top=f'clock = "1984-10-01 {hour}"')
    assert room["paul"].willpower == willpower


def test_a_day_without_sleep_makes_an_envoy_drowsy(scene):
    assert scene('{ time = "23h" }').conditions("paul") == ()
    room = scene('{ time = "24h" }', choice='sleep = "8h"')
    assert room.conditions("paul") == ("drowsy",)
    assert room.choose("Try").conditions("paul") == ()


def test_treatment_takes_two_rounds_and_only_the_first_bleeds(scene):
    room = scene(HEAVY + ', { treat = "wounds" }', party=PAIR, dice=[1, 1, 1, 4]).choose("Try")
    assert room["paul"].body == Body(48, 34, 14, ("heavy",), bleeding=0)
    assert room.game.position.state.clock == 9 * 3600 + 10


def test_one_helper_binds_one_patient_at_a_time(scene):
    steps = """{ hurt = { wound = "heavy", willpower = 99 }, who = "paul-wysocki" },
        { hurt = { wound = "heavy", willpower = 99 }, who = "ada" }, { treat = "wounds" }"""
    room = scene(steps, party="paul ada samuels", dice=[1] * 10)
    assert (room["paul"].body.lost_to_wounds, room["ada"].body.lost_to_wounds) == (8, 12)


def test_wounds_are_bound_before_time_passes(scene):
    room = scene(HEAVY + ', { time = "1h" }', dice=[1, 1, 1, 4])
    assert room["paul"].body == Body(48, 34, 14, ("heavy",), bleeding=0)


@pytest.mark.parametrize(("treat", "state"), [("wounds", "unconscious"), ("all", "awake")])
def test_treating_all_also_wakes(scene, treat, state):
    body = scene(f'{HEAVY}, {{ treat = "{treat}" }}', party=PAIR, dice=[8, 8, 8, 50])["paul"].body
    assert (body.state, body.stamina) == (state, state == "awake")
    assert (body.wounds, body.bleeding) == (("heavy",), 0)


@pytest.mark.parametrize(("time", "stamina"), [("36m 59s", 0), ("37m", 1), ("37m 10s", 9)])
def test_the_unconscious_come_round_by_themselves_with_one_stamina(scene, time, stamina):
    room = scene(f'{{ hurt.stamina = 48 }}, {{ time = "{time}" }}', party=PAIR, dice=[37])
    assert (room["paul"].body.stamina, room["paul"].standing) == (stamina, stamina > 0)


def test_an_untreated_heavy_wound_turns_critical_on_waking(scene):
    steps = '{ hurt.wound = "heavy", on.lost = [{ time = "10m" }] }, { goto = "later" }'
    more = '[nodes.later]\ntext = "Later."\nchoices = [{ text = "On" }]'
    body = scene(steps, more=more, dice=[8, 8, 8, 10])["paul"].body
    assert (body.state, body.stamina, body.wounds, body.bleeding) == ("awake", 1, ("critical",), 1)


def test_a_wound_heals_only_after_it_has_turned_critical(scene):
    steps = """{ hurt.willpower = 99, who = "robert-samuels" }, { hurt.wound = "heavy" },
        { sleep = "2d" }"""
    room = scene(steps, party=PAIR, dice=[8, 8, 8, 10, 1, 47])
    assert not room["paul"].alive


def test_no_shaking_ends_a_coma_but_it_heals_like_a_bed(scene):
    steps = CRITICAL + ', { treat = "all" }, { time = "2d 23h" }'
    room = scene(steps, choice='time = "1h"', party=PAIR, dice=[8, 8, 8, 46, 3])
    assert (room["paul"].body.state, room["paul"].body.stamina) == ("coma", 8)
    assert room.choose("Try")["paul"].body == Body(48, 13, 35)


def test_a_wait_in_which_the_last_one_falls_is_lost_however_long_it_is(scene):
    room = scene(CRITICAL + ', { time = "5d" }', dice=[7, 7, 7, 3, 46, 1])
    assert (room["paul"].body.state, room.game.ending) == ("coma", "defeat")


@pytest.mark.parametrize(
    ("what", "stamina", "willpower"), [("all", 48, 70), ("stamina", 48, 40), ("willpower", 42, 70)]
)
def test_restore(scene, what, stamina, willpower):
    steps = f'{{ hurt = {{ wound = "heavy", willpower = 30 }} }}, {{ restore = "{what}" }}'
    paul = scene(steps, dice=[1, 1, 1])["paul"]
    assert (paul.body.stamina, paul.willpower) == (stamina, willpower)
    assert (paul.body == Body(48, 48)) == (what != "willpower")


def test_restore_ends_a_coma_but_not_death(scene):
    steps = CRITICAL + ', { kill = "ada" }, { restore = "all", who = "each" }'
    room = scene(steps, party="paul samuels ada", dice=[8, 8, 8, 1, 9])
    assert (room["paul"].body, room["ada"].alive) == (Body(48, 48), False)


@pytest.mark.parametrize("wait", ['time = "3d"', 'sleep = "3d"', 'sleep = "until 01:30"'])
def test_a_trigger_that_stops_a_wait_changes_nothing(scene, wait):
    steps = f"""{{ hurt = {{ wound = "light", stamina = 99, willpower = 50 }}, who = "ada" }},
        {{ hurt.stamina = 99, who = "robert-samuels" }},
        {{ hurt = {{ wound = "critical", willpower = 60 }} }}, {{ {wait} }}"""
    parts = {
        "party": "paul samuels ada jamie-oriley",
        "top": 'clock = "1984-10-01 22:00"',
        "dice": [5, 90, 45, 8, 8, 8, 1, 2],
    }
    chimes = scene(steps, more='[triggers.a]\nevery = "17m 3s"\ndo = [{ say = "Dong." }]', **parts)
    assert "Dong." in chimes.said
    assert chimes.world == scene(steps, **parts).world


BODIES = [
    Body(50, 50),
    Body(50, 3, 10, ("light", "medium")),
    Body(50, 30, 20, ("heavy",), 1),
    Body(50, 0, 50, ("heavy",), 1, "unconscious", 4000),
    Body(50, 0, 20, ("light",), 0, "unconscious", 600),
    Body(50, 0, 50, ("heavy", "critical"), 0, "coma", 2 * 86400),
    Body(50, 0, state="dead"),
]
envoys = st.builds(
    Envoy,
    id=st.just("it"),
    name=st.just("It"),
    short_name=st.just("It"),
    abilities=st.just(Abilities(willpower=70, luck=60, stamina=50)),
    body=st.sampled_from(BODIES),
    willpower=st.sampled_from([0, 15]),
    skills=st.sampled_from([(), (replace(SKILLS["medicine"], rank="student"),)]),
    traits=st.just(HUMAN),
    loaded=st.just({}),
    spare=st.just({}),
)
spans = st.one_of(st.integers(1, 30), st.integers(1, 7200), st.integers(1, 3 * 86400))


@settings(max_examples=200)
@given(st.lists(envoys, max_size=3), st.lists(spans, min_size=2, max_size=4), spans, st.booleans())
def test_time_does_the_same_in_one_piece_as_in_several(others, pieces, now, in_bed):
    # Someone stays on their feet, since the wait is over for a party that falls.
    scores = Abilities(willpower=70, stamina=50)
    watcher = Envoy(id="w", name="W", short_name="W", abilities=scores, body=BODIES[0], willpower=0)
    party, referee = (watcher, *others), Referee(Dice(now))
    whole = pass_time(Referee(Dice(now)), party, now, sum(pieces), in_bed=in_bed)
    for piece in pieces:
        party = pass_time(referee, party, now, piece, in_bed=in_bed)
        now += piece
    assert party == whole
