import pytest

from gravelight.core.events import Paragraph

CLOCK = 'clock = "1888-10-01 21:30"\n[vars]\nn = 0\n'
STAMP = "{clock.day}/{clock.hour}:{clock.minute}"
HUB = """
[nodes.start]
text = ""
choices = [
  { text = "Up", add.n = 1 },
  { text = "Down", add.n = -1 },
  { text = "Nap", time = "2h 30m" },
  { text = "Dawn", do = [{ time = "until 06:00" }, { say = "dawn" }] },
  { text = "Days", time = "3d" },
]
[nodes.away]
text = "away"
choices = [{ text = "Wait" }]
"""


def told(game, *answers):
    events = [event for answer in answers for event in game.answer(answer)]
    return [event.text for event in events if isinstance(event, Paragraph)]


def trigger(id, keys, then=""):
    return f'[triggers.{id}]\n{keys}\ndo = [{{ say = "{id} {STAMP}" }}{then}]\n'


def test_time_passes(start):
    game = start(CLOCK + HUB)
    assert game.clock == "Day 1, 9:30 pm"
    game.answer("Nap")
    assert game.clock == "Day 2, 12:00 am"
    told(game, "Dawn", "Dawn")
    assert game.clock == "Day 3, 6:00 am"


@pytest.mark.parametrize(("once", "times"), [("", 1), ("once = false", 2)])
def test_a_trigger_fires_when_its_condition_turns_true_not_while_it_holds(start, once, times):
    game = start(CLOCK + trigger("t", f'when = "n > 0"\n{once}') + HUB)
    assert len(told(game, "Up", "Up", "Down", "Down", "Up")) == times


def test_time_stops_for_each_trigger_as_it_falls_due(start):
    game = start(
        CLOCK
        + trigger("bell", 'at = "23:00"')
        + trigger("watch", 'every = "4h"')
        + trigger("small", 'when = "clock.hour == 3"')
        + trigger("late", 'when = "clock.elapsed >= 95"')
        + HUB
    )
    expected = ["bell 1/23:0", "late 1/23:5", "watch 2/1:30", "small 2/3:0", "watch 2/5:30", "dawn"]
    assert told(game, "Dawn") == expected


@pytest.mark.parametrize("keys", ['at = "23:00"', 'when = "clock.hour == 23"'])
def test_a_repeating_trigger_fires_every_night_of_a_long_wait(start, keys):
    game = start(CLOCK + trigger("t", f"{keys}\nonce = false") + HUB)
    assert told(game, "Days") == ["t 1/23:0", "t 2/23:0", "t 3/23:0"]


def test_a_timed_trigger_waits_for_a_night_when_its_condition_holds(start):
    game = start(CLOCK + trigger("t", 'at = "23:00"\nwhen = "n > 0"') + HUB)
    assert told(game, "Nap", "Up") == []
    assert told(game, "Days") == ["t 2/23:0"]


def test_a_trigger_that_leaves_cuts_the_wait_short_and_the_rest_follow(start):
    leaves = trigger("first", 'at = "23:00"', ', { goto = "away" }')
    game = start(CLOCK + leaves + trigger("second", 'at = "23:00"') + HUB)
    assert told(game, "Dawn") == ["first 1/23:0", "away", "second 1/23:0"]
    assert game.clock == "Day 1, 11:00 pm"


def test_hours_missed_while_the_condition_was_false_do_not_fire_later(start):
    # The trigger's own wait runs from 22:30 to 04:00, past five of its hours.
    long_wait = ', { set.n = 0 }, { time = "5h 30m" }'
    game = start(CLOCK + trigger("t", 'every = "1h"\nwhen = "n > 0"', long_wait) + HUB)
    assert told(game, "Up", "Nap") == ["t 1/22:30"]
    assert told(game, "Up") == []
    assert told(game, "Nap") == ["t 2/4:30"]
