"""A random table, and the dice that are rolled on it."""

import re
from itertools import product

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen
from gravelight.core.matching import unaccented

DIGIT_DICE = {"d66": 2, "d666": 3}  # so many d6, read as the digits of one number
NO_DICE = "none"  # the program picks, even when the player rolls real dice
SLOT = re.compile(r"\{([^{}]*)\}")  # in a row's text: another table, a list, or dice


@frozen
class Row:
    lowest: int
    highest: int
    text: str


@frozen
class Table:
    """Its rows are in order. With no `dice`, each number from 1 to the last is as likely."""

    name: str
    rows: tuple[Row, ...]
    dice: str = ""
    is_a_deck: bool = False  # no row comes up again until all have

    def index_at(self, total: int) -> int:
        """Find the row for a total. One that is off either end takes the row at that end."""
        reaching = (index for index, row in enumerate(self.rows) if total <= row.highest)
        return next(reaching, len(self.rows) - 1)


def key_of(name: str) -> str:
    """Return the form in which the names of tables are compared."""
    return unaccented(name)


def as_formula(slot: str) -> Formula | None:
    """Read a slot as dice, if that is what it is."""
    try:
        return Formula.parse(slot.replace("−", "-").replace("–", "-").replace("%", "100"))
    except ValueError:
        return None


def names_in(text: str) -> list[str]:
    """List the tables and lists that a row's text rolls on."""
    return [slot for slot in SLOT.findall(text) if not as_formula(slot)]


def totals_of(dice: str) -> list[int]:
    """List every total that the dice can show, in order."""
    if dice in DIGIT_DICE:
        return [int("".join(digits)) for digits in product("123456", repeat=DIGIT_DICE[dice])]
    formula = Formula.parse(dice)
    sums = range(formula.count, formula.count * formula.sides + 1)
    return sorted({formula.total([each]) for each in sums})
