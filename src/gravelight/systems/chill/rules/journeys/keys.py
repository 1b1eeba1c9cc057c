"""This chapter's result keys."""

from gravelight.systems.chill.rules.keys import FAILURE, Key

SHELTER = Key(
    "shelter",
    "Outdoor Survival",
    {
        FAILURE: ("nothing", "everyone is exposed"),
        "L": ("enough for one", "a day's food, water and shelter"),
        "M": ("enough for two", "a day's food, water and shelter"),
        "H": ("enough for four", "a day's food, water and shelter"),
        "C": ("enough for all", "a day's food, water and shelter"),
    },
)
KEYS = {SHELTER.id: SHELTER}
