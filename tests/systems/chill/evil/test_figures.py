"""The rulebook's table of disciplines, and the two that only one creature has."""

from gravelight.systems.chill.catalog import EVIL_WAY

MILE = 5280
WILL = None
# Specialist, column, least score, cost, and range; or the radius of one that has no range.
BOOK = {
    "animation-of-the-dead": (True, 1, 85, 1, "minute", "sight"),
    "appear-dead-self": (False, 1, 85, 1, "10 minutes", "self"),
    "appear-dead-other": (False, WILL, 130, 10, "use", "touch"),
    "blind": (False, 3, 115, 50, "use", "sight"),
    "blur-vision": (False, 1, 85, 1, "round", 30),
    "change-self": (False, 3, 110, 1, "minute", "self"),
    "change-temperature": (False, 3, 120, 10, "round", 500),
    "change-the-weather": (True, 3, 120, 1, "2 minutes", MILE // 2),
    "chill": (False, WILL, 135, 20, "round", 100),
    "contact-the-living": (False, WILL, 85, 2, "round", "any"),
    "create-a-feast": (False, 1, 85, 5, "use", "touch"),
    "darken": (False, 1, 85, 2, "round", "touch"),
    "enormity": (False, 3, 95, 20, "use", 200),
    "evil-eye": (False, WILL, 95, 30, "use", 50),
    "flight": (False, 1, 85, 1, "round", "self"),
    "ghostly-lights": (False, 1, 85, 2, "light", "touch"),
    "gnarl": (False, 3, 135, 5, "use", 100),
    "halt": (False, WILL, 125, 10, "use", "sight"),  # "a round": the one in which it is tried
    "haywire": (False, 3, 95, 5, "minute", MILE // 2),
    "hound": (False, WILL, 120, 50, "use", "sight"),
    "influence": (True, WILL, 85, 10, "use", "gaze"),
    "invisibility": (False, 1, 85, 5, "minute", "self"),
    "lightning-call": (False, 3, 90, 2, "use", "sight"),
    "purified-shell": (False, 1, 85, 1, "hour", "touch"),
    "putrified-shell": (False, 1, 85, 1, "hour", "touch"),
    "quiet": (False, 1, 85, 2, "minute", 25),  # the radius about what it has touched
    "raise-wind": (True, 3, 85, 2, "round", MILE),
    "second-light": (False, 1, 85, 1, "light", "touch"),
    "shake-the-earth": (True, 3, 130, 10, "round", MILE),
    "sleep": (False, WILL, 125, 25, "use", "any"),  # in a room of any size
    "steal-memory": (False, WILL, 90, 10, "use", "sight"),
    "swarm": (True, 3, 95, 10, "minute", "touch"),
    "telekinesis": (False, 3, 85, 2, "round", "sight"),
    "teleport": (False, 1, 85, 10, "use", MILE),
    "terrorize": (False, WILL, 135, 2, "round", 30),
    "throw-voice": (False, 1, 85, 1, "round", 50),
    "time-stop": (False, WILL, 135, 20, "round", 500),  # within which envoys can resist
    "total-illusion": (False, 3, 135, 5, "round", "touch"),
    "wave-of-fog": (True, 1, 85, 1, "minute", MILE),
    "white-heat": (True, 3, 85, 3, "round", "sight"),
    "wound": (False, WILL, 85, 10, "use", 100),
    "write": (True, 1, 85, 1, "letter", MILE),
    # The book gives these two only a type and a cost.
    "manifestation": (False, 1, 85, 1, "use", "self"),
    "steal-life-force": (False, WILL, 85, 50, "use", "sight"),
}


def test_all_44_have_the_books_figures():
    assert len(BOOK) == 44
    assert {
        id: (each.specialist, each.column, each.least, each.cost, each.per, each.range)
        for id, each in EVIL_WAY.items()
    } == BOOK
