"""Game time, in seconds: spans, hours of the day, and when play begins."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from gravelight.core.grammar import counted, listed
from gravelight.story.codes import Invalid

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_SPAN = 3660 * DAY  # ten years, through which the rules must heal and tire everyone
# Spelt out, since `strftime` would follow the machine's language.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_AMOUNT = re.compile(r"(\d{1,9}) ?(d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:econds?)?)\b ?")
_TIME_OF_DAY = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)")
_MOMENT = re.compile(r"(\d{1,4})-(\d\d?)-(\d\d?)(?:[ T](\d\d?:\d\d)(?::\d\d)?)?")


def parse_duration(text: str) -> int:
    spaced = re.sub(r"(?<=[a-z])(?=\d)", " ", " ".join(text.lower().split()))
    amounts = _AMOUNT.findall(spaced)
    if not amounts or _AMOUNT.sub("", spaced):
        message = f"'{text}' is not a length of time; write it like '2h 30m' or '3d'"
        raise Invalid("bad-value", message)
    seconds = sum(int(number) * _UNITS[unit[0]] for number, unit in amounts)
    if seconds > LONGEST_SPAN:
        raise Invalid("bad-value", f"'{text}' is longer than ten years")
    return seconds


def parse_time_of_day(text: str) -> int:
    match = _TIME_OF_DAY.fullmatch(text.strip())
    if not match:
        message = f"'{text}' is not a time of day; write it from '00:00' to '23:59'"
        raise Invalid("bad-value", message)
    return int(match[1]) * HOUR + int(match[2]) * MINUTE


def until(time_of_day: int, now: int) -> int:
    """Return the seconds until the clock next shows `time_of_day`: a day if it does now."""
    return (time_of_day - now - 1) % DAY + 1


@dataclass(frozen=True)
class Span:
    """A length of time, or the time until an hour of the day."""

    seconds: int
    is_hour: bool = False

    @classmethod
    def parse(cls, text: str) -> "Span":
        word, _, hour = text.strip().partition(" ")
        if word.lower() == "until":
            return cls(parse_time_of_day(hour), is_hour=True)
        return cls(parse_duration(text))

    def length(self, now: int) -> int:
        return until(self.seconds, now) if self.is_hour else self.seconds


class Day(NamedTuple):
    year: int
    month: int
    day: int
    month_name: str
    weekday: str

    def __str__(self) -> str:
        return f"{self.day} {self.month_name} {self.year}"


class Calendar:
    """The Gregorian calendar. A day's number counts from the first of the year 1."""

    usual_day = date(1984, 10, 1).toordinal()  # where an adventure gives no date
    example = "1888-10-01 09:00"

    def read(self, written: Any) -> tuple[int, int]:
        """The day's number, and the time of day."""
        moment = written if isinstance(written, datetime) else datetime.fromisoformat(written)
        return moment.toordinal(), moment.hour * HOUR + moment.minute * MINUTE

    def day(self, number: int) -> Day:
        day = date.fromordinal(min(number, date.max.toordinal()))
        return Day(day.year, day.month, day.day, MONTHS[day.month - 1], WEEKDAYS[day.weekday()])


class EvenCalendar(Calendar):
    """Another world's calendar, whose months are all of one length."""

    def __init__(
        self, months: Sequence[str], length: int, example: str, weekdays: Sequence[str] = ("",)
    ) -> None:
        self.months, self.length, self.example, self.weekdays = months, length, example, weekdays
        self.usual_day, _ = self.read(example)

    def read(self, written: Any) -> tuple[int, int]:
        found = _MOMENT.fullmatch(str(written))
        if not found:
            raise ValueError(written)
        year, month, day = map(int, found.groups()[:3])
        if not (year and 1 <= month <= len(self.months) and 1 <= day <= self.length):
            raise ValueError(written)
        number = ((year - 1) * len(self.months) + month - 1) * self.length + day
        return number, parse_time_of_day(found[4] or "00:00")

    def day(self, number: int) -> Day:
        months, day = divmod(number - 1, self.length)
        year, month = divmod(months, len(self.months))
        weekday = self.weekdays[(number - 1) % len(self.weekdays)]
        return Day(year + 1, month + 1, day + 1, self.months[month], weekday)


@dataclass(frozen=True)
class StartTime:
    time_of_day: int = 9 * HOUR
    day_number: int | None = None

    @classmethod
    def parse(cls, value: Any, calendar: Calendar) -> "StartTime":
        try:
            number, time_of_day = calendar.read(value.strip() if isinstance(value, str) else value)
        except (ValueError, TypeError):
            message = f'write the clock as a date and time: "{calendar.example}"'
            raise Invalid("bad-value", message) from None
        return cls(time_of_day, number)

    def today(self, now: int, calendar: Calendar) -> Day:
        return calendar.day((self.day_number or calendar.usual_day) + now // DAY)

    @property
    def day(self) -> date | None:
        """In our own calendar."""
        return date.fromordinal(self.day_number) if self.day_number else None

    def date_at(self, now: int) -> date:
        return date(*self.today(now, Calendar())[:3])


def in_words(seconds: int) -> str:
    """Describe a length of time, to the minute: '2 days, 1 hour and 5 minutes'."""
    parts = {
        "day": seconds // DAY,
        "hour": seconds % DAY // HOUR,
        "minute": seconds % HOUR // MINUTE,
    }
    return listed([counted(number, unit) for unit, number in parts.items() if number]) or "no time"


def clock_face(now: int, beginning: StartTime) -> str:
    """Return such as "Day 2, 9:05 pm", or nothing if the adventure has no date.

    `now` counts from the midnight before play began.
    """
    if beginning.day_number is None:
        return ""
    return f"Day {now // DAY + 1}, {time_on_the_clock(now)}"


def time_on_the_clock(now: int) -> str:
    """Return such as "9:05 pm"."""
    hour, minute = now % DAY // HOUR, now % HOUR // MINUTE
    return f"{(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"
