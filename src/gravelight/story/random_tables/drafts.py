"""A table as a file has it, before it is checked; and the ways of writing dice and ranges."""

import re
from typing import NamedTuple

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.oracle.tables import NO_DICE, as_formula
from gravelight.story.codes import Code

_NUMBER = r"[-−]?\d{1,6}"
RANGE = re.compile(
    rf"(?P<first>{_NUMBER})(?:\s*(?:[-\u2010-\u2014−]{{1,2}}|\.\.|to)\s*(?P<last>{_NUMBER})"
    r"|(?P<upward>\s?\+| or (?:more|higher))|(?P<downward> or (?:less|lower))|\.0+\b)?"
)
_DICE_AMONG_WORDS = re.compile(r"(?<!\w)\d*d(?:\d+|%)(?:[+-]\d+)?(?!\w)", re.IGNORECASE)


class DraftRow(NamedTuple):
    line: int
    text: str
    range: str = ""
    weight: str = ""


class Draft(NamedTuple):
    file: str
    line: int
    name: str
    rows: list[DraftRow]
    dice: str = ""


def refusal(file: str, line: int, message: str, code: Code = "bad-value") -> FileRefused:
    return FileRefused([Fault(file, line, 1, message, code)])


def is_a_range(text: str) -> bool:
    return bool(RANGE.fullmatch(text))


def dice_in(words: str) -> str:
    """Find the dice in a heading such as "Roll (2d6)". It is empty if there are none."""
    found = _DICE_AMONG_WORDS.search(words)
    return found[0] if found else ""


def without_dice(words: str) -> str:
    """Return a heading as a name: "Weather (2d6)" is "Weather"."""
    bare = re.sub(r"[(\[]\s*[)\]]", "", _DICE_AMONG_WORDS.sub("", words, count=1))
    return " ".join(bare.split()).strip(" :,-–—") or words


def dice_as_kept(written: str) -> str | None:
    """Return dice in the form that a `Table` has them, or None if they are not dice."""
    if written.lower() == NO_DICE:
        return NO_DICE
    formula = as_formula(written)
    return re.sub(r"^1(?=d666?$)", "", str(formula)) if formula else None
