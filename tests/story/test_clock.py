import pytest

from gravelight.story.clock import DAY, HOUR, Calendar, EvenCalendar, StartTime

SEASONS = EvenCalendar(("Thaw", "Heat", "Frost"), 30, "5-01-01 06:00")


def test_an_even_calendar_has_a_thirtieth_in_every_month_and_turns_its_year():
    beginning = StartTime.parse("720-02-30 06:00", SEASONS)
    dates = [str(beginning.today(days * DAY, SEASONS)) for days in (0, 1, 31)]
    assert dates == ["30 Heat 720", "1 Frost 720", "1 Thaw 721"]
    assert beginning.time_of_day == 6 * HOUR


@pytest.mark.parametrize("written", ["720-04-01 06:00", "720-01-31", "0-01-01", "soon", 7])
def test_a_day_that_it_lacks_is_refused_with_its_own_example(written):
    with pytest.raises(ValueError, match='"5-01-01 06:00"'):
        StartTime.parse(written, SEASONS)


def test_our_own_calendar_has_its_leap_days_and_weekdays():
    today = StartTime.parse("1888-02-28 09:00", Calendar()).today(DAY, Calendar())
    assert (str(today), today.weekday) == ("29 February 1888", "Wednesday")
