"""Day, night and the moon. A moment is a reading of the game clock, in seconds."""

MINUTE, HOUR, DAY = 60, 3600, 86400
WEEK, YEAR = 7 * DAY, 365 * DAY
DUSK, DAWN = 18 * HOUR, 6 * HOUR
LUNATION = 2_551_443  # from one full moon to the next


def is_night(now: int) -> bool:
    return not DAWN <= now % DAY < DUSK


def is_sunrise(now: int) -> bool:
    return abs(now % DAY - DAWN) <= HOUR // 2


def next_dawn(now: int) -> int:
    return now + (DAWN - now - 1) % DAY + 1


def next_dusk(now: int) -> int:
    return now + (DUSK - now - 1) % DAY + 1


def night_within(start: int, end: int) -> int:
    """Count the seconds of darkness between two moments."""

    def up_to(moment: int) -> int:
        days, time = divmod(moment, DAY)
        return days * (DAY - DUSK + DAWN) + min(time, DAWN) + max(0, time - DUSK)

    return up_to(end) - up_to(start)


def under_a_full_moon(now: int, moon: int) -> bool:
    """Whether it is one of the three nights nearest the full. `moon` is any moment of fullness."""
    midnight = next_dawn(now) - DAWN
    return is_night(now) and (midnight - moon + 3 * DAY // 2) % LUNATION < 3 * DAY


def next_full_moonrise(now: int, moon: int) -> int:
    dusk = next_dusk(now)
    while not under_a_full_moon(dusk, moon):
        dusk += DAY
    return dusk


def is_moonlit(now: int, moon: int) -> bool:
    """Whether the moon is at least half full, on this night or the one to come."""
    return (next_dawn(now) - DAWN - moon + LUNATION // 4) % LUNATION < LUNATION // 2


def nights_to_full_moon(now: int, moon: int) -> int:
    """Count the nights to the first of the full moon's three. By day, tonight counts as 0."""
    dusk = next_dawn(now) - DAWN - (DAY - DUSK)
    return (next_full_moonrise(dusk - 1, moon) - dusk) // DAY
