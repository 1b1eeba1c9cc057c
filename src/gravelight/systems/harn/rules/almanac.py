"""The months, the watches and the sunsigns."""

MINUTE, HOUR, DAY = 60, 3600, 86400
WATCH = 4 * HOUR
DAWN, DUSK = 4 * HOUR, 20 * HOUR  # house rule: night is the sixth watch and the first

MONTHS = (
    *("Nuzyael", "Peonu", "Kelen"),
    *("Nolus", "Larane", "Agrazhar"),
    *("Azura", "Halane", "Savor"),
    *("Ilvin", "Navek", "Morgat"),
)
DAYS_IN_MONTH = 30  # house rule: the tables name the months, but give no lengths
SEASONS = ("spring", "summer", "autumn", "winter")
WATCHES = ("first", "second", "third", "fourth", "fifth", "sixth")

# Each with the day on which it begins, one to a month from Nuzyael. The table starts Hirin on the
# 4th, while Nadai runs to the 5th: it is read as the 6th.
_SUNSIGNS = (
    *((4, "Ulandus"), (4, "Aralius"), (3, "Feniri")),
    *((4, "Ahnu"), (5, "Angberelius"), (7, "Nadai")),
    *((6, "Hirin"), (5, "Tarael"), (4, "Tai")),
    *((3, "Skorus"), (3, "Masara"), (2, "Lado")),
)


def watch(now: int) -> int:
    """Return the number of the watch, from 1, which begins at midnight."""
    return now % DAY // WATCH + 1


def is_night(now: int) -> bool:
    return not DAWN <= now % DAY < DUSK


def season(month: int) -> str:
    return SEASONS[(month - 1) // 3]


def sunsign(month: int, day: int) -> str:
    first_day, sign = _SUNSIGNS[month - 1]
    return sign if day >= first_day else _SUNSIGNS[month - 2][1]


def rest_of_watch(now: int) -> int:
    """Return the seconds to the end of this watch, or of the next if under half of it is left."""
    left = WATCH - now % WATCH
    return left if left >= WATCH // 2 else left + WATCH
