"""Making outside text safe to print, or to use in a file's name."""

import re

from gravelight.core.matching import words_of

# Control codes and direction overrides let text take over a terminal; a lone surrogate
# cannot be saved. Tabs and line ends stay.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
LONGEST_SLUG = 40


def printable(text: str) -> str:
    return UNSAFE.sub("", text)


def slug(text: str) -> str:
    """Return its words, joined by hyphens and cut short: "The Well!" is "the-well"."""
    return "-".join(words_of(text))[:LONGEST_SLUG]
