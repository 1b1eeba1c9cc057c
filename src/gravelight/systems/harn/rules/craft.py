"""Craftsmen, and the worth of what is made."""

from gravelight.core.dice import Formula
from gravelight.systems.harn.rules.mastery import Grade, index

CRAFTSMEN = {
    "poor": Formula(1, 10, plus=50),
    "inferior": Formula(1, 10, plus=60),
    "average": Formula(1, 10, plus=70),
    "superior": Formula(1, 20, plus=80),
    "excellent": Formula(1, 20, plus=100),
}
# In tenths, for each skill index from 0.
_ENHANCEMENT = {
    "CS": (11, 13, 16, 20, 25, 30, 40, 50, 60, 70, 80, 90, 100),
    "MS": (10, 10, 11, 12, 13, 15, 20, 25, 30, 35, 40, 50, 60),
    "MF": (10, 10, 10, 10, 10, 10, 10, 11, 12, 13, 14, 15, 16),
    "CF": (0,),  # house rule: the table has no such column, and the materials are spoilt
}


def enhancement(level: int, result: Grade) -> int:
    """Return what the materials' worth is multiplied by, in tenths."""
    column = _ENHANCEMENT[result]
    return column[min(index(level), len(column) - 1)]
