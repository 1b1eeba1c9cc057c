"""Exact odds, counted over every way that the dice can fall."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import product
from math import prod


def chance(rule: Callable[..., bool], *sides: int) -> Fraction:
    """Count how often `rule` holds, when it is handed one face of each die."""
    falls = product(*(range(1, count + 1) for count in sides))
    return Fraction(Counter(rule(*faces) for faces in falls)[True], prod(sides))


def at_least_one(chances: Iterable[Fraction]) -> Fraction:
    return 1 - prod((1 - each for each in chances), start=Fraction(1))


def percent(odds: Fraction) -> str:
    """Write odds to a tenth of a point, and never as 0% or 100% unless that is so."""
    tenths = round(odds * 1000)
    if tenths == 0 and odds > 0:
        return "<0.1%"
    if tenths == 1000 and odds < 1:
        return ">99.9%"
    return f"{tenths / 10:g}%"
