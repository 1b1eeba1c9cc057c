import pytest


def at(moment):
    return f'clock = "{moment}"'


def test_the_calendar_turns_with_the_days(scene):
    say = '{ say = "{clock.weekday} {clock.date} {clock.day_of_month}/{clock.month}/{clock.year}" }'
    room = scene(f'{say}, {{ time = "1h" }}, {say}', top=at("1888-12-31 23:30"))
    assert room.said == ["Monday 31 December 1888 31/12/1888", "Tuesday 1 January 1889 1/1/1889"]


def test_the_calendar_stops_at_its_last_day(scene):
    room = scene('{ time = "3d" }, { say = "{clock.date}" }', top=at("9999-12-30 09:00"))
    assert room.said == ["31 December 9999"]


def test_a_trigger_wakes_a_sleeper_on_its_weekday(scene):
    more = """[triggers.bells]\nwhen = "clock.weekday == 'Sunday'"
        do = [{ say = "{clock.date}, {clock.hour}" }]"""
    room = scene('{ sleep = "10d" }', top=at("1984-10-01 09:00"), more=more)
    assert room.said == ["7 October 1984, 0"]


# The moon was full early on 21 January 2000, so the first of its three nights began on the 19th.
@pytest.mark.parametrize(
    ("moment", "nights"),
    [("14 12:00", 5), ("15 02:00", 5), ("15 07:00", 4), ("19 12:00", 0), ("21 23:00", 0)],
)
def test_nights_to_the_full_moon(scene, moment, nights):
    room = scene('{ say = "{clock.nights_to_full_moon}" }', top=at(f"2000-01-{moment}"))
    assert room.said == [str(nights)]


@pytest.mark.parametrize(
    ("top", "steps", "words"),
    [
        ("", "", ""),
        ("", '{ weather = "Dense Fog" }', "dense fog"),
        (at("1984-03-02 12:00"), "", "Fri 2 Mar"),
        (at("1984-03-02 22:00"), "", "Fri 2 Mar · night"),
        (f"{at('1984-03-02 22:00')}\nshows_night = false", "", "Fri 2 Mar"),
        (at("1984-03-16 22:00"), "", "Fri 16 Mar · full moon"),
        (at("1984-03-16 12:00"), '{ weather = "blizzard" }', "Fri 16 Mar · blizzard"),
        (at("1984-03-16 22:00"), '{ weather = "heavy snow" }', "full moon · heavy snow"),
    ],
)
def test_what_the_player_is_shown(scene, top, steps, words):
    game = scene(steps, top=top).game
    assert game.when.removeprefix(game.clock).removeprefix(" · ") == words
