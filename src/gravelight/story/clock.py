"""Game time, in seconds: spans, hours of the day, and when play begins."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from gravelight.core.names import counted, listed

MINUTE, HOUR, DAY = 60, 3600, 86400
LONGEST_SPAN = 3660 * DAY
# Spelt out, since `strftime` would follow the machine's language.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_UNDATED = date(1984, 10, 1)

_UNITS = {"d": DAY, "h": HOUR, "m": MINUTE, "s": 1}
_AMOUNT = re.compile(r"(\d{1,9}) ?(d(?:ays?)?|h(?:ours?)?|m(?:in(?:ute)?s?)?|s(?:econds?)?)\b ?")
_TIME_OF_DAY = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)")


def parse_duration(text: str) -> int:
    spaced = re.sub(r"(?<=[a-z])(?=\d)", " ", " ".join(text.lower().split()))
    amounts = _AMOUNT.findall(spaced)
    if not amounts or _AMOUNT.sub("", spaced):
        raise ValueError(f"'{text}' is not a length of time; write it like '2h 30m' or '3d'")
    seconds = sum(int(number) * _UNITS[unit[0]] for number, unit in amounts)
    if seconds > LONGEST_SPAN:
        raise ValueError(f"'{text}' is longer than ten years")
    return seconds


def parse_time_of_day(text: str) -> int:
    match = _TIME_OF_DAY.fullmatch(text.strip())
    if not match:
        raise ValueError(f"'{text}' is not a time of day; write it from '00:00' to '23:59'")
    return int(match[1]) * HOUR + int(match[2]) * MINUTE


def until(time_of_day: int, now: int) -> int:
    """Seconds until the clock next shows `time_of_day`: a whole day if it does now."""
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


@dataclass(frozen=True)
class Beginning:
    time_of_day: int = 9 * HOUR
    day: date | None = None

    @classmethod
    def parse(cls, value: Any) -> "Beginning":
        try:
            moment = value if isinstance(value, datetime) else datetime.fromisoformat(value.strip())
        except (ValueError, AttributeError):
            raise ValueError('write the clock as a date and time: "1888-10-01 09:00"') from None
        return cls(moment.hour * HOUR + moment.minute * MINUTE, moment.date())

    def date_at(self, now: int) -> date:
        first = self.day or _UNDATED
        return first + timedelta(min(now // DAY, (date.max - first).days))


def in_words(seconds: int) -> str:
    """To the minute: '2 days, 1 hour and 5 minutes'."""
    parts = {
        "day": seconds // DAY,
        "hour": seconds % DAY // HOUR,
        "minute": seconds % HOUR // MINUTE,
    }
    return listed([counted(number, unit) for unit, number in parts.items() if number]) or "no time"


def clock_face(now: int, beginning: Beginning) -> str:
    """`now` counts from the midnight before play began. Empty if that has no date."""
    if beginning.day is None:
        return ""
    hour, minute = now % DAY // HOUR, now % HOUR // MINUTE
    return f"Day {now // DAY + 1}, {(hour - 1) % 12 + 1}:{minute:02} {'am' if hour < 12 else 'pm'}"
