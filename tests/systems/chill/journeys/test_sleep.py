"""Paul's Willpower is 70, and Ada's 50."""

import pytest

from tests.systems.chill.fight.table import Table, story

ASLEEP = 'on.asleep = [{ say = "Asleep at {clock.hour}." }]'


def short_waits(count):
    return ", ".join(['{ time = "5h" }'] * count)


def test_a_vigil_takes_a_check_for_each_hour_beyond_the_twenty_fourth(scene):
    assert scene('{ vigil = "24h" }').checks == []
    room = scene(f'{{ vigil = "26h", {ASLEEP} }}', dice=[70, 70])
    assert ([each.score for each in room.checks], room.said) == ([70, 70], [])


def test_a_vigil_ends_when_the_last_one_nods_off(scene):
    room = scene(f'{{ vigil = "3d", {ASLEEP} }}', party="paul ada", dice=[70, 51, 9, 71, 2])
    assert room.said == ["Asleep at 11."]
    assert room.options == ["Wait for it to pass"]
    assert room.choose("Wait").options == ["Try", "Wake Ada", "Wait for Ada"]
    assert (room.game.position.state.clock, room["paul"].drowsy) == ((24 + 13) * 3600, False)
    assert room.choose("Wake Ada")["ada"].conscious


def test_nodding_off_at_night_restores_willpower(scene):
    steps = '{ hurt.willpower = 40 }, { vigil = "30h" }'
    room = scene(steps, top='clock = "1984-10-01 22:00"', dice=[31, 3])
    assert room["paul"].willpower == 60


def test_a_day_of_short_waits_brings_the_check_by_itself(scene):
    room = scene(short_waits(5), party="paul ada", dice=[70, 51, 1])
    assert (room.conditions("paul"), room["ada"].conscious) == (("drowsy",), False)


@pytest.mark.parametrize("before", ['{ time = "3d" }', '{ time = "until 23:00" }'])
def test_a_long_wait_does_not_say_that_no_one_slept(scene, before):
    assert scene(f"{before}, {short_waits(4)}").checks == []


def test_a_trigger_does_not_make_a_long_wait_into_short_ones(scene):
    more = '[triggers.chime]\nevery = "1h"\ndo = [{ say = "Bong." }]'
    room = scene('{ time = "3d" }', more=more)
    assert (len(room.said), room.checks) == (72, [])


def test_a_fight_wakes_a_sleeper(start):
    text = story({"ann": {}}, {}, before=[{"vigil": "25h"}])
    table = Table(start(text, ["ann"], dice=[61, 10]))
    assert table.in_order("nods off", "comes round")
    assert "punch" in table.options


def test_the_drowsy_and_the_stupefied_are_counted(scene):
    steps = '{ time = "24h" }, { hurt.willpower = 70 }, { say = "{party.drowsy} {party.stupor}" }'
    assert scene(steps, party="paul ada").said == ["2 1"]


def test_smoke_wakes_a_sleeper(scene):
    assert scene('{ vigil = "25h" }, { smoke = 1 }', dice=[71, 10, 1])["paul"].conscious
